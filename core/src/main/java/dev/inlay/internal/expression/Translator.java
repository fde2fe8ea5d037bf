package dev.inlay.internal.expression;

import dev.inlay.error.UsageException;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Type;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.jexl3.parser.ASTAddNode;
import org.apache.commons.jexl3.parser.ASTAndNode;
import org.apache.commons.jexl3.parser.ASTArrayAccess;
import org.apache.commons.jexl3.parser.ASTArrayLiteral;
import org.apache.commons.jexl3.parser.ASTDivNode;
import org.apache.commons.jexl3.parser.ASTEQNode;
import org.apache.commons.jexl3.parser.ASTERNode;
import org.apache.commons.jexl3.parser.ASTFalseNode;
import org.apache.commons.jexl3.parser.ASTFunctionNode;
import org.apache.commons.jexl3.parser.ASTGENode;
import org.apache.commons.jexl3.parser.ASTGTNode;
import org.apache.commons.jexl3.parser.ASTIdentifier;
import org.apache.commons.jexl3.parser.ASTIdentifierAccess;
import org.apache.commons.jexl3.parser.ASTLENode;
import org.apache.commons.jexl3.parser.ASTLTNode;
import org.apache.commons.jexl3.parser.ASTMethodNode;
import org.apache.commons.jexl3.parser.ASTModNode;
import org.apache.commons.jexl3.parser.ASTMulNode;
import org.apache.commons.jexl3.parser.ASTNENode;
import org.apache.commons.jexl3.parser.ASTNRNode;
import org.apache.commons.jexl3.parser.ASTNotNode;
import org.apache.commons.jexl3.parser.ASTNullLiteral;
import org.apache.commons.jexl3.parser.ASTNullpNode;
import org.apache.commons.jexl3.parser.ASTNumberLiteral;
import org.apache.commons.jexl3.parser.ASTOrNode;
import org.apache.commons.jexl3.parser.ASTReference;
import org.apache.commons.jexl3.parser.ASTReferenceExpression;
import org.apache.commons.jexl3.parser.ASTStringLiteral;
import org.apache.commons.jexl3.parser.ASTSubNode;
import org.apache.commons.jexl3.parser.ASTTernaryNode;
import org.apache.commons.jexl3.parser.ASTTrueNode;
import org.apache.commons.jexl3.parser.ASTUnaryMinusNode;
import org.apache.commons.jexl3.parser.JexlNode;

/**
 * Turns JEXL's syntax tree into terms. JEXL's interpreter never runs, so an expression can do only
 * what is listed here: it has no way to a Java class or method, a variable or a loop.
 */
final class Translator {
  private static final Map<Class<?>, BinaryOperator<Term>> OPERATORS =
      Map.of(
          ASTAddNode.class, Arithmetic::add,
          ASTSubNode.class, Arithmetic::subtract,
          ASTMulNode.class, Arithmetic::multiply,
          ASTDivNode.class, Arithmetic::divide,
          ASTModNode.class, Arithmetic::remainder,
          ASTNullpNode.class, Logic::coalesce,
          ASTLTNode.class, (left, right) -> Logic.compare(left, right, order -> order < 0),
          ASTLENode.class, (left, right) -> Logic.compare(left, right, order -> order <= 0),
          ASTGTNode.class, (left, right) -> Logic.compare(left, right, order -> order > 0),
          ASTGENode.class, (left, right) -> Logic.compare(left, right, order -> order >= 0));

  private final Schema schema;
  private final BitSet read = new BitSet();

  Translator(Schema schema) {
    this.schema = schema;
  }

  /** The columns that the terms so far read. */
  List<String> columnsRead() {
    return read.stream().mapToObj(position -> schema.column(position).name()).toList();
  }

  Term translate(JexlNode node) {
    int count = node.jjtGetNumChildren();
    BinaryOperator<Term> operator = OPERATORS.get(node.getClass());
    if (operator != null) {
      return children(node).stream().reduce(operator).orElseThrow();
    } else if (count == 1
        && (node instanceof ASTReferenceExpression || node instanceof ASTReference)) {
      return child(node, 0);
    } else if (node instanceof ASTReference) {
      if (IntStream.range(1, count).anyMatch(i -> node.jjtGetChild(i) instanceof ASTMethodNode)) {
        throw new UsageException(Syntax.WHAT_IS_ALLOWED);
      }
      Term term = child(node, 0);
      for (int i = 1; i < count; i++) {
        term = access(term, node.jjtGetChild(i));
      }
      return term;
    } else if (node instanceof ASTIdentifier column && column.getNamespace() == null) {
      return column(column.getName());
    } else if (node instanceof ASTAndNode) {
      return Logic.all(children(node));
    } else if (node instanceof ASTOrNode) {
      return Logic.any(children(node));
    } else if (node instanceof ASTNotNode) {
      return Logic.not(child(node, 0));
    } else if (node instanceof ASTUnaryMinusNode) {
      return Arithmetic.negate(child(node, 0));
    } else if (node instanceof ASTTernaryNode && count == 3) {
      return Logic.choose(child(node, 0), child(node, 1), child(node, 2));
    } else if (node instanceof ASTEQNode || node instanceof ASTNENode) {
      Term equal = equal(node.jjtGetChild(0), node.jjtGetChild(1));
      return node instanceof ASTEQNode ? equal : Logic.not(equal);
    } else if (node instanceof ASTERNode || node instanceof ASTNRNode) {
      Term among = among(node.jjtGetChild(0), node.jjtGetChild(1));
      return node instanceof ASTERNode ? among : Logic.not(among);
    } else if (node instanceof ASTFunctionNode
        && node.jjtGetChild(0) instanceof ASTIdentifier function
        && function.getNamespace() == null) {
      return call(function.getName(), children(node.jjtGetChild(1)));
    }
    return literal(node);
  }

  private Term column(String name) {
    int position = schema.position(name);
    read.set(position);
    return Term.column(schema.column(position), position);
  }

  private Term access(Term whole, JexlNode step) {
    if (step instanceof ASTArrayAccess) {
      return children(step).stream().reduce(whole, Parts::at);
    }
    if (step.getClass() == ASTIdentifierAccess.class) {
      return Parts.at(whole, Term.constant(Type.STRING, ((ASTIdentifierAccess) step).getName()));
    }
    throw new UsageException(Syntax.WHAT_IS_ALLOWED);
  }

  private Term child(JexlNode node, int position) {
    return translate(node.jjtGetChild(position));
  }

  private List<Term> children(JexlNode node) {
    return IntStream.range(0, node.jjtGetNumChildren()).mapToObj(at -> child(node, at)).toList();
  }

  private Term equal(JexlNode left, JexlNode right) {
    if (left instanceof ASTNullLiteral || right instanceof ASTNullLiteral) {
      return Logic.isNull(translate(left instanceof ASTNullLiteral ? right : left));
    }
    return Logic.compare(translate(left), translate(right), order -> order == 0);
  }

  private Term among(JexlNode value, JexlNode list) {
    if (!(list instanceof ASTArrayLiteral)) {
      throw new UsageException("=~ and !~ take a list, as in band =~ ['g', 'r'].");
    }
    Term sought = translate(value);
    return Logic.any(
        IntStream.range(0, list.jjtGetNumChildren())
            .mapToObj(list::jjtGetChild)
            .map(
                each ->
                    each instanceof ASTNullLiteral
                        ? Logic.isNull(sought)
                        : Logic.compare(sought, translate(each), order -> order == 0))
            .toList());
  }

  private Term call(String function, List<Term> arguments) {
    if (!function.equals("col")) {
      return Functions.call(function, arguments);
    }
    String name = arguments.size() == 1 ? arguments.get(0).quoted() : null;
    if (name == null) {
      throw new UsageException("col takes a column's name in quotes, as in col('air temp').");
    }
    return column(name);
  }

  private static Term literal(JexlNode node) {
    if (node instanceof ASTStringLiteral text) {
      return Term.constant(Type.STRING, text.getLiteral());
    } else if (node instanceof ASTNumberLiteral number) {
      return number(number.getLiteral());
    } else if (node instanceof ASTTrueNode || node instanceof ASTFalseNode) {
      return Term.constant(Type.BOOLEAN, node instanceof ASTTrueNode);
    } else if (node instanceof ASTNullLiteral) {
      return Term.constant(Type.NULL, null);
    }
    throw new UsageException(Syntax.WHAT_IS_ALLOWED);
  }

  private static Term number(Number value) {
    if (value instanceof Integer || value instanceof Long) {
      return Term.constant(Type.LONG, value);
    }
    if (value instanceof Double || value instanceof Float) {
      return Term.constant(Type.DOUBLE, value);
    }
    BigDecimal exact = new BigDecimal(value.toString());
    int wholeDigits = Math.max(1, exact.precision() - exact.scale());
    return Term.constant(
        Type.decimal(wholeDigits + Math.max(0, exact.scale()), Math.max(0, exact.scale())), exact);
  }

  /** The names that a tree takes for columns, whether or not there are such. */
  static void collectNames(JexlNode node, Set<String> names) {
    if (node instanceof ASTIdentifier column) {
      names.add(column.getName());
      return;
    }
    boolean isCall = node instanceof ASTFunctionNode;
    if (isCall
        && node.jjtGetChild(0) instanceof ASTIdentifier function
        && function.getName().equals("col")
        && node.jjtGetChild(1).jjtGetNumChildren() == 1
        && node.jjtGetChild(1).jjtGetChild(0) instanceof ASTStringLiteral name) {
      names.add(name.getLiteral());
    }
    for (int i = isCall ? 1 : 0; i < node.jjtGetNumChildren(); i++) {
      collectNames(node.jjtGetChild(i), names);
    }
  }

  static int countConjuncts(String text) {
    return conjuncts(Syntax.parse(text)).size();
  }

  Term translateConjunct(String text, int position) {
    return translate(conjuncts(Syntax.parse(text)).get(position));
  }

  private static List<JexlNode> conjuncts(JexlNode node) {
    return node instanceof ASTAndNode || node instanceof ASTReferenceExpression
        ? IntStream.range(0, node.jjtGetNumChildren())
            .mapToObj(at -> conjuncts(node.jjtGetChild(at)))
            .flatMap(List::stream)
            .toList()
        : List.of(node);
  }
}
