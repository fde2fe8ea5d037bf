package dev.inlay.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.output.avro.TupleAvroOutputFormat;
import dev.inlay.output.parquet.TupleParquetOutputFormat;
import dev.inlay.output.parquet.internal.ParquetSettings;
import dev.inlay.output.parquet.internal.page.Codec;
import dev.inlay.output.text.TupleTextOutputFormat;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.junit.Before;
import org.junit.Test;

/** A builder sets the keys of the methods that were called, and leaves the others. */
public class BuilderKeysTest {
  private static final String PREFIX = "inlay.output.";
  private static final Schema SCHEMA = Schema.parse("a:int,b:string");
  private static final Map<String, String> GIVEN =
      Map.of(
          "compression", "snappy",
          "index", "a",
          "bloom-filter", "b",
          "rows-per-partition", "7",
          "bytes-per-partition", "1m",
          "mode", "append",
          "separator", ";",
          "quote-mode", "always",
          "null", "NA",
          "no-header", "true");

  private Job job;

  @Before
  public void setKeys() throws IOException {
    job = Job.getInstance();
    GIVEN.forEach((key, value) -> job.getConfiguration().set(PREFIX + key, value));
  }

  private Map<String, String> keys() {
    return job.getConfiguration().getPropsWithPrefix(PREFIX);
  }

  private static TupleParquetOutputFormat.Builder parquet() {
    return TupleParquetOutputFormat.builder(new Path("out"), SCHEMA);
  }

  @Test
  public void noBuilderChangesAKeyThatItWasNotGiven() {
    TupleTextOutputFormat.builder(SCHEMA).build().applyTo(job);
    TupleAvroOutputFormat.builder(SCHEMA).build().applyTo(job);
    parquet().applyTo(job);
    assertThat(keys()).containsAllEntriesOf(GIVEN).hasSize(GIVEN.size() + 1);
    assertThat(ParquetSettings.load(job.getConfiguration()))
        .isEqualTo(
            new ParquetSettings(SCHEMA, List.of("a"), Codec.SNAPPY, 7, 1 << 20, List.of("b")));
  }

  @Test
  public void aMethodWinsOverItsKeyEvenWithTheDefaultValue() {
    parquet().compression("zstd").index().mode(WriteMode.CREATE).rowsPerPartition(9).applyTo(job);
    assertThat(ParquetSettings.load(job.getConfiguration()))
        .isEqualTo(new ParquetSettings(SCHEMA, List.of(), Codec.ZSTD, 9, 1 << 20, List.of("b")));
    assertThat(keys()).containsEntry("mode", "CREATE");

    TupleTextOutputFormat.builder(SCHEMA).separator(",").header(true).build().applyTo(job);
    TupleAvroOutputFormat.builder(SCHEMA).compression("deflate").build().applyTo(job);
    assertThat(keys())
        .containsAllEntriesOf(
            Map.of("separator", ",", "no-header", "false", "compression", "deflate", "null", "NA"));
  }

  @Test
  public void aKeyThatNamesParquetsDefaultStaysForNamedOutputs() {
    job.getConfiguration().set(PREFIX + "compression", "zstd");
    parquet().applyTo(job);
    ParquetSettings.load(job.getConfiguration()).store(job.getConfiguration());
    assertThat(keys()).containsEntry("compression", "zstd");
  }

  @Test
  public void theParquetBuilderRefusesAMistakeAtOnce() {
    assertThatThrownBy(() -> parquet().index("c").applyTo(job)).hasMessageContaining("\"c\"");
    assertThatThrownBy(() -> parquet().compression("zip"))
        .hasMessageStartingWith("TupleParquetOutputFormat.Builder.compression(): ");
  }
}
