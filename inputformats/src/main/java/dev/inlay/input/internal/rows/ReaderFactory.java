package dev.inlay.input.internal.rows;

import dev.inlay.error.DataException;
import dev.inlay.index.KeyRange;
import dev.inlay.input.DataPolicy;
import dev.inlay.input.internal.columns.FormatGroup;
import dev.inlay.input.internal.columns.Unifier;
import dev.inlay.input.internal.listing.FormatChooser;
import dev.inlay.input.internal.reader.FileErrors;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.Format;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.RowReader;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.internal.codec.KeyEncoder;
import dev.inlay.tuple.Schema;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.WritableUtils;
import org.jspecify.annotations.Nullable;

/** How to read any file of an input: the plan without its list of files. Immutable. */
public final class ReaderFactory {
  /** The note that names a {@link RowCheck}. */
  public static final String CHECK = "row-check";

  public static final String CHECK_ARGUMENTS = "row-check-arguments";

  private final ReadOptions options;
  private final FormatChooser formats;
  private final List<FormatGroup> groups;

  /** Every column of the groups. */
  private final Schema unified;

  private final Formulas formulas;

  /** The columns that the caller gets. */
  private final Schema schema;

  private final List<Integer> wantedSlots;

  /** The files' columns that are read: the caller's, and any that a test or formula needs. */
  private final List<Integer> neededSlots;

  private final Schema needed;
  private final RowFilter filter;

  /** Takes the names of the columns to give; null for all. */
  public ReaderFactory(
      ReadOptions options,
      FormatChooser formats,
      List<FormatGroup> groups,
      Schema unified,
      @Nullable List<String> columns) {
    this.options = options;
    this.formats = formats;
    this.groups = groups;
    this.unified = unified;
    formulas = new Formulas(unified, options);
    wantedSlots = formulas.slotsOf(columns == null ? formulas.schema().names() : columns);
    schema = formulas.schemaOf(wantedSlots);
    filter = new RowFilter(options, formulas);
    Set<Integer> slots = new LinkedHashSet<>(wantedSlots);
    formulas.withSources(wantedSlots).stream().forEach(slots::add);
    formulas.withSources(filter.slots()).stream().forEach(slots::add);
    neededSlots = slots.stream().filter(formulas::isStored).toList();
    needed = formulas.schemaOf(neededSlots);
  }

  public ReadOptions options() {
    return options;
  }

  public ReadOptions options(InputFile file) {
    return group(file).options();
  }

  public Schema schema() {
    return schema;
  }

  public RowFilter filter() {
    return filter;
  }

  List<FormatGroup> groups() {
    return groups;
  }

  public Format format(InputFile file) {
    return formats.of(file);
  }

  FormatGroup group(InputFile file) {
    String format = format(file).getClass().getName();
    for (FormatGroup group : groups) {
      if (group.format().equals(format)) {
        return group;
      }
    }
    throw new IllegalStateException(file + " is in a format that was not planned for: " + format);
  }

  public ReaderFactory select(List<String> columns) {
    return new ReaderFactory(options, formats, groups, unified, schema.select(columns).names());
  }

  public ReaderFactory within(List<String> columns, KeyRange keys) {
    KeyEncoder.requireOrdered(formulas.schema().select(columns));
    return withOptions(all -> RowFilter.withRange(all, columns, keys));
  }

  /** Gives a table's columns: its own converted, and nulls for those that it lacks. */
  public ReaderFactory fittedTo(Schema table, boolean cuts, List<String> steering) {
    ReadOptions noted =
        options.withNotes(
            options
                .notes()
                .with(Formulas.TARGET, table.toString())
                .with(Formulas.CUTS, String.valueOf(cuts))
                .withList(Formulas.STEERING, steering));
    return new ReaderFactory(noted, formats, groups, unified, null);
  }

  /** Options under which a column of angles is given in degrees. */
  public static ReadOptions withDegrees(ReadOptions options, String column, String unit) {
    List<String> angles = new ArrayList<>(options.notes().getList(Formulas.ANGLES));
    angles.addAll(List.of(column, unit));
    return options.withNotes(options.notes().withList(Formulas.ANGLES, angles));
  }

  public DataPolicy policy() {
    return options.get(SharedOptions.ON_ERROR);
  }

  public ReaderFactory withOptions(UnaryOperator<ReadOptions> change) {
    List<FormatGroup> changed =
        groups.stream().map(group -> group.withOptions(change.apply(group.options()))).toList();
    return new ReaderFactory(change.apply(options), formats, changed, unified, schema.names());
  }

  ReaderFactory withGroups(List<FormatGroup> changed) throws DataException {
    Schema revised = Unifier.of(changed, options).schema();
    // Whoever wanted every column also gets those that a format has found since.
    boolean all = schema.names().equals(formulas.schema().names());
    return new ReaderFactory(options, formats, changed, revised, all ? null : schema.names());
  }

  public PartReader open(FilePart part) throws IOException {
    return FileErrors.naming(
        part.file(),
        () -> {
          RowCheck check = check();
          boolean asRead = filter.passesAll() && neededSlots.equals(wantedSlots);
          RowWork work =
              asRead ? null : new RowWork(part.file(), formulas, filter, wantedSlots, neededSlots);
          FileCheck unchanged = fileCheck(part.file());
          unchanged.require();
          return new PartReader(part, openNeeded(part), work, check, unchanged);
        });
  }

  /** Refuses a file that is not as it was listed. Opening it does that too. */
  public void requireAsListed(InputFile file) throws IOException {
    fileCheck(file).require();
  }

  private FileCheck fileCheck(InputFile file) {
    return new FileCheck(file, formats.isInTable(file), options);
  }

  private RowReader openNeeded(FilePart part) throws IOException {
    FileOpener opener = new FileOpener(part, format(part.file()), group(part.file()), filter);
    return opener.open(needed, formats.tableColumns(part.file()));
  }

  private @Nullable RowCheck check() {
    Optional<String> name = options.notes().get(CHECK);
    if (name.isEmpty()) {
      return null;
    }
    try {
      Class<?> type = options.configuration().getClassByName(name.get());
      RowCheck check = type.asSubclass(RowCheck.class).getConstructor().newInstance();
      check.prepare(schema, options.notes().getList(CHECK_ARGUMENTS));
      return check;
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Cannot make the row check " + name.get(), e);
    }
  }

  public byte[] encode() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutput out = new DataOutputStream(bytes);
    FormatGroup.writeOptions(options, out);
    formats.write(out);
    out.writeInt(groups.size());
    for (FormatGroup group : groups) {
      group.write(out);
    }
    WritableUtils.writeStringArray(out, schema.names().toArray(String[]::new));
    return bytes.toByteArray();
  }

  public static ReaderFactory read(DataInput in, Configuration conf) throws IOException {
    ReadOptions options = FormatGroup.readOptions(in, conf);
    FormatChooser formats = FormatChooser.read(in, options);
    List<FormatGroup> groups = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      groups.add(FormatGroup.read(in, conf));
    }
    return new ReaderFactory(
        options,
        formats,
        groups,
        Unifier.of(groups, options).schema(),
        List.of(WritableUtils.readStringArray(in)));
  }
}
