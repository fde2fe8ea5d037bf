package dev.inlay.input.internal.listing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.input.Formats;
import dev.inlay.input.internal.reader.FileErrors;
import dev.inlay.input.spi.Format;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.internal.fs.Entry;
import dev.inlay.internal.fs.Glob;
import dev.inlay.internal.fs.Parallel;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.table.TableFolder;
import dev.inlay.internal.table.TableLayout;
import dev.inlay.internal.table.TableSnapshot;
import dev.inlay.internal.text.PathText;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import java.io.BufferedReader;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** The files that an input's paths come to, in order. */
public final class Listing {
  private static final Pattern HAS_SCHEME = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]*:/.*");

  private final ReadOptions options;
  private final Configuration conf;
  private final List<ListedFile> files = new ArrayList<>();
  private final List<InputFile> schemaBearers = new ArrayList<>();
  private final List<TableSnapshot> tables = new ArrayList<>();

  /** The tables that state their schema, by their schema files. */
  private final Map<InputFile, TableSnapshot> described = new LinkedHashMap<>();

  private final Set<Path> namedFolders = new LinkedHashSet<>();
  private final Set<String> warnings = new LinkedHashSet<>();
  private final OwnOutput output;
  private final GovernedTables governed;
  private final FolderColumns folderColumns;

  private Listing(ReadOptions options) throws IOException {
    this(
        options,
        OwnOutput.of(options),
        new GovernedTables(options.configuration()),
        new FolderColumns(options));
  }

  private Listing(
      ReadOptions options, OwnOutput output, GovernedTables governed, FolderColumns folderColumns) {

    this.folderColumns = folderColumns;
    this.options = options;
    this.output = output;
    this.governed = governed;
    conf = options.configuration();
  }

  public static Listing of(List<Path> paths, ReadOptions options) throws IOException {
    Listing listing = list(paths, options, /* globsMayFail= */ false);
    if (listing.schemaBearers.isEmpty()) {
      throw new DataException(
          "There are no files to read in %s. %s"
              .formatted(
                  paths.stream().map(PathText::of).collect(Collectors.joining(", ")),
                  listing.warnings.stream()
                      .findFirst()
                      .orElse("Names that start with _ or . are skipped.")));
    }
    return listing;
  }

  /** A listing that may be empty. Only a path without a pattern has to exist. */
  public static Listing ofArrivals(List<Path> paths, ReadOptions options) throws IOException {
    return list(paths, options, /* globsMayFail= */ true);
  }

  private static Listing list(List<Path> paths, ReadOptions options, boolean globsMayFail)
      throws IOException {
    if (paths.isEmpty()) {
      throw new UsageException("There is no input: name a file, a folder or a glob.");
    }
    Listing listing = new Listing(options);
    boolean lists = options.get(SharedOptions.FILE_LIST);
    for (Path path : paths) {
      List<Entry> found = Glob.find(path, listing.conf);
      if (found.isEmpty() && globsMayFail && Glob.isPattern(path)) {
        continue;
      }
      if (found.isEmpty()) {
        throw new FileNotFoundException(PathText.of(path) + " does not exist.");
      }
      Listing target = lists ? new Listing(options) : listing;
      target.addNamed(path, found);
      for (ListedFile list : lists ? target.files : List.<ListedFile>of()) {
        listing.addListed(list.file());
      }
    }
    if (listing.folderColumns.prunedWrongly(options)) {
      return list(paths, listing.withFolderTypes(), globsMayFail);
    }
    Entry pruned = listing.folderColumns.stopPruning();
    if (listing.schemaBearers.isEmpty() && pruned != null) {
      // Its rows fail the condition too, but its files have the columns.
      listing.add(pruned, /* sparesOutput= */ true, /* named= */ false);
    }
    return listing;
  }

  /**
   * The options with the types that the folders' columns have turned out to have, as if declared.
   */
  private ReadOptions withFolderTypes() {
    ReadOptions noted = folderColumns.noteIn(options);
    List<Column> types = new ArrayList<>(noted.get(SharedOptions.TYPES).columns());
    types.addAll(FolderColumns.settled(noted).columns());
    return options.with(SharedOptions.TYPES.name(), Schema.of(types).toString());
  }

  /** The options with the folders' columns noted. */
  public ReadOptions withFolderColumns(ReadOptions given) {
    if (folderColumns.prunedWrongly(given)) {
      throw new UsageException(
          "The condition is on a folder's column that has another type in the table or the schema file. Declare it with InputBuilder.type().");
    }
    return folderColumns.noteIn(given);
  }

  /** Only these of its files. */
  public Listing only(List<ListedFile> some) {
    Listing less = new Listing(options, output, governed, folderColumns);
    less.files.addAll(some);
    Set<InputFile> kept = some.stream().map(ListedFile::file).collect(Collectors.toSet());
    schemaBearers.stream()
        .filter(file -> kept.contains(file) || standsForOthers(file))
        .forEach(less.schemaBearers::add);
    less.tables.addAll(tables);
    less.described.putAll(described);
    less.namedFolders.addAll(namedFolders);
    less.warnings.addAll(warnings);
    return less;
  }

  /**
   * The same with each file as what it turns out to be, and the files of zip archives in their
   * place.
   */
  public Listing recognised() throws IOException {
    Set<String> news = new LinkedHashSet<>();
    Listing known = replacing(new Recogniser(options, news).recognise(ownBearers()), news);
    Listing tables = known.replacing(FileTables.find(known.ownBearers(), options, news), news);
    if (tables.schemaBearers.isEmpty() && !schemaBearers.isEmpty()) {
      throw new DataException(
          "No file has a table to read. " + news.stream().findFirst().orElse(""));
    }
    return tables;
  }

  private List<InputFile> ownBearers() {
    return schemaBearers.stream().filter(file -> !standsForOthers(file)).toList();
  }

  private Listing replacing(Map<InputFile, List<InputFile>> changed, Set<String> news) {
    if (changed.isEmpty() && news.isEmpty()) {
      return this;
    }
    Listing known = only(List.of());
    known.warnings.addAll(news);
    known.schemaBearers.clear();
    schemaBearers.forEach(
        file -> known.schemaBearers.addAll(changed.getOrDefault(file, List.of(file))));
    for (ListedFile listed : files) {
      for (InputFile file : changed.getOrDefault(listed.file(), List.of(listed.file()))) {
        known.files.add(
            new ListedFile(
                file, listed.modified(), listed.facts(), listed.index(), listed.inFolders()));
      }
    }
    return known;
  }

  /** The tables whose files may not have all their columns, by their folders. */
  public Map<Path, TableColumns> evolvedTables() {
    Map<Path, TableColumns> schemas = new HashMap<>();
    described.forEach(
        (schemaFile, table) -> {
          if (!table.outdated().isEmpty() || !table.partitionBy().isEmpty()) {
            schemas.put(
                schemaFile.path().getParent(),
                new TableColumns(requireNonNull(table.schema()), table.partitionBy()));
          }
        });
    return schemas;
  }

  public List<ListedFile> files() {
    return files;
  }

  /** The folders that the paths name, or whose files they name. A glob stands for itself. */
  public List<Path> namedFolders() {
    return List.copyOf(namedFolders);
  }

  public List<String> warnings() {
    return List.copyOf(warnings);
  }

  public List<TableSnapshot> tables() {
    return tables;
  }

  /** The table that is all of the input, if there is one and it states its schema. */
  public Optional<TableSnapshot> soleTable() {
    return Optional.ofNullable(
        schemaBearers.size() == 1 ? described.get(schemaBearers.get(0)) : null);
  }

  /** The files, but with each table's schema file in place of its data files. */
  public List<InputFile> schemaBearers() {
    return schemaBearers;
  }

  /** Whether one of the {@link #schemaBearers} only states the columns of other files. */
  public boolean standsForOthers(InputFile bearer) {
    return described.containsKey(bearer);
  }

  public Map<Path, String> tableFormats() {
    Map<Path, String> formats = new HashMap<>();
    described.forEach(
        (schemaFile, table) -> formats.put(schemaFile.path().getParent(), table.format()));
    return formats;
  }

  /** The schema of one of the {@link #schemaBearers}. */
  public Schema schema(InputFile file, Format format) throws IOException {
    TableSnapshot table = described.get(file);
    return table != null
        ? requireNonNull(table.schema())
        : FileErrors.naming(file, () -> format.schema(file, options));
  }

  /** Adds what one path of the user's has found. */
  private void addNamed(Path given, List<Entry> found) throws IOException {
    Path path = Store.qualify(given, conf);
    Entry first = found.get(0);
    boolean oneFile = !first.isFolder() && first.path().equals(path);
    Path folder = oneFile ? path.getParent() : path;
    namedFolders.add(folder);
    // Whoever names the output, or anything in it, means to read it.
    boolean sparesOutput = !(oneFile ? output.holdsFile(path) : output.holds(folder));
    if (oneFile) {
      governed
          .around(folder)
          .ifPresent(
              table ->
                  warnings.add(table + " Its log is not applied to the files that are named."));
    }
    found.forEach(
        entry ->
            folderColumns.observeNamed(entry.isFolder() ? entry.path() : entry.path().getParent()));
    for (Entry entry : found) {
      if (!oneFile && !entry.isFolder()) {
        refuse(governed.around(entry.path().getParent()));
      }
      add(entry, sparesOutput, /* named= */ true);
    }
  }

  private void add(Entry entry, boolean sparesOutput, boolean named) throws IOException {
    Path path = entry.path();
    if (sparesOutput && (entry.isFolder() ? output.holds(path) : output.holdsFile(path))) {
      boolean whole = entry.isFolder() || !output.holds(path.getParent());
      warnings.add(
          "%s is not read, because the output goes there. Name it as an input to read it."
              .formatted(PathText.of(whole ? path : path.getParent())));
      return;
    }
    if (!entry.isFolder()) {
      ListedFile listed = ListedFile.plain(entry);
      files.add(listed);
      schemaBearers.add(listed.file());
      return;
    }
    if (folderColumns.rulesOut(entry)) {
      return;
    }
    TableFolder folder = new TableFolder(Store.of(path, conf), path);
    TableSnapshot table = TableLayout.read(folder).orElse(null);
    if (table != null && table.schemaFile() != null) {
      addDescribed(table);
      return;
    }
    List<Entry> entries;
    if (table == null) {
      entries = folder.visibleEntries();
      folderColumns.observe(entries);
      refuse(GovernedTables.in(folder));
      refuse(named ? governed.around(path.getParent()) : Optional.empty());
      refuse(governed.behindLink(path));
    } else {
      tables.add(table);
      entries = table.lookUp(table.files(), conf);
    }
    for (Entry inner : entries) {
      add(inner, sparesOutput, /* named= */ false);
    }
  }

  private static void refuse(Optional<String> governedTable) throws DataException {
    if (governedTable.isPresent()) {
      throw new DataException(
          governedTable.get()
              + " Inlay does not read its log. Export the table with a program that does, or name its live files one by one.");
    }
  }

  private void addDescribed(TableSnapshot listed) throws IOException {
    Schema stated = listed.schema();
    long length = stated != null ? 0 : listed.lookUpSchemaFile(conf).length();
    InputFile schemaFile = new InputFile(requireNonNull(listed.schemaFile()), length);
    Format format = Formats.named(listed.format(), conf.getClassLoader());
    TableSnapshot table =
        listed.withSchema(
            stated != null
                ? stated
                : FileErrors.naming(schemaFile, () -> format.schema(schemaFile, options)));
    tables.add(table);
    described.put(schemaFile, table);
    schemaBearers.add(schemaFile);
    Set<String> only = options.find(SharedOptions.ONLY_FILES).map(Set::copyOf).orElse(null);
    files.addAll(
        ListedFile.of(
            table,
            only == null
                ? table.files()
                : table.files().stream()
                    .filter(file -> only.contains(PathText.of(table.path(file))))
                    .toList(),
            conf));
  }

  private void addListed(InputFile list) throws IOException {
    List<String> lines;
    try (BufferedReader in = new BufferedReader(new InputStreamReader(list.open(conf), UTF_8))) {
      lines = in.lines().map(line -> line.replace("\uFEFF", "").strip()).toList();
    }
    List<Integer> filled =
        IntStream.range(0, lines.size()).filter(i -> !lines.get(i).isEmpty()).boxed().toList();
    Iterator<List<Entry>> found =
        Parallel.map(filled, i -> findListed(list, i + 1, listedPath(list, lines.get(i))))
            .iterator();
    for (int i : filled) {
      addNamed(listedPath(list, lines.get(i)), found.next());
    }
  }

  private static Path listedPath(InputFile list, String line) {
    Path named = HAS_SCHEME.matcher(line).matches() ? new Path(line) : new Path(null, null, line);
    return new Path(list.path().getParent(), named);
  }

  private List<Entry> findListed(InputFile list, int lineNumber, Path path) throws IOException {
    List<Entry> found = Glob.find(path, conf);
    if (found.isEmpty()) {
      throw new FileNotFoundException(
          "%s, line %d: %s does not exist. With InputBuilder.fileList(), each line names a data file."
              .formatted(list, lineNumber, PathText.of(path)));
    }
    return found;
  }
}
