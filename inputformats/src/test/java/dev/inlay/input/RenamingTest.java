package dev.inlay.input;

import static dev.inlay.input.InputTesting.conf;
import static dev.inlay.input.InputTesting.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.error.DataException;
import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** A declared schema renames columns by position only where all files share their names. */
public class RenamingTest {
  private static final Schema SCHEMA = Schema.parse("id:long,amount:long,fee:long");
  private static final List<String> FORMATS = List.of("csv", "parquet");

  @Rule public final TemporaryFolder temporary = new TemporaryFolder();

  @Test
  public void filesWhoseHeadersDifferAreRefusedInAnyOrderAndFormat() throws Exception {
    for (String one : FORMATS) {
      for (String other : FORMATS) {
        Path jan = file("jan." + one, "id,amount,fee");
        Path feb = file("feb." + other, "id,amount,tax");
        assertThatThrownBy(() -> texts(declared(jan, feb).build()))
            .isInstanceOf(DataException.class)
            .hasMessageContainingAll("feb." + other + " has no column \"fee\"", "\"tax\"");
        assertThatThrownBy(() -> texts(declared(feb, jan).build()))
            .hasMessageContainingAll("jan." + one + " has no column \"tax\"", "feb." + other);
        assertThatThrownBy(() -> texts(declared(jan, feb).fields(0, 1, 2).build()))
            .hasMessageContainingAll("has no column \"fee\"", "tax");
        Path abc = file("abc." + one, "a,b,c");
        Path xyz = file("xyz." + other, "x,y,z");
        assertThatThrownBy(() -> texts(declared(abc, xyz).build()))
            .hasMessageContaining("xyz." + other + " has no column \"a\"");
        assertThat(texts(declared(jan, feb).columns("amount").build()))
            .containsExactly("[2]", "[2]");
      }
    }
  }

  @Test
  public void filesThatShareTheirNamesAreRenamedAlike() throws Exception {
    for (String one : FORMATS) {
      for (String other : FORMATS) {
        Input input =
            declared(
                    file("1." + one, "a,b,c"),
                    file("2." + other, "a,b,c"),
                    file("3." + other, "c,a,B"))
                .build();
        assertThat(texts(input)).containsExactly("[1, 2, 3]", "[1, 2, 3]", "[2, 3, 1]");
        assertThat(warnings(input)).isEmpty();
      }
    }
  }

  @Test
  public void aPartialMatchWarns() throws Exception {
    for (String format : FORMATS) {
      Input input = declared(file("feb." + format, "id,amount,tax")).build();
      assertThat(texts(input)).containsExactly("[1, 2, 3]");
      assertThat(warnings(input)).singleElement().asString().contains("feb.", "\"tax\" as \"fee\"");
      assertThat(warnings(declared(file("jan." + format, "FEE,id,amount")).build())).isEmpty();
    }
  }

  @Test
  public void aFileThatPlanningDoesNotOpenIsRefusedByItsTask() throws Exception {
    Path[] files = new Path[100];
    for (int i = 0; i < files.length; i++) {
      files[i] = file(i + ".csv", i == 1 ? "id,amount,tax" : "id,amount,fee");
    }
    Input input = declared(files).build();
    assertThat(input.schema(conf())).isEqualTo(SCHEMA);
    assertThatThrownBy(() -> InputTesting.inSplits(input, 1000))
        .hasMessageContainingAll("/1.csv", "\"tax\"");
  }

  private static Input.Builder declared(Path... files) {
    return Input.builder(files).schema(SCHEMA);
  }

  private static List<String> warnings(Input input) throws IOException {
    return ScanPlan.of(input, conf()).warnings();
  }

  /** One row of 1, 2 and 3 under these names. */
  private Path file(String name, String header) throws Exception {
    return name.endsWith(".csv")
        ? InputTesting.write(temporary.getRoot(), name, header + "\n1,2,3\n")
        : InputTesting.parquet(
            temporary.getRoot(), name, "select * from (values (1, 2, 3)) t(" + header + ")");
  }
}
