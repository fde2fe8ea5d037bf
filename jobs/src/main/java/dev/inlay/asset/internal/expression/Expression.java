package dev.inlay.asset.internal.expression;

import dev.inlay.dataset.RowFunction;
import dev.inlay.dataset.RowPredicate;
import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.util.regex.Pattern;
import org.apache.commons.jexl3.JexlException;
import org.apache.commons.jexl3.JexlFeatures;
import org.apache.commons.jexl3.JexlInfo;
import org.apache.commons.jexl3.parser.JexlNode;
import org.apache.commons.jexl3.parser.Parser;
import org.jspecify.annotations.Nullable;

/** A formula over a row's columns. It travels to the tasks as text, and each compiles its own. */
public final class Expression implements RowFunction, RowPredicate {
  static final String WHAT_IS_ALLOWED =
      "An expression has only columns, constants, operators and Inlay's functions. Write col('name') for a column whose name is not a plain word.";

  private static final long serialVersionUID = 1;
  private static final int LONGEST = 4000;
  private static final int DEEPEST = 200;

  /** Without namespaceIdentifier, the end of {@code a ? b : f(c)} is a call in the namespace b. */
  private static final JexlFeatures FEATURES =
      JexlFeatures.createNone()
          .structuredLiteral(true)
          .methodCall(true)
          .comparatorNames(true)
          .namespaceIdentifier(true);

  private static final Pattern QUOTED =
      Pattern.compile("'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"");

  private final String text;
  private final String place;
  private transient @Nullable Term compiled;

  /** Checks the syntax. A failure on a row will name the place. */
  public Expression(String text, String place) {
    this.place = place;
    this.text = text;
    parse();
  }

  /** Checks the columns and types, and gives the result's. */
  public Type typeOver(Schema schema) {
    return new Translator(schema).translate(parse()).type();
  }

  /** Checks that this is true or false for rows of a schema. */
  public void requireCondition(Schema schema) {
    Conversions.condition(new Translator(schema).translate(parse()));
  }

  @Override
  public @Nullable Object apply(Tuple row) throws DataException {
    try {
      return compiledFor(row).evaluate(row).get(0);
    } catch (RuntimeException e) {
      throw failed(row, e);
    }
  }

  @Override
  public boolean test(Tuple row) throws DataException {
    try {
      return compiledFor(row).isTrue(row);
    } catch (RuntimeException e) {
      throw failed(row, e);
    }
  }

  private DataException failed(Tuple row, RuntimeException cause) {
    return new DataException(
        "%s: %s fails on the row %.300s: %s".formatted(place, text, row, cause.getMessage()),
        cause);
  }

  private Term compiledFor(Tuple row) {
    if (compiled == null) {
      compiled = new Translator(row.schema()).translate(parse());
    }
    return compiled;
  }

  private JexlNode parse() {
    if (text.length() > LONGEST) {
      throw new UsageException("An expression may have at most " + LONGEST + " characters.");
    }
    // JEXL would take the rest of the line for a comment, and x // 2 for x.
    if (QUOTED.matcher(text).replaceAll("''").contains("//")) {
      throw new UsageException("An expression has no //. Write floor(a / b) for a whole quotient.");
    }
    JexlNode script;
    try {
      script = new Parser(";").parse(new JexlInfo("expression", 1, 1), FEATURES, text, null);
    } catch (JexlException e) {
      throw new UsageException(
          "\"%s\" cannot be read near character %d. A test looks like a == 1, a == null or a =~ [1, 2]. %s"
              .formatted(text, e.getInfo().getColumn(), WHAT_IS_ALLOWED),
          e);
    } catch (IllegalStateException templateWithoutEngine) {
      throw new UsageException(WHAT_IS_ALLOWED, templateWithoutEngine);
    } catch (StackOverflowError e) {
      throw tooDeep();
    }
    if (script.jjtGetNumChildren() != 1) {
      throw new UsageException("\"" + text + "\" is not one expression.");
    }
    checkDepth(script, 0);
    return script.jjtGetChild(0);
  }

  private static void checkDepth(JexlNode node, int depth) {
    if (depth > DEEPEST) {
      throw tooDeep();
    }
    for (int i = 0; i < node.jjtGetNumChildren(); i++) {
      checkDepth(node.jjtGetChild(i), depth + 1);
    }
  }

  private static UsageException tooDeep() {
    return new UsageException("An expression may nest at most " + DEEPEST + " deep.");
  }
}
