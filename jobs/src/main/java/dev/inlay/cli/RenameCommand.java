package dev.inlay.cli;

import static java.util.Objects.requireNonNull;

import dev.inlay.dataset.Dataset;
import dev.inlay.error.UsageException;
import dev.inlay.job.WriteOptions;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    customSynopsis = "inlay rename DIR OLD=NEW... -o OUT [OPTIONS]",
    description = "All are renamed at once, so two may swap names. The index follows.",
    footer = "  inlay rename stars RAJ2000=ra DEJ2000=dec -o renamed")
final class RenameCommand extends DatasetCommand {
  @Parameters(index = "0", paramLabel = "DIR", description = "A dataset.")
  @Nullable Path input;

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "OLD=NEW",
      description = "A column and its new name.")
  List<String> changes = new ArrayList<>();

  private final OutputOptions output = new OutputOptions();

  @Override
  List<OptionGroup> optionGroups() {
    return List.of(output);
  }

  @Override
  Dataset result(Configuration conf) throws IOException {
    Dataset dataset = Dataset.open(conf, requireNonNull(input));
    Map<String, String> names = new LinkedHashMap<>();
    for (String change : changes) {
      int equals = endOfOldName(change, dataset.schema());
      if (equals < 0 || equals == change.length() - 1) {
        throw new UsageException(
            "rename takes OLD=NEW, such as RAJ2000=ra, not \"" + change + "\".");
      }
      String old = change.substring(0, equals);
      if (names.put(old, change.substring(equals + 1)) != null) {
        throw new UsageException("The column \"" + old + "\" is renamed twice.");
      }
    }
    return dataset.rename(names);
  }

  /** A name may hold equals signs itself, so the longest one that is a column counts. */
  private static int endOfOldName(String change, Schema schema) {
    for (int at = change.lastIndexOf('='); at >= 0; at = change.lastIndexOf('=', at - 1)) {
      if (schema.find(change.substring(0, at)) >= 0) {
        return at;
      }
    }
    return change.indexOf('=');
  }

  @Override
  WriteOptions writeOptions() {
    return output.writeOptions();
  }
}
