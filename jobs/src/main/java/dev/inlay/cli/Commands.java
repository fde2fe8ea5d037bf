package dev.inlay.cli;

import dev.inlay.error.UsageException;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The commands by name. Only the one that is called is made, which keeps start-up short. */
final class Commands {
  private record Entry(String name, String summary, Supplier<Subcommand> factory) {}

  private static final List<Entry> ALL =
      List.of(
          new Entry(
              "import",
              "Turns any input into a dataset of Parquet files.",
              () -> new ImportCommand()),
          new Entry(
              "export",
              "Writes any input as CSV, JSON Lines or other files.",
              () -> new ExportCommand()),
          new Entry(
              "sky", "Turns any input with positions into a HATS catalog.", () -> new SkyCommand()),
          new Entry(
              "extend",
              "Adds margins, indexes and properties to a catalog.",
              () -> new ExtendCommand()),
          new Entry("build", "Computes a pipeline's assets in order.", () -> new BuildCommand()),
          new Entry("cat", "Prints rows.", () -> new CatCommand()),
          new Entry(
              "info", "Shows an input's format, columns and partitions.", () -> new InfoCommand()),
          new Entry(
              "stats",
              "Counts each column's nulls and distinct values, and finds its range.",
              () -> new StatsCommand()),
          new Entry(
              "compact",
              "Rewrites the files of a dataset that overlap or are small.",
              () -> new CompactCommand()),
          new Entry(
              "rejects",
              "Writes rejected records back as files, to be mended.",
              () -> new RejectsCommand()),
          new Entry(
              "verify",
              "Reads a whole dataset and checks it against its manifest.",
              () -> new VerifyCommand()),
          new Entry("slice", "Keeps a range of a dataset's index.", () -> new SliceCommand()),
          new Entry(
              "repartition",
              "Sorts a dataset into files of another size or index.",
              () -> new RepartitionCommand()),
          new Entry("collate", "Merges small partitions.", () -> new CollateCommand()),
          new Entry(
              "reindex",
              "Records the bounds of other columns, without sorting.",
              () -> new ReindexCommand()),
          new Entry("join", "Joins two datasets on their index.", () -> new JoinCommand()),
          new Entry("concat", "Puts datasets end to end.", () -> new ConcatCommand()),
          new Entry("rename", "Renames columns.", () -> new RenameCommand()),
          new Entry(
              "completion",
              "Prints a script with which the shell completes commands.",
              () -> new CompletionCommand()));

  private Commands() {}

  static List<String> names() {
    return ALL.stream().map(Entry::name).toList();
  }

  static Subcommand create(String name) {
    return find(name).factory().get();
  }

  static String summary(String name) {
    return find(name).summary();
  }

  private static Entry find(String name) {
    for (Entry entry : ALL) {
      if (entry.name().equals(name)) {
        return entry;
      }
    }
    String problem =
        name.startsWith("-")
            ? "The command comes first, before " + name
            : "There is no command \"" + name + "\"";
    throw new UsageException(problem + ". The commands are: " + String.join(", ", names()) + ".");
  }

  static String overview() {
    return """
        Usage: inlay COMMAND [OPTIONS]
        Turns text, JSON Lines, FITS, Parquet, ORC and other tables into sorted, indexed Parquet.

        Commands:
        %s
        Examples:
          inlay import stars.csv -o stars --index band,mjd
          inlay info stars
          inlay cat stars --from g --to h --limit 10

        "inlay COMMAND --help" lists a command's options, and --version gives the version.
        """
        .formatted(
            ALL.stream()
                .map(entry -> "  %-12s %s\n".formatted(entry.name(), entry.summary()))
                .collect(Collectors.joining()));
  }
}
