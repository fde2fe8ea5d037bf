package dev.inlay.dataset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.error.DataException;
import dev.inlay.index.Key;
import dev.inlay.index.KeyRange;
import dev.inlay.input.DataPolicy;
import dev.inlay.input.Input;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.hadoop.fs.Path;
import org.junit.Rule;
import org.junit.Test;

/** What a dataset keeps of the scan that it is opened from. */
public class ScansTest {
  @Rule public final Workbench bench = new Workbench();

  private Input withBadColumn(DataPolicy policy) throws IOException {
    return Input.builder(bench.text("a.csv", "k,v,junk\n1,10,7\n2,20,oops\n"))
        .type("junk", Type.LONG)
        .onError(policy)
        .build();
  }

  @Test
  public void aColumnThatNoStepUsesIsNotJudged() throws IOException {
    for (DataPolicy policy : DataPolicy.values()) {
      Dataset all = Dataset.open(bench.conf, withBadColumn(policy));
      assertThat(Workbench.rows(all.select("v", "k"))).isEqualTo("[10, 1] [20, 2]");
      assertThat(all.select("k").reindex("k").sizes()).contains(List.of(2L));
      Dataset steps =
          all.rename(Map.of("k", "key")).withIndex("key").slice(Key.of(2L), null).select("v");
      assertThat(Workbench.rows(steps.concat(steps))).isEqualTo("[20] [20]");
      assertThat(Workbench.rows(all.groupBy(List.of(), Aggregate.sum("v")))).isEqualTo("[30]");
    }
  }

  @Test
  public void aColumnThatAnyStepUsesIsJudgedForAll() throws IOException {
    assertThatThrownBy(
            Dataset.open(bench.conf, withBadColumn(DataPolicy.STRICT)).select("junk")::collect)
        .isInstanceOf(DataException.class)
        .hasMessageContaining("oops");
    Dataset all = Dataset.open(bench.conf, withBadColumn(DataPolicy.LENIENT));
    assertThat(Workbench.rows(all.withIndex("k").lag("v", 1, "before").select("k", "junk")))
        .isEqualTo("[1, 7]");
  }

  @Test
  public void selectJudgesNoOtherColumnOfAnyFormat() throws IOException {
    List<Tuple> rows = List.of(Tuple.of(SampleFormat.SCHEMA, 1, 2.5, "text", 7L));
    for (SampleFormat format : SampleFormat.values()) {
      Input input = format.write(rows, new File(bench.getRoot(), "a." + format.formatName()));
      Dataset all = Dataset.open(bench.conf, input.toBuilder().type("s", Type.LONG).build());
      assertThat(Workbench.rows(all.select("v"))).as(format.name()).isEqualTo("[7]");
      assertThatThrownBy(all::collect).as(format.name()).hasMessageContaining("text");
    }
  }

  @Test
  public void optionsLeaveADatasetItsIndexAndFacts() throws IOException {
    Path folder = bench.numbers(30, 10);
    List<UnaryOperator<Input.Builder>> options =
        List.of(
            input -> input.columns("k"),
            input -> input.onError(DataPolicy.LENIENT),
            input -> input.onError(DataPolicy.CONTROLLED).maxErrors(3),
            input -> input.type("v", Type.DOUBLE),
            input -> input.type("k", Type.INT),
            input -> input.maxRecordSize(1000).split(false));
    for (UnaryOperator<Input.Builder> option : options) {
      Dataset opened = Dataset.open(bench.conf, option.apply(Input.builder(folder)).build());
      assertThat(opened.indexColumns()).containsExactly("k");
      assertThat(opened.sizes()).contains(List.of(10L, 10L, 10L));
      assertThat(opened.isSorted()).isTrue();
      assertThat(opened.slice(Key.of(9L), Key.of(11L)).collect().size()).isEqualTo(2);
    }
  }

  @Test
  public void factsThatAnOptionMakesUntrueAreDropped() throws IOException {
    Path folder = bench.numbers(30, 10);
    assertThat(
            Dataset.open(bench.conf, Input.builder(folder).type("k", Type.STRING).build())
                .indexColumns())
        .isEmpty();
    assertThat(Dataset.open(bench.conf, Input.builder(folder).columns("v").build()).indexColumns())
        .isEmpty();

    Dataset bytes =
        Dataset.open(
            bench.conf,
            Input.builder(folder).type("v", Type.BYTE).onError(DataPolicy.LENIENT).build());
    assertThat(bytes.indexColumns()).containsExactly("k");
    assertThat(bytes.sizes()).isEmpty();
    assertThat(bytes.collect().size()).isEqualTo(13);

    Dataset some =
        Dataset.open(
            bench.conf,
            Input.of(folder)
                .scan(bench.conf)
                .within(List.of("k"), KeyRange.of(Key.of(15L), null))
                .where("v % 20 == 0"));
    assertThat(some.sizes()).isEmpty();
    assertThat(some.partitionCount()).isEqualTo(2);
    // Measured files are copied whole where nothing is filtered out of them.
    assertThat(some.reindex("k").write(bench.fresh()).sizes()).contains(List.of(2L, 5L));
  }
}
