package dev.inlay.input.text.internal;

import dev.inlay.input.internal.cells.Excerpt;
import dev.inlay.input.internal.header.UniqueNames;
import dev.inlay.input.internal.infer.SettledColumns;
import dev.inlay.input.internal.lines.RecordScanner;
import dev.inlay.input.internal.lines.TextFile;
import dev.inlay.input.internal.reader.FileErrors;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.InferringFormat;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.Option;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.RowReader;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.input.spi.Splitting;
import dev.inlay.input.text.internal.head.ColumnNames;
import dev.inlay.input.text.internal.head.Expectation;
import dev.inlay.input.text.internal.head.Head;
import dev.inlay.input.text.internal.head.HeadFinder;
import dev.inlay.internal.fs.Parallel;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the text formats share, which is all but their names and separators. */
abstract class TextFormat implements InferringFormat {
  /** A file this large is worth opening, to see whether it can be split. */
  private static final long LARGE_FILE = 4 << 20;

  /** The plan of this thread's latest reader. Tasks open thousands of files with the same one. */
  private static final ThreadLocal<@Nullable ReadPlan> IDLE_PLAN = new ThreadLocal<>();

  private final List<String> separators;

  /** Takes the separators to choose from, the likeliest first; none for fixed width. */
  TextFormat(List<String> separators) {
    this.separators = separators;
  }

  @Override
  public Inference infer(List<InputFile> files, ReadOptions options) throws IOException {
    TextOptions text = new TextOptions(options, separators);
    List<String> warnings = new ArrayList<>();
    return settle(files, text, warnings).inference(options, warnings);
  }

  private static Settlement settle(List<InputFile> files, TextOptions text, List<String> warnings)
      throws IOException {
    Declarations choice = new Declarations(text);
    HeadFinder finder = text.headFinder(choice.expectation());
    for (InputFile file : files) {
      Head head = FileErrors.naming(file, () -> headOf(file, text, finder));
      if (head.width() > 0) {
        Settlement chosen =
            choice.choose(
                file, head, choice.needsEveryHeader() ? laterNames(files, head, text) : List.of());
        text.ownSpellings.check(chosen, text.lines.encoding());
        Sampler sampler = new Sampler(text, chosen);
        int[] evidence = sampler.sample(files);
        headerWarning(head, text).ifPresent(warning -> warnings.add(file + ": " + warning));
        warnings.addAll(sampler.warnings());
        return chosen.with(evidence);
      }
    }
    return choice.withoutFile(files.get(0));
  }

  /** The names in any file's header that the first lacks, in the order that they are met. */
  private static List<String> laterNames(List<InputFile> files, Head first, TextOptions text)
      throws IOException {
    Expectation expected = new Expectation(first.separator(), first.names());
    // Files mostly share a header, and a copy for each would fill the heap.
    Map<List<String>, List<String>> distinct = new ConcurrentHashMap<>();
    List<List<String>> headers =
        Parallel.map(
            files,
            file -> {
              TextOptions own = new TextOptions(text.raw, text.usualSeparators);
              Head head =
                  FileErrors.naming(file, () -> headOf(file, own, own.headFinder(expected)));
              return distinct.computeIfAbsent(head.names(), same -> same);
            });
    List<String> all = new ArrayList<>(first.names());
    for (List<String> header : new LinkedHashSet<>(headers)) {
      Schema own = ColumnNames.schemaOf(header);
      Set<Integer> known = all.stream().map(own::find).collect(Collectors.toSet());
      IntStream.range(0, own.size())
          .filter(at -> !known.contains(at))
          .forEach(at -> all.add(own.column(at).name()));
    }
    return all.subList(first.width(), all.size());
  }

  private static Head headOf(InputFile file, TextOptions text, HeadFinder finder)
      throws IOException {
    try (OpenFile open = OpenFile.open(file, text, finder)) {
      return open.head();
    }
  }

  private static Optional<String> headerWarning(Head head, TextOptions text) {
    if (!head.title().isEmpty()) {
      return Optional.of(
          "Skipped the title "
              + Excerpt.of(head.title())
              + " above the header. If it is the header, give "
              + (head.title().chars().allMatch(Character::isLetterOrDigit)
                  ? ""
                  : "TextInputBuilder.separator(), or ")
              + "its names in InputBuilder.schema().");
    }
    if (!text.hasHeader) {
      return Optional.empty();
    }
    if (ColumnNames.lookLikeData(head.names())) {
      return Optional.of(
          "The first line is taken for the header, but looks like data. If it is, give TextInputBuilder.header(false). If it is a title, give TextInputBuilder.skip(1).");
    }
    if (head.width() == 1
        && text.layout == null
        && text.raw.find(TextOptions.SEPARATOR).isEmpty()
        && head.names().get(0).chars().anyMatch(c -> " \t,;|".indexOf(c) >= 0)) {
      return Optional.of(
          "It is read as the one column "
              + Excerpt.of(head.names().get(0))
              + ". If there are more, give TextInputBuilder.separator(), and TextInputBuilder.mergeSeparators() for runs of blanks.");
    }
    // A first column without a name is only the index that pandas and R write.
    return IntStream.range(1, head.width())
        .filter(field -> head.names().get(field).equals(UniqueNames.unnamed(field)))
        .boxed()
        .findFirst()
        .map(
            field ->
                "The header has no name for field "
                    + field
                    + ". If the real header is further down, give TextInputBuilder.skip().");
  }

  @Override
  public Inference revise(Inference earlier, List<InputFile> files, List<String> findings) {
    List<String> warnings = new ArrayList<>();
    return SettledColumns.from(earlier.options())
        .orElseThrow()
        .widen(findings, warnings)
        .inference(earlier.options(), warnings);
  }

  @Override
  public List<Option<?>> options() {
    return separators.isEmpty()
        ? TextOptions.OF_ALL_TEXT
        : Stream.concat(TextOptions.OF_DELIMITED.stream(), TextOptions.OF_ALL_TEXT.stream())
            .toList();
  }

  @Override
  public RowReader open(FilePart part, Schema columns, ReadOptions options) throws IOException {
    ReadPlan plan = IDLE_PLAN.get();
    IDLE_PLAN.set(null);
    if (plan == null || !plan.serves(options, columns, separators)) {
      TextOptions text = new TextOptions(options, separators);
      Optional<Settlement> settled = Settlement.from(options);
      if (settled.isEmpty()) {
        return new ReadPlan(text, settle(List.of(part.file()), text, new ArrayList<>()), columns)
            .open(part, () -> {});
      }
      plan = new ReadPlan(text, settled.get(), columns);
    }
    ReadPlan reusable = plan;
    return plan.open(part, () -> IDLE_PLAN.set(reusable));
  }

  @Override
  public boolean splitsCompressed() {
    return true;
  }

  @Override
  public Splitting splitting(InputFile file, ReadOptions options) throws IOException {
    TextOptions text = new TextOptions(options, separators);
    boolean byLength = text.layout != null && text.layout.recordLength() > 0;
    if (file.length() < LARGE_FILE && !byLength) {
      return new TextFile(file, options.configuration(), text.lines)
          .splitting(text.firstTokenizer(text.lines));
    }
    try (OpenFile open = OpenFile.open(file, text, headFinder(text))) {
      RecordScanner scanner = open.scanner();
      // Where characters differ in length, only counting from the start finds such records.
      boolean uneven = byLength && !text.lines.encoding().countsBytes() && !scanner.isAsciiAhead();
      return uneven ? Splitting.NONE : open.text().splitting(scanner.tokenizer());
    }
  }

  private static HeadFinder headFinder(TextOptions text) {
    return text.headFinder(
        Settlement.from(text.raw)
            .map(Settlement::expected)
            .orElseGet(() -> new Declarations(text).expectation()));
  }

  @Override
  public Map<String, String> describe(InputFile file, ReadOptions options) throws IOException {
    TextOptions text = new TextOptions(options, separators);
    Map<String, String> facts = new LinkedHashMap<>();
    try (OpenFile open = OpenFile.open(file, text, headFinder(text))) {
      Head head = open.head();
      if (text.layout == null) {
        facts.put(TextOptions.SEPARATOR.name(), head.separator().replace("\t", "\\t"));
        facts.put(
            TextOptions.QUOTE.name(),
            text.dialect.quotes().isEmpty()
                ? "none"
                : text.dialect.quotes().length() > 1 ? "both" : text.dialect.quotes());
      }
      if (head.spaced()) {
        facts.put(TextOptions.TRIM.name(), "true");
      }
      facts.put("header", String.valueOf(text.hasHeader));
      if (!head.title().isEmpty()) {
        facts.put("title", head.title());
      }
      facts.put(SharedOptions.CHARSET.name(), open.text().lines().encoding().charset().name());
    }
    return facts;
  }
}
