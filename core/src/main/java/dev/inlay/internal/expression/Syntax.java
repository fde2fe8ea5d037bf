package dev.inlay.internal.expression;

import dev.inlay.error.UsageException;
import java.util.regex.Pattern;
import org.apache.commons.jexl3.JexlException;
import org.apache.commons.jexl3.JexlFeatures;
import org.apache.commons.jexl3.JexlInfo;
import org.apache.commons.jexl3.parser.JexlNode;
import org.apache.commons.jexl3.parser.Parser;

/** Reads an expression with JEXL's parser. */
final class Syntax {
  static final String WHAT_IS_ALLOWED =
      "An expression has only columns, constants, operators and Inlay's functions. Write col('name') for a column whose name is not a plain word.";

  private static final int LONGEST = 4000;
  private static final int DEEPEST = 200;

  /** JEXL tries several readings of what is inside these, so each level multiplies its time. */
  private static final int DEEPEST_BRACKETS = 5;

  /** Without namespaceIdentifier, the end of {@code a ? b : f(c)} is a call in the namespace b. */
  private static final JexlFeatures FEATURES =
      JexlFeatures.createNone()
          .structuredLiteral(true)
          .methodCall(true)
          .arrayReferenceExpr(true)
          .comparatorNames(true)
          .namespaceIdentifier(true);

  private static final Pattern QUOTED =
      Pattern.compile("'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"");

  private Syntax() {}

  static JexlNode parse(String text) {
    if (text.length() > LONGEST) {
      throw new UsageException("An expression may have at most " + LONGEST + " characters.");
    }
    String code = QUOTED.matcher(text).replaceAll("''");
    checkBrackets(code);
    // JEXL would take the rest of the line for a comment, and x // 2 for x.
    if (code.contains("//")) {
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

  private static void checkBrackets(String code) {
    int depth = 0;
    for (int i = 0; i < code.length(); i++) {
      char next = code.charAt(i);
      if (next == ']' || next == '}') {
        depth--;
      } else if ((next == '[' || next == '{') && ++depth > DEEPEST_BRACKETS) {
        throw new UsageException(
            "Square and curly brackets may nest at most " + DEEPEST_BRACKETS + " deep.");
      }
    }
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
