package dev.inlay.output.parquet.internal;

import dev.inlay.internal.batch.Batch;
import dev.inlay.internal.batch.ColumnVector;
import dev.inlay.internal.batch.Slices;
import dev.inlay.internal.value.ColumnNotes;
import dev.inlay.output.internal.AstropyYaml;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * What a file's footer says of its columns: to Inlay, Arrow, astropy and the Virtual Observatory.
 */
final class FooterNotes {
  /** Tells Inlay's reader that a chunk with bounds may hold NaN. */
  private static final String BOUNDS_SKIP_NAN = "inlay.bounds-skip-nan";

  private final ParquetSettings settings;
  private final Schema schema;
  private final Map<String, String> usual;
  private final int[] shaped;
  private final Tuple scratch;

  /**
   * The columns with a value in the open file that is not of their shape. Arrow could not read it.
   */
  private final BitSet misshapen = new BitSet();

  /** The columns of text, if there are notes for astropy, which cannot measure one with a null. */
  private final int[] texts;

  private final int[] longestText;
  private final BitSet textHasNull = new BitSet();

  FooterNotes(ParquetSettings settings) {
    this.settings = settings;
    schema = settings.fileSchema();
    texts =
        IntStream.range(0, hasNotes(schema) ? schema.size() : 0)
            .filter(
                at ->
                    schema.column(at).nullable()
                        && (schema.column(at).type().kind().isText()
                            || schema.column(at).type().kind() == Kind.BYTES))
            .toArray();
    longestText = new int[schema.size()];
    usual = notes(schema, Map.of());
    shaped =
        IntStream.range(0, schema.size())
            .filter(at -> !schema.column(at).shape().isEmpty())
            .toArray();
    scratch = new Tuple(shaped.length == 0 ? Schema.of() : schema);
  }

  /** No file's notes are longer. */
  Map<String, String> longest() {
    return texts.length == 0
        ? usual
        : notes(schema, lengths(IntStream.of(texts), at -> Integer.MAX_VALUE));
  }

  /** Looks at the rows {@code order[from..to)}, given where the file's columns are in the batch. */
  void observe(Batch rows, int[] positions, int[] order, int from, int to) {
    for (int column : texts) {
      ColumnVector values = rows.columns()[positions[column]];
      for (int at = from; at < to; at++) {
        longestText[column] =
            Math.max(longestText[column], Slices.length(values.values()[order[at]]));
        if (values.isNull(order[at])) {
          textHasNull.set(column);
        }
      }
    }
    for (int column : shaped) {
      for (int at = from; at < to && !misshapen.get(column); at++) {
        rows.columns()[positions[column]].get(order[at], scratch, column);
        misshapen.set(
            column, !ColumnNotes.hasShape(scratch, column, schema.column(column).shape()));
      }
    }
  }

  Map<String, String> endFile() {
    // astropy shows a null as the word None.
    Map<String, String> lengths =
        lengths(textHasNull.stream(), at -> Math.max(longestText[at], "None".length()));
    textHasNull.clear();
    Arrays.fill(longestText, 0);
    if (misshapen.isEmpty() && lengths.isEmpty()) {
      return usual;
    }
    List<Column> columns = new ArrayList<>(schema.columns());
    misshapen.stream().forEach(at -> columns.set(at, columns.get(at).withShape(List.of())));
    misshapen.clear();
    return notes(Schema.of(columns), lengths);
  }

  private Map<String, String> lengths(IntStream columns, IntUnaryOperator length) {
    Map<String, String> lengths = new LinkedHashMap<>();
    columns.forEach(
        at ->
            lengths.put(
                "table::len::" + schema.column(at).name(), String.valueOf(length.applyAsInt(at))));
    return lengths;
  }

  private static boolean hasNotes(Schema columns) {
    return columns.columns().stream()
        .anyMatch(column -> !column.equals(ColumnNotes.without(column)));
  }

  private Map<String, String> notes(Schema columns, Map<String, String> textLengths) {
    Map<String, String> notes = new LinkedHashMap<>();
    Schema plain = ColumnNotes.readableByAllReleases(columns);
    notes.put(ParquetRowWriter.SCHEMA_KEY, plain.toString());
    if (!plain.equals(columns)) {
      notes.put(ColumnNotes.FOOTER_KEY, columns.toString());
    }
    if (settings.steering().boundsSkipNan()) {
      notes.put(BOUNDS_SKIP_NAN, "true");
    }
    Map<String, String> forAstronomers = new LinkedHashMap<>();
    if (hasNotes(columns)) {
      forAstronomers.putAll(textLengths);
      forAstronomers.put(VoParquet.VERSION, "1.0");
      forAstronomers.put(VoParquet.CONTENT, VoParquet.of(columns));
      forAstronomers.put("table_meta_yaml", String.join("\n", AstropyYaml.columns(columns)));
    }
    notes.putAll(forAstronomers);
    String kept = settings.arrowSchema();
    if (kept != null) {
      notes.put(ArrowSchema.KEY, kept);
      notes.put(ArrowTypes.MARK, "kept");
    } else if (ParquetTypes.hasDuration(columns.columns())
        || columns.columns().stream().anyMatch(ArrowSchema::hasFixedSize)) {
      // Where there is an Arrow schema, pyarrow shows its notes and not the footer's.
      notes.put(ArrowSchema.KEY, ArrowSchema.of(columns, forAstronomers));
    }
    return notes;
  }
}
