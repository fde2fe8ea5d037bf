package dev.inlay.input.internal.columns;

import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.input.internal.header.FirstHeader;
import dev.inlay.input.internal.header.HeaderMatch;
import dev.inlay.input.internal.infer.TypeOrigin;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.internal.value.ColumnNotes;
import dev.inlay.internal.value.Conversions;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The columns to read from a file, and what the caller sees in place of each.
 *
 * @param all the file's columns
 * @param stored the chosen ones, as the file has them
 * @param exposed the same in the same order, with any declared names and types
 */
public record ColumnChoice(Schema all, Schema stored, Schema exposed) {
  public static ColumnChoice all(Schema schema) {
    return new ColumnChoice(schema, schema, schema);
  }

  /** Applies the options that choose and declare columns to the schema that a file states. */
  public static ColumnChoice of(String file, Schema stated, ReadOptions options)
      throws DataException {
    Schema seen = SentinelReader.areGiven(options) ? SentinelReader.nullable(stated) : stated;
    ColumnChoice choice = all(atFields(file, seen, options.get(SharedOptions.FIELDS)));
    List<String> wanted = options.get(SharedOptions.COLUMNS);
    Optional<Schema> declared = options.find(SharedOptions.SCHEMA);
    if (declared.isPresent()) {
      choice = choice.declare(file, declared.get(), options);
    }
    boolean unites = options.get(SharedOptions.UNION_COLUMNS);
    Schema own = choice.exposed;
    Schema types = options.get(SharedOptions.TYPES);
    try {
      choice = choice.retype(TypeOrigin.inheritedByStated(own, options), stated);
      choice = choice.retype(unites ? types.select(among(types.names(), own)) : types, stated);
      if (!wanted.isEmpty()) {
        List<String> names = unites ? among(wanted, own) : wanted;
        choice = choice.at(choice.exposed.positions(names), choice.exposed.select(names));
      }
    } catch (UsageException e) {
      throw new UsageException(file + ": " + e.getMessage(), e);
    }
    choice.requireConvertible(file);
    return new ColumnChoice(stated, choice.stored, choice.exposed);
  }

  /** The options for all files, given that this is the first. */
  public static ReadOptions withFirstHeader(String file, Schema stated, ReadOptions options)
      throws DataException {
    Optional<Schema> declared = options.find(SharedOptions.SCHEMA);
    if (declared.isEmpty() || options.get(SharedOptions.UNION_COLUMNS)) {
      return options;
    }
    ColumnChoice choice =
        all(atFields(file, stated, options.get(SharedOptions.FIELDS)))
            .declare(file, declared.get(), options);
    return new FirstHeader(file, choice.stored.names()).noteIn(options);
  }

  private static List<String> among(List<String> names, Schema schema) {
    return names.stream().filter(name -> schema.find(name) >= 0).toList();
  }

  private static Schema atFields(String file, Schema stated, List<Integer> fields) {
    for (int field : fields) {
      if (field >= stated.size()) {
        throw new UsageException(
            "%s has %d columns, so InputBuilder.fields(), which counts from 0, cannot take %d."
                .formatted(file, stated.size(), field));
      }
    }
    return fields.isEmpty() ? stated : Schema.of(fields.stream().map(stated::column).toList());
  }

  private ColumnChoice declare(String file, Schema declared, ReadOptions options)
      throws DataException {
    int[] positions =
        new HeaderMatch(file, stored.names(), "")
            .findDeclared(declared, options, /* inOrder= */ false);
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < positions.length; i++) {
      if (positions[i] >= 0) {
        columns.add(ColumnNotes.filledFrom(declared.column(i), stored.column(positions[i])));
      }
    }
    return at(
        Arrays.stream(positions).filter(position -> position >= 0).toArray(), Schema.of(columns));
  }

  private ColumnChoice retype(Schema types, Schema stated) {
    List<Column> columns = new ArrayList<>(exposed.columns());
    for (Column declared : types.columns()) {
      boolean leftOut = exposed.find(declared.name()) < 0 && stated.find(declared.name()) >= 0;
      if (!leftOut) {
        int position = exposed.position(declared.name());
        Column column = columns.get(position);
        columns.set(position, ColumnNotes.filledFrom(declared.withName(column.name()), column));
      }
    }
    return new ColumnChoice(all, stored, Schema.of(columns));
  }

  /** Only the columns of a plan, to be seen as the plan has them. */
  public ColumnChoice narrowTo(Schema planned, String file) throws DataException {
    for (String name : planned.names()) {
      if (exposed.find(name) < 0) {
        throw new DataException(file + " has no column \"" + name + "\".");
      }
    }
    ColumnChoice narrowed = at(exposed.positions(planned.names()), planned);
    narrowed.requireConvertible(file);
    return narrowed;
  }

  private ColumnChoice at(int[] positions, Schema seenAs) {
    return new ColumnChoice(
        all, Schema.of(Arrays.stream(positions).mapToObj(stored::column).toList()), seenAs);
  }

  private void requireConvertible(String file) throws DataException {
    for (int i = 0; i < stored.size(); i++) {
      Column column = stored.column(i);
      if (Conversions.between(column.type(), exposed.column(i).type()) == null) {
        throw new DataException(
            "%s: column \"%s\" is %s, which cannot be read as %s."
                .formatted(file, column.name(), column.type(), exposed.column(i).type()));
      }
    }
  }

  /** Whether the format cannot fill the caller's tuple itself. */
  public boolean needsConversion() {
    return IntStream.range(0, stored.size())
        .anyMatch(
            i ->
                !stored.column(i).type().equals(exposed.column(i).type())
                    || (stored.column(i).nullable() && !exposed.column(i).nullable()));
  }

  /** Whether bounds on these exposed columns mean the same for the stored ones of those names. */
  public boolean keepsOrderOf(List<String> columns) {
    for (String name : columns) {
      int position = exposed.position(name);
      Type from = stored.column(position).type();
      Type to = exposed.column(position).type();
      boolean sameOrder = from.equals(to) || (from.kind().isInteger() && to.kind().isInteger());
      if (!sameOrder || !stored.column(position).name().equals(name)) {
        return false;
      }
    }
    return true;
  }
}
