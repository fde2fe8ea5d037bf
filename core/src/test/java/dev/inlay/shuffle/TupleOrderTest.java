package dev.inlay.shuffle;

import static java.lang.Integer.signum;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.error.UsageException;
import dev.inlay.index.Key;
import dev.inlay.testing.RandomRows;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.util.ReflectionUtils;
import org.junit.Test;

public class TupleOrderTest {
  private static Configuration installed(TupleShuffle shuffle) throws IOException {
    Job job = Job.getInstance(new Configuration(false));
    shuffle.install(job);
    return job.getConfiguration();
  }

  @Test
  public void rawComparisonAgreesWithKeysOnAnyColumnsInAnyDirection() throws IOException {
    List<Column> columns = new ArrayList<>(RandomRows.NESTED.columns());
    columns.addAll(RandomRows.SCALARS.columns());
    Random random = new Random(1);
    for (String first : RandomRows.SCALARS.names()) {
      Collections.shuffle(columns, random);
      Schema schema = Schema.of(columns);
      List<String> others = new ArrayList<>(RandomRows.SCALARS.names());
      others.remove(first);
      Collections.shuffle(others, random);
      Configuration conf =
          installed(
              new TupleShuffle()
                  .keys(schema)
                  .ascending(first)
                  .descending(others.get(0))
                  .ascending(others.get(1)));
      TupleSortComparator comparator = ReflectionUtils.newInstance(TupleSortComparator.class, conf);
      Comparator<Tuple> expected =
          by(first).thenComparing(by(others.get(0)).reversed()).thenComparing(by(others.get(1)));

      List<Tuple> rows = new RandomRows(random.nextLong()).rows(schema, 50);
      List<byte[]> bytes = new ArrayList<>();
      for (Tuple row : rows) {
        bytes.add(TupleSerializationTest.serialize(conf, List.of(row)));
      }
      for (int i = 0; i < rows.size(); i++) {
        for (int j = 0; j < rows.size(); j++) {
          int order = signum(expected.compare(rows.get(i), rows.get(j)));
          byte[] a = bytes.get(i);
          byte[] b = bytes.get(j);
          assertThat(signum(comparator.compare(a, 0, a.length, b, 0, b.length)))
              .as(first)
              .isEqualTo(order);
          assertThat(signum(comparator.compare(rows.get(i), rows.get(j)))).isEqualTo(order);
        }
      }
    }
  }

  private static Comparator<Tuple> by(String column) {
    return Comparator.comparing(row -> Key.of(row.get(column)));
  }

  @Test
  public void thePartitionerKeepsGroupsTogetherAndSpreadsThem() throws IOException {
    Schema schema = Schema.parse("x:double,n:long");
    TuplePartitioner<String> partitioner = new TuplePartitioner<>();
    partitioner.setConf(installed(new TupleShuffle().keys(schema).groupBy("x").ascending("n")));
    assertThat(partitioner.getPartition(Tuple.of(schema, 0.0, 1), "", 1000))
        .isEqualTo(partitioner.getPartition(Tuple.of(schema, -0.0, 2), "", 1000));
    int[] counts = new int[8];
    for (int i = 0; i < 8000; i++) {
      counts[partitioner.getPartition(Tuple.of(schema, 8.0 * i, 0), "", 8)]++;
    }
    assertThat(Arrays.stream(counts).boxed()).allMatch(count -> count > 850 && count < 1150);
  }

  @Test
  public void settingsThatWouldTearAGroupApartAreRefusedBeforeTheJob() {
    Schema schema = Schema.parse("a:int,b:int,tags:list<int>");
    Map.of(
            new TupleShuffle().keys(schema).groupBy("a").ascending("b", "a"), "scatter",
            new TupleShuffle().keys(schema).groupBy("a").partitionBy("b"), "split",
            new TupleShuffle().keys(schema).groupBy("c"), "no column \"c\"",
            new TupleShuffle().keys(schema), "\"tags\" is nested",
            new TupleShuffle().values(schema).groupBy("a"), "keys(schema)")
        .forEach(
            (shuffle, message) ->
                assertThatThrownBy(() -> installed(shuffle))
                    .isInstanceOf(UsageException.class)
                    .hasMessageContaining(message));
  }
}
