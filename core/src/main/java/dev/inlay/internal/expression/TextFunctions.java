package dev.inlay.internal.expression;

import dev.inlay.error.UsageException;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Type;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Functions that cut and change text. Positions count code points. */
final class TextFunctions {
  /** A search may look at so many characters, and at so many more for each that the text has. */
  private static final long SEARCH_STEPS = 1_000_000;

  private static final long SEARCH_STEPS_A_CHARACTER = 1000;
  private static final long LONGEST_RESULT = 1 << 28;

  private TextFunctions() {}

  static Term length(Term term) {
    if (term.kind() == Kind.LIST || term.kind() == Kind.MAP) {
      return term.then(Type.LONG, (value, result) -> result.setLong(0, value.getList(0).size()));
    }
    return Operands.text(term)
        .then(
            Type.LONG,
            (value, result) -> result.setLong(0, value.getString(0).codePoints().count()));
  }

  static Term substring(Term text, Term from, Term to) {
    return Term.of(
        Type.STRING,
        List.of(Operands.text(text), Operands.whole(from), Operands.whole(to)),
        (values, result) -> {
          String whole = values[0].getString(0);
          int start = offset(whole, values[1].getLong(0));
          result.setString(
              0, whole.substring(start, Math.max(start, offset(whole, values[2].getLong(0)))));
        });
  }

  /** A negative position counts from the end, and one outside the text is its nearer end. */
  private static int offset(String text, long position) {
    int length = text.codePointCount(0, text.length());
    long fromStart = position < 0 ? position + length : position;
    return text.offsetByCodePoints(0, (int) Math.max(0, Math.min(length, fromStart)));
  }

  static Term replace(Term text, Term old, Term replacement) {
    return Term.of(
        Type.STRING,
        List.of(Operands.text(text), Operands.text(old), Operands.text(replacement)),
        (values, result) -> {
          String whole = values[0].getString(0);
          String sought = values[1].getString(0);
          if (sought.isEmpty()) {
            result.setString(0, whole);
            return;
          }
          String put = values[2].getString(0);
          if ((long) whole.length() / sought.length() * put.length() > LONGEST_RESULT) {
            throw new UsageException(
                "replace could make more than " + LONGEST_RESULT + " characters.");
          }
          result.setString(0, whole.replace(sought, put));
        });
  }

  /** Without a group, the first if the pattern has any, and else the whole match. */
  static Term extract(Term text, Term regex, @Nullable Term group) {
    Matcher matcher;
    try {
      matcher = Pattern.compile(Operands.quoted(regex, "a regular expression")).matcher("");
    } catch (PatternSyntaxException e) {
      throw new UsageException(
          "\"%s\" is not a regular expression: %s.".formatted(e.getPattern(), e.getDescription()),
          e);
    }
    Object given =
        group == null ? Long.valueOf(Math.min(1, matcher.groupCount())) : group.literal();
    if (!(given instanceof Number number)
        || number.longValue() < 0
        || number.longValue() > matcher.groupCount()) {
      throw new UsageException("The group is a number from 0 to " + matcher.groupCount() + ".");
    }
    return Operands.text(text)
        .then(
            Type.STRING,
            (value, result) -> {
              try {
                matcher.reset(new Rationed(value.getString(0)));
                result.set(0, matcher.find() ? matcher.group(number.intValue()) : null);
              } catch (StackOverflowError e) {
                throw tooSlow();
              }
            });
  }

  private static UsageException tooSlow() {
    return new UsageException(
        "The regular expression repeats or backtracks too much on this text.");
  }

  /** Text that ends a search which would take for ever. */
  private static final class Rationed implements CharSequence {
    private final String text;
    private long steps;

    Rationed(String text) {
      this.text = text;
      steps = SEARCH_STEPS + SEARCH_STEPS_A_CHARACTER * text.length();
    }

    @Override
    public char charAt(int index) {
      if (--steps < 0) {
        throw tooSlow();
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.substring(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
