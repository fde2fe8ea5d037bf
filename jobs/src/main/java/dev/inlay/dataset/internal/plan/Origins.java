package dev.inlay.dataset.internal.plan;

import static java.util.Objects.requireNonNull;

import dev.inlay.dataset.internal.rows.KeyMeter;
import dev.inlay.dataset.internal.rows.MemoryRows;
import dev.inlay.input.DataPolicy;
import dev.inlay.input.Input;
import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The nodes that chains of steps start from. */
public final class Origins {
  private Origins() {}

  /** Touches no file. The name is for the plan's explanation. */
  public static Node of(ScanPlan scan, String name) throws IOException {
    return isOnePartAFile(scan)
        ? fixed(name, ScanParts.byFile(scan), scan.warnings()).reading(scan)
        : Node.of("read " + name, List.of(), new Node.Reading(scan)).reading(scan);
  }

  /** The dataset in a folder, whatever the configuration says of inputs. */
  public static Node ofDataset(Path folder, Configuration conf) throws IOException {
    Input input = Input.of(folder);
    return of(ScanPlan.of(input, SharedOptions.withoutInputOptions(conf)), input.toString());
  }

  /** A table's files stay its partitions, unless rows may be left out of them as bad records. */
  private static boolean isOnePartAFile(ScanPlan scan) {
    boolean known =
        !scan.tables().isEmpty()
            && scan.listedFiles().stream().allMatch(file -> file.facts() != null);
    if (known) {
      // Inlay wrote a file that has a checksum, and so it holds no bad record.
      return scan.policy() == DataPolicy.STRICT
          || (scan.readsTableAsStored()
              && scan.listedFiles().stream()
                  .allMatch(file -> requireNonNull(file.facts()).crc32c() != null));
    }
    return Set.of(SharedOptions.FORMAT.name()).containsAll(scan.options().stored().keySet())
        && scan.files().stream().allMatch(file -> scan.format(file).name().equals("parquet"));
  }

  public static Node of(MemoryRows rows, List<String> index) {
    Schema schema = rows.schema();
    List<String> names = schema.select(index).names();
    try {
      Part part = Part.of(rows, new KeyMeter(schema, names).measure(rows.cursor(), "memory"));
      List<Part> parts = rows.count() == 0 ? List.of() : List.of(part);
      return fixed("a table in memory", new Partitioning(schema, names, parts), List.of());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Node fixed(String name, Partitioning layout, List<String> warnings) {
    return Node.of(
        "read %s: %d partitions".formatted(name, layout.parts().size()),
        List.of(),
        (none, planner) -> {
          warnings.forEach(planner::warn);
          return layout;
        });
  }

  /**
   * The input that later steps' jobs read directly. There is at most one, as a task that asks for
   * wider types does not say of which input. The others are converted first, and so is one whose
   * bad records have to be set aside exactly once.
   */
  public static @Nullable ScanPlan fusedInput(Node node) {
    return node.unreadInputs().stream()
        .filter(plan -> plan.policy() != DataPolicy.CONTROLLED)
        .max(Comparator.comparingLong(ScanPlan::bytes))
        .orElse(null);
  }
}
