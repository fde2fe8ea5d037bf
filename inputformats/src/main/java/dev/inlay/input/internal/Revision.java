package dev.inlay.input.internal;

import dev.inlay.input.spi.InferringFormat;
import dev.inlay.input.spi.InputFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Changes a recipe as readers asked. */
final class Revision {
  /** The option that lists the files which are not to be split. */
  static final String READ_WHOLE = "read-whole";

  private Revision() {}

  /** Adds a sentence to {@code changes} for each change. */
  static Recipe of(
      Recipe recipe, List<InputFile> files, List<ReplanException> causes, List<String> changes)
      throws IOException {
    List<String> tooNarrow = findings(causes, ReplanException.Remedy.WIDEN);
    Recipe widened = tooNarrow.isEmpty() ? recipe : widen(recipe, files, tooNarrow, changes);
    List<String> whole = new ArrayList<>(recipe.options().getList(READ_WHOLE));
    for (String file : findings(causes, ReplanException.Remedy.READ_WHOLE)) {
      if (!whole.contains(file)) {
        whole.add(file);
        changes.add(
            file + " is read by one task, as its quotes leave unclear where records start.");
      }
    }
    return whole.isEmpty()
        ? widened
        : widened.withOptions(options -> options.withList(READ_WHOLE, whole));
  }

  private static Recipe widen(
      Recipe recipe, List<InputFile> files, List<String> findings, List<String> changes)
      throws IOException {
    List<Source> sources = new ArrayList<>();
    for (Source source : recipe.sources()) {
      List<InputFile> own =
          files.stream()
              .filter(file -> recipe.source(file).format().equals(source.format()))
              .toList();
      if (!own.isEmpty() && recipe.format(own.get(0)) instanceof InferringFormat format) {
        InferringFormat.Inference earlier =
            new InferringFormat.Inference(source.columns(), source.options(), List.of());
        InferringFormat.Inference revised = format.revise(earlier, own, findings);
        changes.addAll(revised.warnings());
        sources.add(Source.inferred(format, own.get(0), revised));
      } else {
        sources.add(source);
      }
    }
    return recipe.withSources(sources);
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
