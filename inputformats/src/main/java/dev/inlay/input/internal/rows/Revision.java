package dev.inlay.input.internal.rows;

import dev.inlay.input.internal.columns.FormatGroup;
import dev.inlay.input.spi.InferringFormat;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.ReplanException;
import dev.inlay.input.spi.SharedOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Changes how files are read, as their readers asked. */
public final class Revision {

  private Revision() {}

  /** Adds a sentence to {@code changes} for each change. */
  public static ReaderFactory of(
      ReaderFactory readers,
      List<InputFile> files,
      List<ReplanException> causes,
      List<String> changes)
      throws IOException {
    List<ReplanException> tooNarrow = asking(causes, ReplanException.Remedy.WIDEN);
    ReaderFactory widened =
        tooNarrow.isEmpty() ? readers : widen(readers, files, tooNarrow, changes);
    List<String> whole = new ArrayList<>(readers.options().get(SharedOptions.READ_WHOLE));
    for (ReplanException cause : asking(causes, ReplanException.Remedy.READ_WHOLE)) {
      String file = cause.file();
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
      ReaderFactory readers,
      List<InputFile> files,
      List<ReplanException> causes,
      List<String> changes)
      throws IOException {
    List<FormatGroup> groups = new ArrayList<>();
    for (FormatGroup group : readers.groups()) {
      List<InputFile> own =
          files.stream()
              .filter(file -> readers.group(file).format().equals(group.format()))
              .toList();
      List<String> findings = findings(causes, own);
      if (!findings.isEmpty() && readers.format(own.get(0)) instanceof InferringFormat format) {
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

  /** A format understands only what its own readers found. */
  private static List<String> findings(List<ReplanException> causes, List<InputFile> files) {
    Set<String> names = files.stream().map(InputFile::toString).collect(Collectors.toSet());
    return causes.stream()
        .filter(cause -> names.contains(cause.file()))
        .map(ReplanException::finding)
        .distinct()
        .toList();
  }

  private static List<ReplanException> asking(
      List<ReplanException> causes, ReplanException.Remedy remedy) {
    return causes.stream().filter(cause -> cause.remedy() == remedy).toList();
  }
}
