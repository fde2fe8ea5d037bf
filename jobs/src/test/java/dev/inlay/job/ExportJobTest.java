package dev.inlay.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.error.DataException;
import dev.inlay.input.DataPolicy;
import dev.inlay.input.Input;
import dev.inlay.input.TupleReader;
import dev.inlay.output.WriteMode;
import dev.inlay.output.text.QuoteMode;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class ExportJobTest {
  @Rule public final TemporaryFolder temp = new TemporaryFolder();
  private final Configuration conf = new Configuration();
  private File folder;
  private Path out;

  @Before
  public void name() {
    folder = new File(temp.getRoot(), "50% out {1}");
    out = new Path(folder.toString());
  }

  @Test
  public void partsAreNumberedInInputOrderThoughHadoopRunsTheLargestFirst() throws IOException {
    String many =
        IntStream.range(1, 300).mapToObj(n -> n + ",\"a\nb\"\n").collect(Collectors.joining());
    Input input = Input.of(file("z.csv", "k,s\n0,\n"), file("a.csv", "k,s\n" + many));
    conf.setInt(FileInputFormat.SPLIT_MAXSIZE, 1000);
    JobResult result = ExportJob.toText(input, out, text -> text).run(conf);
    assertThat(result.rowsWritten()).isEqualTo(300);
    assertThat(result.files()).isGreaterThan(2);
    assertThat(folder.list()).hasSize(result.files() + 1).contains("_SUCCESS", "part-00000.csv");
    assertThat(rows(Input.of(out))).isEqualTo(rows(input));

    ExportJob.toAvro(input, out, avro -> avro).withMode(WriteMode.OVERWRITE).run(conf);
    assertThat(folder.list()).contains("part-00000.avro").doesNotContain("part-00000.csv");
    assertThat(rows(Input.of(out))).isEqualTo(rows(input));
  }

  @Test
  public void aDatasetOfNoRowsGivesItsHeader() throws IOException {
    Path dataset = new Path(temp.getRoot() + "/dataset");
    ImportJob.of(Input.of(file("a.csv", "k,s\n")), dataset, WriteOptions.defaults()).run(conf);
    ExportJob.toText(Input.of(dataset), out, text -> text).run(conf);
    assertThat(new File(folder, "part-00000.csv")).hasContent("k,s\n");
  }

  @Test
  public void badRecordsAreKeptBesideTheParts() throws IOException {
    Input input =
        Input.builder(file("a.csv", "k,s\n1,a\nx,b\n"))
            .type("k", Type.LONG)
            .onError(DataPolicy.CONTROLLED)
            .maxErrors(1)
            .build();
    assertThat(ExportJob.toText(input, out, text -> text).run(conf).rowsRejected()).isOne();
    assertThat(new File(folder, "_rejects").listFiles()[0]).content().contains("x,b");
  }

  @Test
  public void aValueThatTheDialectCannotHoldLeavesNothing() throws IOException {
    Input input = Input.of(file("a.csv", "k,s\n1,\"a,b\"\n"));
    ExportJob job = ExportJob.toText(input, out, text -> text.quoteMode(QuoteMode.NEVER));
    assertThatThrownBy(() -> job.run(conf))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("a,b");
    assertThat(temp.getRoot().list()).containsExactly("a.csv");
  }

  private Path file(String name, String text) throws IOException {
    return new Path(Files.writeString(temp.newFile(name).toPath(), text).toUri());
  }

  private List<Tuple> rows(Input input) throws IOException {
    try (TupleReader reader = input.open(conf)) {
      return reader.nextChunk(1000);
    }
  }
}
