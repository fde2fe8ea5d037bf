package dev.inlay.input.internal;

import dev.inlay.error.DataException;
import dev.inlay.input.internal.reader.FileErrors;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.Format;
import dev.inlay.input.spi.InferringFormat;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.RowReader;
import dev.inlay.internal.value.RangeFilter;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.WritableUtils;
import org.jspecify.annotations.Nullable;

/** How to read any file of an input: the plan without its list of files. Immutable. */
final class ReaderFactory {
  /** The note that names a {@link RowCheck}. */
  static final String CHECK = "row-check";

  static final String CHECK_ARGUMENTS = "row-check-arguments";

  private final ReadOptions options;
  private final FormatChooser formats;
  private final List<FormatGroup> groups;

  /** Every column that the sources share. */
  private final Schema unified;

  /** The columns that the caller gets. */
  private final Schema schema;

  /** Those, followed by any others that the key range needs. */
  private final Schema needed;

  private final @Nullable RangeOption range;

  ReaderFactory(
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
    range = RangeOption.read(options, unified).orElse(null);
    Set<String> names = new LinkedHashSet<>(schema.names());
    if (range != null) {
      names.addAll(range.columns().names());
    }
    needed = names.size() == schema.size() ? schema : unified.select(List.copyOf(names));
  }

  ReadOptions options() {
    return options;
  }

  ReadOptions options(InputFile file) {
    return group(file).options();
  }

  Schema schema() {
    return schema;
  }

  List<FormatGroup> groups() {
    return groups;
  }

  Format format(InputFile file) {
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

  ReaderFactory select(List<String> columns) {
    return new ReaderFactory(options, formats, groups, unified, columns);
  }

  ReaderFactory withOptions(UnaryOperator<ReadOptions> change) {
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

  PartReader open(FilePart part) throws IOException {
    return FileErrors.naming(
        part.file(),
        () -> {
          RowCheck check = check();
          RowReader rows = openNeeded(part);
          if (range == null) {
            return new PartReader(part, rows, null, null, check);
          }
          Tuple wider = needed.size() == schema.size() ? null : new Tuple(needed);
          return new PartReader(
              part,
              rows,
              new RangeFilter(range.columns().names(), range.keys(), needed),
              wider,
              check);
        });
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
    boolean mayPrune = range == null || choice.keepsOrderOf(range.columns());
    ReadOptions given = mayPrune ? group.options() : RangeOption.remove(group.options());
    RowReader rows = format.open(part, choice.stored(), given);
    return choice.needsConversion() ? new ConvertingReader(rows, choice) : rows;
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

  byte[] encode() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutput out = new DataOutputStream(bytes);
    FormatGroup.writeOptions(options, out);
    WritableUtils.writeStringArray(
        out, formats.datasets().stream().map(Path::toString).sorted().toArray(String[]::new));
    out.writeInt(groups.size());
    for (FormatGroup group : groups) {
      group.write(out);
    }
    WritableUtils.writeStringArray(out, schema.names().toArray(String[]::new));
    return bytes.toByteArray();
  }

  static ReaderFactory read(DataInput in, Configuration conf) throws IOException {
    ReadOptions options = FormatGroup.readOptions(in, conf);
    List<Path> datasets = Arrays.stream(WritableUtils.readStringArray(in)).map(Path::new).toList();
    List<FormatGroup> groups = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      groups.add(FormatGroup.read(in, conf));
    }
    return new ReaderFactory(
        options,
        new FormatChooser(options, datasets),
        groups,
        Unifier.of(groups).schema(),
        List.of(WritableUtils.readStringArray(in)));
  }
}
