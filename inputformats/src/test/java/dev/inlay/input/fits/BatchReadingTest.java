package dev.inlay.input.fits;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.index.Key;
import dev.inlay.index.KeyRange;
import dev.inlay.input.Input;
import dev.inlay.input.InputTesting;
import dev.inlay.input.internal.rows.PartReader;
import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.input.internal.task.TupleSplit;
import dev.inlay.input.spi.BadRecordException;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.ReplanException;
import dev.inlay.internal.batch.Batch;
import dev.inlay.tuple.Tuple;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.fs.Path;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Batches hold the rows that are read one by one, and every fault is met at the same place. */
public class BatchReadingTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private final Random random = new Random(1);
  private int rowsInBulk;
  private int faults;

  @Test
  public void untidyText() throws IOException {
    List<List<String>> cells =
        List.of(
            List.of("7", "-120", "12345678901", "", "\"8\"", "+5", "007", "x"),
            List.of("2.5", "-0.125", "3.141592653589793", "", "1e3", "NaN", "\"\"", "-"),
            List.of("2024-02-29", "1999-12-31", "0001-01-01", "", "2024/01/02", "2023-02-29"),
            List.of(
                "a",
                "some longer words",
                "\"a;b,c\"",
                "",
                "é",
                "\"\"",
                "\"1\n\"\"2\"",
                "5\"",
                "\"a\"b",
                "\"open"),
            List.of("true", "false", "no", "", "\t", "maybe"));
    for (int round = 0; round < 40; round++) {
      String separator = List.of(",", ";", "\t").get(round % 3);
      String end = List.of("\n", "\r\n", "\r", "\n\n").get(round % 4);
      int rarity = round % 2 == 0 ? 30 : 1500;
      StringBuilder text = new StringBuilder(String.join(separator, "n", "x", "day", "s", "b"));
      for (int row = 0; row < 6000; row++) {
        text.append(end).append(random.nextInt(500) == 0 ? "#" : "");
        for (int column = random.nextInt(20 * rarity) == 0 ? 1 : 0; column < 5; column++) {
          List<String> some = cells.get(column);
          text.append(some.get(random.nextInt(random.nextInt(rarity) == 0 ? some.size() : 4)));
          text.append(column < 4 || random.nextInt(20 * rarity) == 0 ? separator : "");
        }
      }
      Input input =
          Input.of(InputTesting.write(folder.getRoot(), "a.csv", text.toString()))
              .with("separator", separator)
              .with("comment", "#")
              .with("schema", "n:long,x:double,day:date,s:string,b:boolean");
      ScanPlan plan = ScanPlan.of(input, InputTesting.conf());
      compare(round % 5 == 0 ? plan.where("n > 0").select(List.of("s", "x")) : plan, 50_000);
    }
    assertThat(rowsInBulk).isGreaterThan(50_000);
    assertThat(faults).isGreaterThan(1000);
  }

  @Test
  public void aValueThatWidensItsColumnIsNamedWithItsLine() throws IOException {
    String text = "a,b\n" + "1,2\n".repeat(20_000) + "3,4.5\n" + "x,2\n" + "1,2\n".repeat(90_000);
    Path file = InputTesting.write(folder.getRoot(), "a.csv", text);

    List<String> met = compare(ScanPlan.of(Input.of(file), InputTesting.conf()), Long.MAX_VALUE);

    assertThat(met).singleElement().asString().contains("line 20002", "4.5");
    assertThat(rowsInBulk).isGreaterThan(15_000);
  }

  @Test
  public void parquetWithNullsPagesOfAllSizesAndAFault() throws Exception {
    String query =
        """
        SELECT i, CASE WHEN i % 7 > 2 THEN i / 8 END AS x, (i % 3)::FLOAT AS f, NULL::INT AS none,
          CASE WHEN i % 5 > 0 THEN 'w' || i % 9 END AS word, md5(i::TEXT) || 'é' AS long_text,
          (i * 1.5)::DECIMAL(30, 2) AS large, i % 2 = 0 AS even
        FROM range(30000) t(i)""";
    Path file =
        InputTesting.parquet(
            folder.getRoot(),
            "a.parquet",
            query,
            "ROW_GROUP_SIZE 8192",
            "COMPRESSION uncompressed");
    java.nio.file.Path stored = java.nio.file.Path.of(file.toUri());
    byte[] bytes = Files.readAllBytes(stored);
    String latin = new String(bytes, StandardCharsets.ISO_8859_1);
    bytes[latin.indexOf("Ã©", bytes.length / 2)] = -1;
    Files.write(stored, bytes);
    ScanPlan plan = ScanPlan.of(Input.of(file), InputTesting.conf());

    compare(plan, 500_000);
    assertThat(faults).isEqualTo(1);
    compare(plan.within(List.of("i"), KeyRange.of(Key.of(9000), Key.of(9999))), 500_000);
    compare(plan.where("x > 100").select(List.of("word")), Long.MAX_VALUE);
    assertThat(rowsInBulk).isGreaterThan(40_000);
  }

  @Test
  public void fitsOfRandomBytes() throws IOException {
    int width = 8 + 4 + 2 + 4 + 8 + 2 + 3 + 4;
    byte[] data = new byte[width * 9000];
    random.nextBytes(data);
    for (int row = 0; row < 9000; row++) {
      byte[] text = {(byte) (row % 2000 == 1999 ? -1 : 'a'), (byte) (row % 3 * 32), ' '};
      System.arraycopy(text, 0, data, row * width + 28, 3);
      data[row * width + 26] = 0;
    }
    String cards =
        "TFORM1='K';TFORM2='J';TFORM3='I';TFORM4='E';TFORM5='D';TFORM6='I';TNULL6=7;TFORM7='3A';TFORM8='2I'";
    File file = folder.newFile("a.fits");
    Files.write(
        file.toPath(),
        FitsBytes.withEmptyPrimary().table("BINTABLE", width, 9000, 0, cards).data(data).toArray());

    compare(ScanPlan.of(Input.of(InputTesting.path(file)), InputTesting.conf()), 200_000);

    assertThat(faults).isEqualTo(4);
    assertThat(rowsInBulk).isGreaterThan(7000);
  }

  /** Returns what stopped the read, if anything did. */
  private List<String> compare(ScanPlan plan, long splitBytes) throws IOException {
    List<String> stops = new ArrayList<>();
    for (TupleSplit split : plan.splits(splitBytes)) {
      for (FilePart part : split.parts()) {
        List<String> single = read(plan, part, false);
        assertThat(read(plan, part, true)).isEqualTo(single);
        single.stream().filter(event -> event.startsWith("stop")).forEach(stops::add);
      }
    }
    return stops;
  }

  /** The faults with their places, and then the rows. */
  private List<String> read(ScanPlan plan, FilePart part, boolean inBulk) throws IOException {
    List<String> events = new ArrayList<>();
    Batch batch = new Batch(plan.schema());
    Tuple row = new Tuple(plan.schema());
    try (PartReader reader = plan.readers().open(part)) {
      for (boolean more = true; more; ) {
        try {
          int rows = inBulk ? batch.add(reader, 1 + random.nextInt(1500)) : 0;
          rowsInBulk += rows;
          more = rows > 0 || reader.next(row);
          if (more && rows == 0) {
            batch.add(row);
          }
        } catch (BadRecordException e) {
          faults += inBulk ? 1 : 0;
          events.add(
              List.of(batch.size(), reader.records(), reader.recordOffset(), reader.recordText())
                  + e.getMessage());
        }
      }
    } catch (ReplanException e) {
      return List.of("stop: " + e.getMessage());
    }
    for (int i = 0; i < batch.size(); i++) {
      batch.get(i, row);
      events.add(row.toString());
    }
    return events;
  }
}
