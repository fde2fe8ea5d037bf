package dev.inlay.input.internal.listing;

import dev.inlay.input.internal.reader.FileErrors;
import dev.inlay.input.internal.reader.TableFinder;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.internal.fs.Parallel;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Asks each {@link TableFinder} about its files. */
final class FileTables {
  /** Thousands of files may differ only in the names in their warnings. */
  private static final int MOST_WARNINGS = 10;

  private record Found(List<InputFile> tables, List<String> warnings) {}

  private FileTables() {}

  /** What to read in place of each file that is not simply one table. */
  static Map<InputFile, List<InputFile>> find(
      List<InputFile> files, ReadOptions options, Set<String> warnings) throws IOException {
    FormatChooser formats = new FormatChooser(options, Map.of(), Map.of());
    List<InputFile> asked =
        files.stream().filter(file -> formats.of(file) instanceof TableFinder).toList();
    // A malformed option is not the fault of a file.
    asked.stream()
        .limit(1)
        .flatMap(file -> formats.of(file).options().stream())
        .forEach(options::find);
    List<Found> found =
        Parallel.map(
            asked,
            file -> {
              List<String> told = new ArrayList<>();
              return new Found(
                  FileErrors.naming(
                      file,
                      () -> ((TableFinder) formats.of(file)).tables(file, options, told::add)),
                  told);
            });
    Map<InputFile, List<InputFile>> changed = new HashMap<>();
    Map<String, List<InputFile>> told = new LinkedHashMap<>();
    for (int i = 0; i < asked.size(); i++) {
      InputFile file = asked.get(i);
      found
          .get(i)
          .warnings
          .forEach(warning -> told.computeIfAbsent(warning, first -> new ArrayList<>()).add(file));
      if (!found.get(i).tables.equals(List.of(file))) {
        changed.put(file, found.get(i).tables);
      }
    }
    told.entrySet().stream()
        .limit(MOST_WARNINGS)
        .forEach(
            warning -> {
              int others = warning.getValue().size() - 1;
              warnings.add(
                  warning.getValue().get(0)
                      + (others == 0 ? "" : " and " + others + " more")
                      + ": "
                      + warning.getKey());
            });
    if (told.size() > MOST_WARNINGS) {
      warnings.add(
          "There are " + (told.size() - MOST_WARNINGS) + " more warnings about files' tables.");
    }
    return changed;
  }
}
