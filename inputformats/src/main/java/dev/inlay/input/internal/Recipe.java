package dev.inlay.input.internal;

import dev.inlay.error.DataException;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.Format;
import dev.inlay.input.spi.InferringFormat;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.RowReader;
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
final class Recipe {
  /** The note that names a {@link RowCheck}. */
  static final String CHECK = "row-check";

  static final String CHECK_ARGUMENTS = "row-check-arguments";

  private final ReadOptions options;
  private final FormatChooser formats;
  private final List<Source> sources;

  /** Every column that the sources share. */
  private final Schema unified;

  /** The columns that the caller gets. */
  private final Schema schema;

  /** Those, followed by any others that the key range needs. */
  private final Schema needed;

  private final @Nullable RangeOption range;

  Recipe(
      ReadOptions options,
      FormatChooser formats,
      List<Source> sources,
      Schema unified,
      List<String> columns) {
    this.options = options;
    this.formats = formats;
    this.sources = sources;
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
    return source(file).options();
  }

  Schema schema() {
    return schema;
  }

  List<Source> sources() {
    return sources;
  }

  Format format(InputFile file) {
    return formats.of(file);
  }

  Source source(InputFile file) {
    String format = format(file).getClass().getName();
    for (Source source : sources) {
      if (source.format().equals(format)) {
        return source;
      }
    }
    throw new IllegalStateException(file + " is in a format that was not planned for: " + format);
  }

  Recipe select(List<String> columns) {
    return new Recipe(options, formats, sources, unified, columns);
  }

  Recipe withOptions(UnaryOperator<ReadOptions> change) {
    List<Source> changed =
        sources.stream().map(source -> source.withOptions(change.apply(source.options()))).toList();
    return new Recipe(change.apply(options), formats, changed, unified, schema.names());
  }

  Recipe withSources(List<Source> changed) throws DataException {
    return new Recipe(options, formats, changed, Unifier.of(changed).schema(), schema.names());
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
          return new PartReader(part, rows, new RangeFilter(range, needed), wider, check);
        });
  }

  private RowReader openNeeded(FilePart part) throws IOException {
    Format format = format(part.file());
    Source source = source(part.file());
    ColumnChoice choice;
    if (format instanceof InferringFormat) {
      if (source.columns().equals(needed)) {
        return format.open(part, needed, source.options());
      }
      choice = ColumnChoice.all(source.columns());
    } else {
      Schema stated = source.stated();
      choice =
          ColumnChoice.of(
              part.file().toString(),
              stated != null ? stated : format.schema(part.file(), source.options()),
              source.options());
    }
    choice = choice.narrowTo(needed, part.file().toString());
    boolean mayPrune = range == null || choice.keepsOrderOf(range.columns());
    ReadOptions given = mayPrune ? source.options() : RangeOption.remove(source.options());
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
    Source.writeOptions(options, out);
    WritableUtils.writeStringArray(
        out, formats.datasets().stream().map(Path::toString).sorted().toArray(String[]::new));
    out.writeInt(sources.size());
    for (Source source : sources) {
      source.write(out);
    }
    WritableUtils.writeStringArray(out, schema.names().toArray(String[]::new));
    return bytes.toByteArray();
  }

  static Recipe read(DataInput in, Configuration conf) throws IOException {
    ReadOptions options = Source.readOptions(in, conf);
    List<Path> datasets = Arrays.stream(WritableUtils.readStringArray(in)).map(Path::new).toList();
    List<Source> sources = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      sources.add(Source.read(in, conf));
    }
    return new Recipe(
        options,
        new FormatChooser(options, datasets),
        sources,
        Unifier.of(sources).schema(),
        List.of(WritableUtils.readStringArray(in)));
  }
}
