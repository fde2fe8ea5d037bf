package dev.inlay.input.internal;

import dev.inlay.input.spi.InferringFormat;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.SharedOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Changes how files are read, as their readers asked. */
final class Revision {
  /** The option that lists the files which are not to be split. */
  private Revision() {}

  /** Adds a sentence to {@code changes} for each change. */
  static ReaderFactory of(
      ReaderFactory readers,
      List<InputFile> files,
      List<ReplanException> causes,
      List<String> changes)
      throws IOException {
    List<String> tooNarrow = findings(causes, ReplanException.Remedy.WIDEN);
    ReaderFactory widened =
        tooNarrow.isEmpty() ? readers : widen(readers, files, tooNarrow, changes);
    List<String> whole = new ArrayList<>(readers.options().get(SharedOptions.READ_WHOLE));
    for (String file : findings(causes, ReplanException.Remedy.READ_WHOLE)) {
      if (!whole.contains(file)) {
        whole.add(file);
        changes.add(
            file + " is read by one task, as its quotes leave unclear where records start.");
      }
    }
    return whole.isEmpty()
        ? widened
        : widened.withOptions(options -> options.withList(SharedOptions.READ_WHOLE.name(), whole));
  }

  private static ReaderFactory widen(
      ReaderFactory readers, List<InputFile> files, List<String> findings, List<String> changes)
      throws IOException {
    List<FormatGroup> groups = new ArrayList<>();
    for (FormatGroup group : readers.groups()) {
      List<InputFile> own =
          files.stream()
              .filter(file -> readers.group(file).format().equals(group.format()))
              .toList();
      if (!own.isEmpty() && readers.format(own.get(0)) instanceof InferringFormat format) {
        InferringFormat.Inference earlier =
            new InferringFormat.Inference(group.columns(), group.options(), List.of());
        InferringFormat.Inference revised = format.revise(earlier, own, findings);
        changes.addAll(revised.warnings());
        groups.add(FormatGroup.inferred(format, own.get(0), revised));
      } else {
        groups.add(group);
      }
    }
    return readers.withGroups(groups);
  }

  private static List<String> findings(
      List<ReplanException> causes, ReplanException.Remedy remedy) {
    return causes.stream()
        .filter(cause -> cause.remedy() == remedy)
        .map(ReplanException::finding)
        .distinct()
        .toList();
  }
}
