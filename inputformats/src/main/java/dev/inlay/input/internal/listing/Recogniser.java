package dev.inlay.input.internal.listing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.inlay.error.DataException;
import dev.inlay.input.Formats;
import dev.inlay.input.internal.reader.FileErrors;
import dev.inlay.input.internal.reader.FirstBytes;
import dev.inlay.input.spi.Format;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.internal.compression.Compression;
import dev.inlay.internal.compression.ZipArchive;
import dev.inlay.internal.fs.Entry;
import dev.inlay.internal.fs.Parallel;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;

/** Finds out what files are whose names do not say, and opens zip archives into their files. */
final class Recogniser {
  /**
   * Of more files that are named as text, only the first is looked at, unless it is something else.
   */
  private static final int FEW_FILES = 32;

  private static final Set<String> PLAIN_TEXT = Set.of("csv", "tsv");

  /** Whoever gives one of these knows the file to be plain text. */
  private static final List<String> TEXT_OPTIONS =
      List.of(
          "separator", "dialect", "quote", "no-header", "comment", "skip", "positions", "layout");

  private static final Pattern NOTES =
      Pattern.compile(
          "(?i)read_?me(\\..*)?|(licen[cs]e|notice|copying|about)(\\.(txt|md|rst|html|pdf))?");

  private static final Pattern DATA =
      Pattern.compile("(?i).*\\.(dat|data|tbl|unl)|\\d+_\\d+|part-[^.]*");

  private final Configuration conf;
  private final List<Format> formats;
  private final boolean formatIsGiven;

  /** A user's own format may well read zip archives or workbooks itself. */
  private final boolean opensArchives;

  private final boolean textIsMeant;

  /** Records of a fixed length may start with any bytes. */
  private final boolean isBinary;

  private final Set<String> warnings;

  Recogniser(ReadOptions options, Set<String> warnings) {
    conf = options.configuration();
    formats = Formats.all(conf.getClassLoader());
    formatIsGiven =
        options.find(SharedOptions.FORMAT).isPresent() || options.get("readme").isPresent();
    opensArchives =
        options
            .find(SharedOptions.FORMAT)
            .map(
                name ->
                    Formats.named(name, conf.getClassLoader())
                        .getClass()
                        .getName()
                        .startsWith("dev.inlay.input."))
            .orElse(true);
    textIsMeant = TEXT_OPTIONS.stream().anyMatch(options.stored()::containsKey);
    isBinary = options.stored().containsKey("record-length");
    this.warnings = Collections.synchronizedSet(warnings);
  }

  /** What to read in place of each file that is not just what its name says. */
  Map<InputFile, List<InputFile>> recognise(List<InputFile> files) throws IOException {
    if (!opensArchives) {
      return Map.of();
    }
    List<InputFile> unsure = new ArrayList<>();
    List<InputFile> text = new ArrayList<>();
    for (InputFile file : files) {
      Optional<Format> named = byExtension(file.name());
      if (named.isEmpty()) {
        unsure.add(file);
      } else if (PLAIN_TEXT.contains(named.get().name())) {
        text.add(file);
      }
    }
    if (text.size() <= FEW_FILES || !look(text.get(0)).equals(text.subList(0, 1))) {
      unsure.addAll(text);
    }
    List<List<InputFile>> found = Parallel.map(unsure, this::look);
    Map<InputFile, List<InputFile>> changed = new HashMap<>();
    for (int i = 0; i < found.size(); i++) {
      if (!found.get(i).equals(unsure.subList(i, i + 1))) {
        changed.put(unsure.get(i), found.get(i));
      }
    }
    return changed;
  }

  private Optional<Format> byExtension(String fileName) {
    String name = Compression.stripSuffix(fileName).toLowerCase(Locale.ROOT);
    return formats.stream()
        .filter(format -> format.extensions().stream().anyMatch(each -> name.endsWith("." + each)))
        .findFirst();
  }

  private List<InputFile> look(InputFile file) throws IOException {
    return file.length() == 0 ? List.of(file) : FileErrors.naming(file, () -> lookInside(file));
  }

  private List<InputFile> lookInside(InputFile file) throws IOException {
    String stem = Compression.stripSuffix(file.name());
    String suffix = file.name().substring(stem.length());
    byte[] head = firstBytes(named(file, stem));
    if (file.member() == null
        && (file.name().toLowerCase(Locale.ROOT).endsWith(".zip")
            || FirstBytes.match(head, "PK(\\x03\\x04|\\x05\\x06)"))) {
      return members(file);
    }
    Compression compression = Compression.ofFirstBytes(new String(head, ISO_8859_1));
    if (isBinary && suffix.isEmpty() && compression == Compression.DEFLATE) {
      return List.of(file);
    }
    // On a Parquet file such a suffix names the codec of its pages.
    if (compression != Compression.NONE || (!suffix.isEmpty() && byContent(head).isEmpty())) {
      suffix = compression == Compression.NONE ? suffix : compression.suffix();
      head = firstBytes(named(file, stem + suffix));
    } else {
      suffix = "";
    }
    Optional<Format> format = formatIsGiven ? Optional.empty() : byContent(head);
    Optional<String> unread =
        format.isPresent() || formatIsGiven
            ? Optional.empty()
            : UnreadKinds.name(head, textIsMeant);
    if (unread.isPresent()) {
      throw UnreadKinds.refusal(unread.get());
    }
    return List.of(
        named(
            file, stem + format.map(found -> "." + found.extensions().get(0)).orElse("") + suffix));
  }

  private Optional<Format> byContent(byte[] head) {
    boolean isText = !FirstBytes.match(head, ".*?[\\x00\\x15]|SIMPLE  =");
    return isText && textIsMeant
        ? Optional.empty()
        : formats.stream()
            .filter(format -> !format.extensions().isEmpty() && format.recognises(head))
            .findFirst();
  }

  private byte[] firstBytes(InputFile file) throws IOException {
    try (InputStream in = file.content(conf)) {
      return in.readNBytes(FirstBytes.MOST);
    }
  }

  private static InputFile named(InputFile file, String name) {
    return new InputFile(
        file.path(), file.length(), file.version(), file.rows(), name, file.member(), null);
  }

  private List<InputFile> members(InputFile archive) throws IOException {
    List<ZipArchive.Item> items;
    try (FSDataInputStream in = archive.open(conf)) {
      items = ZipArchive.list(in, archive.length());
    }
    if (items.stream()
        .anyMatch(
            item -> item.name().equals("[Content_Types].xml") || item.name().equals("mimetype"))) {
      throw UnreadKinds.refusal(UnreadKinds.WORKBOOK);
    }
    List<InputFile> all = new ArrayList<>();
    for (ZipArchive.Item item : items) {
      List<String> steps =
          Stream.of(item.name().split("[/\\\\]"))
              .filter(step -> !step.matches("\\.{0,2}"))
              .toList();
      if (!steps.isEmpty() && steps.stream().noneMatch(Entry::isHidden)) {
        all.add(
            new InputFile(
                archive.path(),
                item.length(),
                archive.version(),
                -1,
                steps.get(steps.size() - 1),
                new InputFile.Member(
                    item.name(), item.offset(), item.method(), item.crc(), archive.length()),
                null));
      }
    }
    boolean someAreKnown =
        all.stream()
            .anyMatch(
                file ->
                    !NOTES.matcher(file.name()).matches() && byExtension(file.name()).isPresent());
    List<InputFile> data = new ArrayList<>();
    for (InputFile file : all) {
      if (NOTES.matcher(file.name()).matches() || (someAreKnown && !seemsData(file))) {
        warnings.add(
            file
                + " is not read, because its name is not that of a data file. If it is one, unpack the archive.");
      } else {
        data.addAll(
            byExtension(file.name()).isEmpty() || all.size() <= FEW_FILES
                ? look(file)
                : List.of(file));
      }
    }
    if (data.isEmpty()) {
      throw new DataException("The zip archive has no data file.");
    }
    return data;
  }

  private boolean seemsData(InputFile member) throws IOException {
    // One JSON document on one line is likelier a description of the data.
    return byExtension(member.name()).isPresent()
        || DATA.matcher(Compression.stripSuffix(member.name())).matches()
        || (member.name().toLowerCase(Locale.ROOT).endsWith(".json")
            && FirstBytes.matchLines(firstBytes(member), "\\{[^\\n]*\\}\\s*\\n\\{"));
  }
}
