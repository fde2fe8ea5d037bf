package dev.inlay.internal.expression;

import static java.util.Objects.requireNonNull;

import dev.inlay.error.UsageException;
import dev.inlay.internal.value.CommonType;
import dev.inlay.internal.value.Days;
import dev.inlay.internal.value.ValueText;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.function.BinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** All that an expression can call. */
final class Functions {
  private static final Map<String, UnaryOperator<Term>> UNARY = new TreeMap<>();
  private static final Map<String, BinaryOperator<Term>> BINARY = new TreeMap<>();
  private static final Map<String, Ternary> TERNARY = new TreeMap<>();

  private interface Ternary {
    Term apply(Term first, Term second, Term third);
  }

  /** No double has digits this far from the point. */
  private static final int MOST_PLACES = 400;

  static {
    UNARY.put("date", Functions::date);
    calendar("year", LocalDate::getYear);
    calendar("month", LocalDate::getMonthValue);
    calendar("day", LocalDate::getDayOfMonth);
    calendar("weekday", date -> date.getDayOfWeek().getValue());
    clock("hour", 3600, 24);
    clock("minute", 60, 60);
    clock("second", 1, 60);
    UNARY.put("epoch", Functions::epoch);

    UNARY.put("abs", Functions::abs);
    UNARY.put("round", term -> round(term, Term.constant(Type.LONG, 0)));
    BINARY.put("round", Functions::round);
    BINARY.put("pow", (base, exponent) -> Arithmetic.real(base, exponent, Math::pow));
    BINARY.put("atan2", (y, x) -> Arithmetic.real(y, x, Math::atan2));
    UNARY.put(
        "isnan",
        term ->
            Operands.real(term)
                .then(
                    Type.BOOLEAN,
                    (value, result) -> result.setBoolean(0, Double.isNaN(value.getDouble(0)))));
    real("degrees", Math::toDegrees);
    BINARY.put("bucket", Buckets::bucket);
    BINARY.put("truncate", Buckets::truncate);
    UNARY.put("descending", Buckets::descending);
    real("floor", Math::floor);
    real("ceil", Math::ceil);
    real("sqrt", Math::sqrt);
    real("exp", Math::exp);
    real("ln", Math::log);
    real("log10", Math::log10);
    real("sin", Math::sin);
    real("cos", Math::cos);
    real("radians", Math::toRadians);

    text("lower", text -> text.toLowerCase(Locale.ROOT));
    text("upper", text -> text.toUpperCase(Locale.ROOT));
    text("trim", String::strip);
    UNARY.put("length", TextFunctions::length);
    BINARY.put(
        "substring",
        (text, from) ->
            TextFunctions.substring(text, from, Term.constant(Type.LONG, Long.MAX_VALUE)));
    TERNARY.put("substring", TextFunctions::substring);
    TERNARY.put("replace", TextFunctions::replace);
    BINARY.put("extract", (text, regex) -> TextFunctions.extract(text, regex, null));
    TERNARY.put("extract", TextFunctions::extract);
    search("contains", String::contains);
    search("startsWith", String::startsWith);
    search("endsWith", String::endsWith);

    BINARY.put(
        "cast",
        (term, type) ->
            Casts.to(term, Type.parse(Operands.quoted(type, "a type such as 'decimal(9,2)'"))));
    BINARY.put("date", (text, pattern) -> Casts.byPattern(text, pattern, Type.DATE));
    for (Type type : List.of(Type.TIME, Type.TIMESTAMP, Type.TIMESTAMPTZ)) {
      UNARY.put(type.toString(), term -> Casts.to(term, type));
      BINARY.put(type.toString(), (text, pattern) -> Casts.byPattern(text, pattern, type));
    }
    UNARY.put("long", Functions::toLong);
    UNARY.put(
        "double",
        term -> term.kind().isText() ? Operands.parsing(term, Type.DOUBLE) : Operands.real(term));
    UNARY.put(
        "string",
        term ->
            term.then(Type.STRING, (value, result) -> result.setString(0, ValueText.of(value, 0))));
  }

  private Functions() {}

  static Term call(String name, List<Term> arguments) {
    List<Map<String, ?>> byCount = List.of(UNARY, BINARY, TERNARY);
    List<Integer> counts =
        IntStream.rangeClosed(1, byCount.size())
            .filter(count -> byCount.get(count - 1).containsKey(name))
            .boxed()
            .toList();
    if (counts.isEmpty()) {
      Set<String> names = new TreeSet<>();
      byCount.forEach(functions -> names.addAll(functions.keySet()));
      throw new UsageException(
          "There is no function \"%s\". The functions are: col, %s."
              .formatted(name, String.join(", ", names)));
    }
    if (!counts.contains(arguments.size())) {
      List<String> words =
          counts.stream().map(count -> List.of("one", "two", "three").get(count - 1)).toList();
      throw new UsageException(
          "%s takes %s argument%s%s."
              .formatted(
                  name,
                  words.get(0),
                  counts.get(0) == 1 ? "" : "s",
                  words.size() == 1 ? "" : " or " + words.get(1)));
    }
    Term first = arguments.get(0);
    return switch (arguments.size()) {
      case 1 -> requireNonNull(UNARY.get(name)).apply(first);
      case 2 -> requireNonNull(BINARY.get(name)).apply(first, arguments.get(1));
      default -> requireNonNull(TERNARY.get(name)).apply(first, arguments.get(1), arguments.get(2));
    };
  }

  private static void calendar(String name, ToIntFunction<LocalDate> field) {
    UNARY.put(
        name,
        term ->
            date(term)
                .then(
                    Type.LONG,
                    (day, result) ->
                        result.setLong(0, field.applyAsInt(LocalDate.ofEpochDay(day.getLong(0))))));
  }

  private static void clock(String name, long seconds, long cycle) {
    UNARY.put(
        name,
        term -> {
          Operands.require(
              Operands.isTimestamp(term.type()) || term.kind() == Kind.TIME,
              "a time or timestamp",
              term);
          long ticks = seconds * term.type().resolution().perSecond();
          return term.then(
              Type.LONG,
              (time, result) ->
                  result.setLong(0, Math.floorMod(Math.floorDiv(time.getLong(0), ticks), cycle)));
        });
  }

  private static void real(String name, DoubleUnaryOperator function) {
    UNARY.put(
        name,
        term ->
            Operands.real(term)
                .then(
                    Type.DOUBLE,
                    (value, result) ->
                        result.setDouble(0, function.applyAsDouble(value.getDouble(0)))));
  }

  private static void text(String name, UnaryOperator<String> function) {
    UNARY.put(
        name,
        term ->
            Operands.text(term)
                .then(
                    Type.STRING,
                    (value, result) -> result.setString(0, function.apply(value.getString(0)))));
  }

  private static void search(String name, BiPredicate<String, String> test) {
    BINARY.put(
        name,
        (text, part) ->
            Term.of(
                Type.BOOLEAN,
                Operands.text(text),
                Operands.text(part),
                (a, b, result) -> result.setBoolean(0, test.test(a.getString(0), b.getString(0)))));
  }

  private static Term date(Term term) {
    if (Operands.isTimestamp(term.type())) {
      long ticks = Days.ticks(term.type());
      return term.then(
          Type.DATE, (time, result) -> result.setLong(0, Math.floorDiv(time.getLong(0), ticks)));
    }
    return term.kind().isText()
        ? Operands.parsing(term, Type.DATE)
        : Operands.to(
            Type.DATE, Operands.require(term.kind() == Kind.DATE, "a date or timestamp", term));
  }

  private static Term epoch(Term term) {
    Operands.require(
        Operands.isTimestamp(term.type()) || term.kind() == Kind.DURATION,
        "a timestamp or duration",
        term);
    double ticks = (double) term.type().resolution().perSecond();
    return term.then(Type.DOUBLE, (time, result) -> result.setDouble(0, time.getLong(0) / ticks));
  }

  private static Term abs(Term term) {
    Operands.require(term.kind().isNumber(), "a number", term);
    Type type = Operands.common(term, term);
    Term number = Operands.to(type, term);
    if (type.kind() == Kind.DECIMAL) {
      return number.then(type, (value, result) -> result.set(0, Operands.exact(value).abs()));
    }
    return type.kind() == Kind.DOUBLE
        ? number.then(type, (value, result) -> result.setDouble(0, Math.abs(value.getDouble(0))))
        : number.then(type, (value, result) -> result.setLong(0, Math.absExact(value.getLong(0))));
  }

  private static Term round(Term term, Term places) {
    return Term.of(
        Type.DOUBLE,
        Operands.real(term),
        Operands.whole(places),
        (value, digits, result) -> {
          double number = value.getDouble(0);
          int scale = (int) Math.max(-MOST_PLACES, Math.min(MOST_PLACES, digits.getLong(0)));
          result.setDouble(
              0,
              Double.isFinite(number)
                  ? BigDecimal.valueOf(number).setScale(scale, RoundingMode.HALF_UP).doubleValue()
                  : number);
        });
  }

  private static Term toLong(Term term) {
    return CommonType.fitsLong(term.type())
        ? Operands.whole(term)
        : Casts.to(
            Operands.require(term.kind().isNumber() || term.kind().isText(), "a number", term),
            Type.LONG);
  }
}
