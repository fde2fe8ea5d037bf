package dev.inlay.cli;

import dev.inlay.input.internal.options.OptionCheck;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;

/** Finds the output keys that a command will not read. Most are for jobs that users set up. */
final class UnreadKeys {
  private static final List<String> OF_EVERY_COMMIT = List.of("lease-seconds", "sync");

  private UnreadKeys() {}

  static List<String> warnings(Configuration conf, List<String> alsoRead, Set<String> flags) {
    List<String> read = new ArrayList<>(OF_EVERY_COMMIT);
    read.addAll(alsoRead);
    List<String> warnings = new ArrayList<>();
    for (String name : new TreeSet<>(conf.getPropsWithPrefix(ExportOptions.KEYS).keySet())) {
      if (!read.contains(name)) {
        warnings.add(
            "%s%s has no effect on this command.%s"
                .formatted(
                    ExportOptions.KEYS,
                    name,
                    flags.contains("--" + name)
                        ? " Use --" + name + "."
                        : OptionCheck.suggestion(name, read.stream())));
      }
    }
    return warnings;
  }
}
