package dev.inlay.input.internal.rows;

import dev.inlay.error.DataException;
import dev.inlay.index.KeyRange;
import dev.inlay.input.DataPolicy;
import dev.inlay.input.internal.columns.ColumnChoice;
import dev.inlay.input.internal.columns.ConvertingReader;
import dev.inlay.input.internal.columns.FormatGroup;
import dev.inlay.input.internal.columns.Unifier;
import dev.inlay.input.internal.listing.FormatChooser;
import dev.inlay.input.internal.options.RangeOption;
import dev.inlay.input.internal.reader.FileErrors;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.Format;
import dev.inlay.input.spi.InferringFormat;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.RowReader;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.internal.codec.KeyEncoder;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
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

  /** Every column that the groups share. */
  private final Schema unified;

  /** The columns that the caller gets. */
  private final Schema schema;

  /** Those, followed by any others that the predicate needs. */
  private final Schema needed;

  private final RowFilter filter;

  public ReaderFactory(
      ReadOptions options,
      FormatChooser formats,
      List<FormatGroup> groups,
      Schema unified,
      List<String> columns) {
    this.options = options;
    this.formats = formats;
    this.groups = groups;
    this.unified = unified;
    schema = unified.select(columns);
    filter = new RowFilter(options, unified);
    Set<String> names = new LinkedHashSet<>(schema.names());
    names.addAll(filter.columns());
    needed = names.size() == schema.size() ? schema : unified.select(List.copyOf(names));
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
    KeyEncoder.requireOrdered(unified.select(columns));
    return withOptions(all -> RowFilter.withRange(all, columns, keys));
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
    Schema revised = Unifier.of(changed).schema();
    // Whoever wanted every column also gets those that a format has found since.
    boolean all = schema.names().equals(unified.names());
    return new ReaderFactory(options, formats, changed, revised, (all ? revised : schema).names());
  }

  public PartReader open(FilePart part) throws IOException {
    return FileErrors.naming(
        part.file(),
        () -> {
          RowCheck check = check();
          RowFilter.Test[] tests = filter.over(needed);
          Tuple wider = needed.size() == schema.size() ? null : new Tuple(needed);
          FileCheck unchanged = fileCheck(part.file());
          unchanged.require();
          BatchFilter inBatches = tests.length == 0 ? null : new BatchFilter(filter, tests, needed);
          return new PartReader(part, openNeeded(part), tests, inBatches, wider, check, unchanged);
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
    Format format = format(part.file());
    FormatGroup group = group(part.file());
    ColumnChoice choice;
    if (format instanceof InferringFormat) {
      if (group.columns().equals(needed)) {
        return format.open(part, needed, group.options());
      }
      choice = ColumnChoice.all(group.columns());
    } else {
      Schema stated = group.stated();
      choice =
          ColumnChoice.of(
              part.file().toString(),
              stated != null ? stated : format.schema(part.file(), group.options()),
              group.options());
    }
    choice = choice.narrowTo(needed, part.file().toString());
    List<RangeOption> ranges = filter.ranges();
    boolean mayPrune =
        ranges.isEmpty() || choice.keepsOrderOf(ranges.get(ranges.size() - 1).columns().names());
    ReadOptions given = mayPrune ? group.options() : RangeOption.remove(group.options());
    RowReader rows = format.open(part, choice.stored(), given);
    return choice.needsConversion() ? new ConvertingReader(rows, choice, given) : rows;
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
        Unifier.of(groups).schema(),
        List.of(WritableUtils.readStringArray(in)));
  }
}
