package dev.inlay.internal.expression;

import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A formula over a row's columns. It travels to the tasks as text, and each compiles its own.
 *
 * <pre>{@code
 * Expression bright = new Expression("mag < 6 and band == 'g'", "stars.yaml:7");
 * List<String> needed = bright.condition(schema).columns();
 * boolean keep = bright.condition(row.schema()).test(row);
 * }</pre>
 */
public final class Expression implements Serializable {
  private static final long serialVersionUID = 1;

  private final String text;
  private final String place;
  private transient @Nullable Compiled forFirstRow;

  /** Checks the syntax. A failure on a row will name the place. */
  public Expression(String text, String place) {
    this.place = place;
    this.text = text;
    Syntax.parse(text);
  }

  /** The names that it takes for columns, as it spells them. */
  public Set<String> names() {
    Set<String> names = new LinkedHashSet<>();
    Translator.collectNames(Syntax.parse(text), names);
    return names;
  }

  /** Checks the columns and types against a schema. */
  public Compiled compile(Schema schema) {
    return new Compiled(schema, -1);
  }

  /** As {@link #compile}, for an expression that has to be true or false. */
  public Compiled condition(Schema schema) {
    Compiled compiled = compile(schema);
    Operands.condition(compiled.term);
    return compiled;
  }

  /**
   * The parts of a condition that are joined by {@code and}, less any that need more than these
   * columns.
   */
  public List<Compiled> conjunctsOver(Schema schema) {
    List<Compiled> parts = new ArrayList<>();
    for (int part = 0; part < Translator.countConjuncts(text); part++) {
      try {
        Compiled compiled = new Compiled(schema, part);
        Operands.condition(compiled.term);
        parts.add(compiled);
      } catch (UsageException needsMore) {
        // The whole condition is checked against all the columns later.
      }
    }
    return parts;
  }

  /** {@link Compiled#apply}, for one thread whose rows all have the schema of its first. */
  public @Nullable Object apply(Tuple row) throws DataException {
    return compiledFor(row).apply(row);
  }

  /** {@link Compiled#test}, for one thread whose rows all have the schema of its first. */
  public boolean test(Tuple row) throws DataException {
    return compiledFor(row).test(row);
  }

  private Compiled compiledFor(Tuple row) {
    if (forFirstRow == null) {
      forFirstRow = compile(row.schema());
    }
    return forFirstRow;
  }

  @Override
  public String toString() {
    return text;
  }

  /** The expression over rows of one schema. It serves one thread at a time. */
  public final class Compiled {
    private final Term term;
    private final List<String> columns;

    /** Takes the position of one conjunct, or -1 for all of the expression. */
    private Compiled(Schema schema, int part) {
      Translator translator = new Translator(schema);
      term =
          part < 0
              ? translator.translate(Syntax.parse(text))
              : translator.translateConjunct(text, part);
      columns = translator.columnsRead();
    }

    /** The result's type. */
    public Type type() {
      return term.type();
    }

    /** The columns that it reads, in the schema's order and spelling. */
    public List<String> columns() {
      return columns;
    }

    /** The result, as {@link Tuple#get} gives it. */
    public @Nullable Object apply(Tuple row) throws DataException {
      return evaluate(row).get(0);
    }

    /** Where a condition may be true. */
    public Sieve sieve() {
      return term.sieve(true);
    }

    /** The result, as a tuple of one column that is good until the next call. */
    public Tuple evaluate(Tuple row) throws DataException {
      try {
        return term.evaluate(row);
      } catch (RuntimeException e) {
        throw failed(row, e);
      }
    }

    /** Whether a condition is true, so neither false nor null. */
    public boolean test(Tuple row) throws DataException {
      try {
        return term.isTrue(row);
      } catch (RuntimeException e) {
        throw failed(row, e);
      }
    }

    private DataException failed(Tuple row, RuntimeException cause) {
      return new DataException(
          "%s: %s fails on the row %.300s: %s".formatted(place, text, row, cause.getMessage()),
          cause);
    }
  }
}
