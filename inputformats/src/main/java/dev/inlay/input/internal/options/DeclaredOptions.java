package dev.inlay.input.internal.options;

import dev.inlay.error.UsageException;
import dev.inlay.input.Formats;
import dev.inlay.input.internal.cells.CellOptions;
import dev.inlay.input.spi.Format;
import dev.inlay.input.spi.Option;
import dev.inlay.input.spi.SharedOptions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The options that an input may have before its files are known: the shared and the formats'. */
public final class DeclaredOptions {
  private static final List<Option<?>> SHARED =
      List.of(
          SharedOptions.FORMAT,
          SharedOptions.FILE_LIST,
          SharedOptions.COLUMNS,
          SharedOptions.FIELDS,
          SharedOptions.SCHEMA,
          SharedOptions.SCHEMA_FILE,
          SharedOptions.TYPES,
          SharedOptions.UNION_COLUMNS,
          SharedOptions.FOLDER_COLUMNS,
          SharedOptions.FILE_COLUMN,
          CellOptions.NULL,
          SharedOptions.NAN_AS_NULL,
          SharedOptions.DERIVE,
          SharedOptions.WHERE,
          SharedOptions.ON_ERROR,
          SharedOptions.MAX_ERRORS,
          SharedOptions.MAX_RECORD_SIZE);

  /** Those that Inlay serves for every format. The later ones are for programs, and lack a flag. */
  static final List<Option<?>> OF_EVERY_FORMAT =
      Stream.of(
              SHARED,
              List.<Option<?>>of(
                  SharedOptions.SCHEMA_BY_NAME,
                  SharedOptions.REJECTS_DIR,
                  SharedOptions.SPLIT,
                  SharedOptions.CHECK_UNCHANGED,
                  SharedOptions.READ_WHOLE,
                  SharedOptions.ONLY_FILES),
              RangeOption.OPTIONS)
          .flatMap(List::stream)
          .toList();

  private final List<Option<?>> offered = new ArrayList<>(SHARED);
  private final List<Format> formats;
  private final boolean complete;

  /** Takes the name or class of the input's format, if the user gave one. */
  public DeclaredOptions(ClassLoader loader, Optional<String> format) {
    formats = new ArrayList<>(Formats.all(loader));
    // Inlay's own come first, so that a jar on the class path cannot change a flag's syntax.
    formats.sort(Comparator.comparing(each -> !each.getClass().getName().startsWith("dev.inlay.")));
    List<Format> possible = format.isEmpty() ? formats : named(format.get(), loader);
    complete = !possible.isEmpty() && possible.stream().noneMatch(each -> each.options().isEmpty());
    formats.forEach(each -> offered.addAll(each.options()));
    if (format.isPresent()) {
      possible.forEach(each -> offered.addAll(each.options()));
    }
  }

  private static List<Format> named(String format, ClassLoader loader) {
    try {
      return List.of(Formats.named(format, loader));
    } catch (UsageException missing) {
      // Planning says so. Until then it does no harm: a pipeline's graph is drawn without its jars.
      return List.of();
    }
  }

  /** By the word of their flag and of their key in a pipeline. The first to claim a word has it. */
  public Map<String, Option<?>> byWord() {
    Map<String, Option<?>> words = new LinkedHashMap<>();
    for (Option<?> option : offered) {
      words.putIfAbsent(option.equals(SharedOptions.TYPES) ? "type" : option.name(), option);
    }
    return words;
  }

  /** Every one, with or without a word. Some occur twice. */
  public List<Option<?>> all() {
    return Stream.concat(OF_EVERY_FORMAT.stream(), offered.stream()).toList();
  }

  /** The names of the registered formats. */
  public List<String> formatNames() {
    return formats.stream().map(Format::name).toList();
  }

  /** False if the input may be in a format that declares nothing, and so takes any option. */
  public boolean isComplete() {
    return complete;
  }
}
