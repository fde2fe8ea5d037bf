package dev.inlay.input.internal.scan;

import static java.util.Objects.requireNonNull;

import dev.inlay.error.UsageException;
import dev.inlay.input.Formats;
import dev.inlay.input.internal.columns.ColumnChoice;
import dev.inlay.input.internal.columns.FormatGroup;
import dev.inlay.input.internal.columns.NullColumns;
import dev.inlay.input.internal.columns.Unifier;
import dev.inlay.input.internal.header.FirstHeader;
import dev.inlay.input.internal.infer.TypeOrigin;
import dev.inlay.input.internal.listing.FolderColumns;
import dev.inlay.input.internal.listing.FormatChooser;
import dev.inlay.input.internal.listing.ListedFile;
import dev.inlay.input.internal.listing.Listing;
import dev.inlay.input.internal.listing.SchemaFile;
import dev.inlay.input.internal.listing.TableColumns;
import dev.inlay.input.internal.options.Derivation;
import dev.inlay.input.internal.options.OptionCheck;
import dev.inlay.input.internal.options.RangeOption;
import dev.inlay.input.internal.rejects.Policy;
import dev.inlay.input.internal.rows.ReaderFactory;
import dev.inlay.input.spi.Format;
import dev.inlay.input.spi.InferringFormat;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.internal.expression.Expression;
import dev.inlay.internal.fs.Parallel;
import dev.inlay.manifest.Partition;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.fs.Path;

/** Turns paths and options into a plan. */
final class Planner {
  private Planner() {}

  static ScanPlan plan(Listing listing, ReadOptions given) throws IOException {
    List<String> warnings = new ArrayList<>();
    Policy policy = Policy.of(given);
    if (policy.maxErrors() > 0 && !policy.setsAside()) {
      warnings.add(
          "InputBuilder.maxErrors() has no effect without InputBuilder.onError(CONTROLLED).");
    }
    ReadOptions resolved =
        withStoredColumns(listing.withFolderColumns(SchemaFile.resolve(given, listing)));
    warnings.addAll(listing.warnings());
    ReadOptions options = FormatChooser.unitingText(resolved, listing);
    FormatChooser formats =
        new FormatChooser(options, listing.tableFormats(), listing.evolvedTables());

    Map<Class<?>, List<InputFile>> byFormat = new LinkedHashMap<>();
    for (InputFile file : listing.schemaBearers()) {
      byFormat.computeIfAbsent(formats.of(file).getClass(), format -> new ArrayList<>()).add(file);
    }
    warnings.addAll(
        OptionCheck.warnings(
            given, byFormat.values().stream().map(files -> formats.of(files.get(0))).toList()));
    List<FormatGroup> groups;
    Unifier unifier;
    try {
      groups = groups(byFormat.values(), listing, formats, options, warnings);
      unifier = Unifier.of(groups, options);
    } catch (Unifier.Clash clash) {
      Optional<Type> type =
          new NullColumns(listing, formats, options).typeOfValues(clash.column, byFormat.values());
      return plan(listing, declaring(clash, type, given));
    }
    warnings.addAll(unifier.warnings());
    ReadOptions matched = withFirstHeader(options, groups);
    FirstHeader.from(matched)
        .flatMap(header -> header.warning(options.get(SharedOptions.SCHEMA)))
        .ifPresent(warnings::add);
    Schema unified = unifier.schema();
    if (options.get(SharedOptions.UNION_COLUMNS)) {
      // No single file has to have a column that is named, but one of them does.
      unified.positions(options.get(SharedOptions.COLUMNS));
      if (options.get(SharedOptions.COLUMNS).isEmpty()
          && options.get(SharedOptions.FIELDS).isEmpty()) {
        unified.positions(
            options.get(SharedOptions.TYPES).names().stream()
                .filter(name -> !TypeOrigin.isInTable(name, options))
                .toList());
      }
    }
    List<String> wanted = given.get(SharedOptions.COLUMNS);
    if (wanted.isEmpty() && !options.get(SharedOptions.FOLDER_COLUMNS)) {
      warnOfFolderColumns(listing, formats, unified, warnings);
    }
    ReaderFactory readers =
        new ReaderFactory(
            options,
            formats,
            groups,
            unified,
            wanted.isEmpty() ? null : withComputed(wanted, given));
    return new ScanPlan(Contents.of(listing, unified, matched), readers, warnings, 0);
  }

  /**
   * A plan for Parquet files of these columns, or of a dataset that has these. It touches none of
   * them.
   */
  static ScanPlan planKnown(
      Map<Path, Partition> known,
      Schema schema,
      List<String> index,
      ReadOptions given,
      Map<Path, TableColumns> tables) {
    List<ListedFile> files = new ArrayList<>();
    known.forEach(
        (path, facts) ->
            files.add(
                new ListedFile(
                    new InputFile(path, requireNonNull(facts.bytes())), 0, facts, index)));
    ReadOptions options = given.with(SharedOptions.FORMAT.name(), "parquet");
    String format =
        Formats.named("parquet", options.configuration().getClassLoader()).getClass().getName();
    Map<Path, String> tableFormats = new HashMap<>();
    tables.keySet().forEach(folder -> tableFormats.put(folder, "parquet"));
    FormatChooser formats = new FormatChooser(options, tableFormats, tables);
    FormatGroup group = new FormatGroup(format, "", schema, schema, options);
    return new ScanPlan(
        new Contents(files, List.of(), List.of(), index, /* asStored= */ tables.isEmpty()),
        new ReaderFactory(options, formats, List.of(group), schema, null),
        List.of(),
        0);
  }

  private static List<FormatGroup> groups(
      Collection<List<InputFile>> byFormat,
      Listing listing,
      FormatChooser formats,
      ReadOptions options,
      List<String> warnings)
      throws IOException {
    List<FormatGroup> groups = new ArrayList<>();
    for (List<InputFile> files : byFormat) {
      ReadOptions matched = withFirstHeader(options, groups);
      if (formats.of(files.get(0)) instanceof InferringFormat format) {
        InferringFormat.Inference inference = format.infer(files, matched);
        warnings.addAll(inference.warnings());
        groups.add(FormatGroup.inferred(format, files.get(0), inference));
      } else {
        groups.add(stated(files, listing, formats, matched, warnings));
      }
    }
    return groups;
  }

  /** Hands the names that one format's first file has for the declared columns on to the others. */
  private static ReadOptions withFirstHeader(ReadOptions options, List<FormatGroup> groups) {
    return groups.stream()
        .flatMap(group -> FirstHeader.from(group.options()).stream())
        .findFirst()
        .map(header -> header.noteIn(options))
        .orElse(options);
  }

  /** Settles a clash as --type would. */
  private static ReadOptions declaring(Unifier.Clash clash, Optional<Type> type, ReadOptions given)
      throws Unifier.Clash {
    Schema declared = given.get(SharedOptions.TYPES);
    if (type.isEmpty() || declared.find(clash.column) >= 0) {
      throw clash;
    }
    List<Column> columns = new ArrayList<>(declared.columns());
    columns.add(Column.of(clash.column, type.get()));
    return given.with(SharedOptions.TYPES.name(), Schema.of(columns).toString());
  }

  /** Hive, Spark and pyarrow may keep a column in folder names alone. */
  private static void warnOfFolderColumns(
      Listing listing, FormatChooser formats, Schema columns, List<String> warnings) {
    List<ListedFile> files = listing.files();
    if (files.isEmpty() || formats.isInTable(files.get(0).file())) {
      return;
    }
    Path folder = files.get(0).file().path().getParent();
    Path last = files.get(files.size() - 1).file().path().getParent();
    List<Path> named = listing.namedFolders();
    while (folder != null && last != null && (!folder.equals(last) || isBelow(folder, named))) {
      int equals = folder.getName().indexOf('=');
      if (equals > 0 && columns.find(folder.getName().substring(0, equals)) < 0) {
        warnings.add(
            "Folder names such as %s are not read as a column, so the rows lack that value. InputBuilder.folderColumns() reads them."
                .formatted(folder.getName()));
      }
      folder = folder.getParent();
      last = last.getParent();
    }
  }

  private static boolean isBelow(Path folder, List<Path> named) {
    Path parent = folder.getParent();
    return parent != null && (named.contains(parent) || isBelow(parent, named));
  }

  /** Refuses a malformed option before any file is touched. */
  static ReadOptions checked(ReadOptions options) {
    Policy.of(options);
    Derivation.all(options);
    options.find(SharedOptions.WHERE).ifPresent(text -> new Expression(text, ""));
    options.get(SharedOptions.MAX_RECORD_SIZE);
    options.get(SharedOptions.SPLIT);
    if (!options.get(SharedOptions.COLUMNS).isEmpty()
        && !options.get(SharedOptions.FIELDS).isEmpty()) {
      throw new UsageException(
          "Choose columns with InputBuilder.columns() or with InputBuilder.fields(), not both.");
    }
    return options;
  }

  /**
   * Has the files' reader choose the columns that tests and formulas need, and none that is
   * computed.
   */
  private static ReadOptions withStoredColumns(ReadOptions options) {
    List<String> wanted = options.get(SharedOptions.COLUMNS);
    if (wanted.isEmpty()) {
      return options;
    }
    Set<String> computed = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    List<String> needed = new ArrayList<>();
    computed.addAll(FolderColumns.settled(options).names());
    options.find(SharedOptions.FILE_COLUMN).ifPresent(computed::add);
    for (Derivation derived : Derivation.all(options)) {
      derived.expression().names().stream()
          .filter(name -> !computed.contains(name))
          .forEach(needed::add);
      computed.add(derived.name());
    }
    List<String> tested = new ArrayList<>(RangeOption.columnNames(options));
    options
        .find(SharedOptions.WHERE)
        .ifPresent(text -> tested.addAll(new Expression(text, "").names()));
    tested.stream().filter(name -> !computed.contains(name)).forEach(needed::add);
    List<String> columns = new ArrayList<>(wanted);
    columns.removeIf(computed::contains);
    return options.withList(SharedOptions.COLUMNS.name(), joined(columns, needed));
  }

  /** A computed column is kept even if the user has chosen others. */
  private static List<String> withComputed(List<String> wanted, ReadOptions options) {
    return joined(wanted, Derivation.computedNames(options));
  }

  private static List<String> joined(List<String> names, List<String> more) {
    List<String> all = new ArrayList<>(names);
    for (String name : more) {
      if (all.stream().noneMatch(name::equalsIgnoreCase)) {
        all.add(name);
      }
    }
    return all;
  }

  private static FormatGroup stated(
      List<InputFile> files,
      Listing listing,
      FormatChooser formats,
      ReadOptions options,
      List<String> warnings)
      throws IOException {
    Format format = formats.of(files.get(0));
    // Files mostly share a schema, and a copy for each would fill the heap.
    Map<Schema, Schema> distinct = new ConcurrentHashMap<>();
    List<Schema> schemas =
        Parallel.map(
            files, file -> distinct.computeIfAbsent(listing.schema(file, format), same -> same));
    ReadOptions matched =
        ColumnChoice.withFirstHeader(formats.label(files.get(0)), schemas.get(0), options);
    Unifier unifier = new Unifier(options);
    Set<Schema> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (int i = 0; i < files.size(); i++) {
      if (seen.add(schemas.get(i))) {
        String file = formats.label(files.get(i));
        unifier.add(file, ColumnChoice.of(file, schemas.get(i), matched).exposed());
      }
    }
    Optional<Schema> declared = options.find(SharedOptions.SCHEMA);
    if (declared.isPresent() && options.get(SharedOptions.UNION_COLUMNS)) {
      // A declared column that no file has is one of nulls.
      unifier.add("the schema", ColumnChoice.of("the schema", declared.get(), options).exposed());
    }
    warnings.addAll(unifier.warnings());
    // A dataset's files were not opened, so each is asked for its schema when it is read.
    boolean uniform = distinct.size() == 1 && files.stream().noneMatch(formats::isInTable);
    return new FormatGroup(
        format.getClass().getName(),
        formats.label(files.get(0)),
        unifier.schema(),
        uniform ? schemas.get(0) : null,
        matched);
  }
}
