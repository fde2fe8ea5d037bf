package dev.inlay.input.avro;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.input.Input;
import dev.inlay.input.TupleReader;
import java.io.File;
import java.io.IOException;
import java.time.LocalDate;
import java.util.Map;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class OldCalendarTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void onlySparksOldFilesAreInTheHybridCalendar() throws IOException {
    assertThat(read(Map.of())).isEqualTo(LocalDate.of(1500, 6, 11));
    assertThat(read(Map.of("version", "3.0.0"))).isEqualTo(LocalDate.of(1500, 6, 11));
    assertThat(read(Map.of("version", "2.4.8"))).isEqualTo(LocalDate.of(1500, 6, 1));
    assertThat(read(Map.of("version", "3.5.6", "legacyDateTime", "")))
        .isEqualTo(LocalDate.of(1500, 6, 1));
  }

  /** java.sql.Date is how those Sparks counted. */
  private Object read(Map<String, String> notes) throws IOException {
    Schema day = LogicalTypes.date().addToSchema(Schema.create(Schema.Type.INT));
    File file = new File(folder.newFolder(), "a.avro");
    try (DataFileWriter<Integer> out = new DataFileWriter<>(new GenericDatumWriter<>(day))) {
      notes.forEach((key, value) -> out.setMeta("org.apache.spark." + key, value));
      out.create(day, file)
          .append((int) Math.round(java.sql.Date.valueOf("1500-06-01").getTime() / 86_400_000.0));
    }
    try (TupleReader rows = Input.of(new Path(file.toURI())).open(new Configuration())) {
      return rows.next().get(0);
    }
  }
}
