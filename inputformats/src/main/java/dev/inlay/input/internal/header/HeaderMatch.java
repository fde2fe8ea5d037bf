package dev.inlay.input.internal.header;

import dev.inlay.error.DataException;
import dev.inlay.input.internal.cells.Excerpt;
import dev.inlay.input.internal.infer.TypeOrigin;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Type;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Finds wanted columns among the names that one file has, in any format. Only an input's first file
 * can be renamed by position. The others are matched to it by name.
 *
 * @param advice a sentence on what else may hide a column in this format, or empty
 */
public record HeaderMatch(String file, List<String> header, String advice) {
  private static final String TO_UNITE =
      " InputBuilder.unionColumns() reads files whose columns differ.";
  private static final String TO_EVOLVE = " WriteOptions.withEvolve() lets columns come and go.";

  /**
   * The position of each declared column; or -1 for one that is not read, and that a file after the
   * first lacks.
   *
   * @param inOrder whether the user has put the file's columns in the schema's order
   */
  public int[] findDeclared(Schema declared, ReadOptions options, boolean inOrder)
      throws DataException {
    List<String> read = options.get(SharedOptions.COLUMNS);
    if (options.get(SharedOptions.UNION_COLUMNS) && !inOrder) {
      return find(declared.names(), "the schema", i -> false, read.isEmpty(), "");
    }
    String remedy = TypeOrigin.inherits(options) ? TO_EVOLVE : TO_UNITE;
    Optional<FirstHeader> first = FirstHeader.from(options);
    if (first.isPresent()) {
      BitSet needed = new BitSet();
      read.stream().mapToInt(declared::find).filter(at -> at >= 0).forEach(needed::set);
      boolean renamed = !first.get().names().equals(declared.names());
      return find(
          first.get().names(),
          renamed ? first.get().file() : "the schema",
          i -> read.isEmpty() || needed.get(i),
          read.isEmpty(),
          remedy);
    }
    return !options.get(SharedOptions.SCHEMA_BY_NAME)
            && (inOrder || differsOnlyInNames(declared.names()))
        ? IntStream.range(0, declared.size()).toArray()
        : find(declared.names(), "the schema", i -> true, read.isEmpty(), remedy);
  }

  /** Whether the header may be taken by position. A name elsewhere shows that the order differs. */
  private boolean differsOnlyInNames(List<String> wanted) {
    int[] positions = positions(wanted);
    return wanted.size() == header.size()
        && IntStream.range(0, positions.length)
            .allMatch(i -> positions[i] < 0 || positions[i] == i);
  }

  /**
   * The position of each name; or -1 where the options let a file lack it.
   *
   * @param origin where the wanted names come from, for messages
   * @param exhaustive whether a further column in the file is an error
   */
  public int[] find(List<String> wanted, String origin, boolean exhaustive, ReadOptions options)
      throws DataException {
    return options.get(SharedOptions.UNION_COLUMNS)
        ? find(wanted, "the schema", i -> false, exhaustive, "")
        : find(
            wanted,
            origin,
            i -> true,
            exhaustive,
            TypeOrigin.inherits(options) ? TO_EVOLVE : TO_UNITE);
  }

  private int[] find(
      List<String> wanted, String origin, IntPredicate needed, boolean exhaustive, String remedy)
      throws DataException {
    int[] positions = positions(wanted);
    BitSet taken = new BitSet();
    int missing = -1;
    for (int i = 0; i < positions.length; i++) {
      if (positions[i] >= 0 && !taken.get(positions[i])) {
        taken.set(positions[i]);
      } else if (missing < 0 && needed.test(i)) {
        missing = i;
      } else {
        positions[i] = -1;
      }
    }
    int spare = taken.nextClearBit(0);
    if (missing >= 0) {
      boolean otherName = exhaustive && spare < header.size();
      throw new DataException(
          ("%s has no column \"%s\", which %s has%s. Its columns are %s. Choose those that all files"
                  + " share with InputBuilder.columns(), or read this one on its own with InputBuilder.schema().%s %s")
              .formatted(
                  file,
                  wanted.get(missing),
                  origin,
                  otherName ? ", but has " + Excerpt.of(header.get(spare)) : "",
                  Excerpt.of(String.join(", ", header)),
                  remedy,
                  advice)
              .strip());
    }
    if (exhaustive && spare < header.size()) {
      throw new DataException(
          "%s has a column \"%s\", which %s lacks. Choose the columns to read with InputBuilder.columns().%s"
              .formatted(file, header.get(spare), origin, remedy));
    }
    return positions;
  }

  /** The position of each name, or of the only one that differs in case; or -1. */
  private int[] positions(List<String> wanted) {
    Schema names = Schema.of(header.stream().map(name -> Column.of(name, Type.STRING)).toList());
    return wanted.stream().mapToInt(names::find).toArray();
  }
}
