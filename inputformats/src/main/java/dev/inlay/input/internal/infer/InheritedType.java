package dev.inlay.input.internal.infer;

import dev.inlay.internal.value.CommonType;
import dev.inlay.internal.value.Spelling;
import dev.inlay.internal.value.ValueParser;
import dev.inlay.internal.value.ValueParsers;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Resolution;
import dev.inlay.tuple.Type;
import java.util.UUID;

/**
 * Tells which text may go into a {@linkplain TypeOrigin#INHERITED table's type}: that which
 * inference would take among values of the type. One that inference never gives, such as int,
 * counts as its nearest relative. It serves one thread.
 */
public final class InheritedType {
  /** What to tell the user about a value that the table's type cannot hold at all. */
  public static final String WIDEN_FIRST =
      "To keep it, let WriteOptions.withEvolve() widen the column, or first import the dataset into one where the column has a wider type.";

  private final Type type;
  private final Classifier classifier;

  /** What the table's values would show, with what the new ones have shown of their spelling. */
  private final int held;

  private final Type inferred;

  /** The bits of evidence that change how the column's other values are read. */
  private final int spellingBits;

  /** The latest evidence that was admitted. Most values repeat it. */
  private int admitted;

  /** Takes a type that {@link #isGuarded}, and the evidence of the new rows. */
  public InheritedType(Type type, Spelling spelling, int evidence) {
    int typical = typicalEvidence(type);
    this.type = type;
    classifier = new Classifier(spelling);
    inferred = Reading.of(typical).type();
    if (Evidence.any(typical, Evidence.DATE)) {
      spellingBits = Evidence.DAY_FIRST | Evidence.MONTH_FIRST;
    } else {
      boolean eitherMark = spelling.decimalMark() == Spelling.DecimalMark.EITHER;
      spellingBits = eitherMark && typical == Evidence.REAL ? Evidence.DECIMAL_COMMA : 0;
    }
    int settled = evidence & spellingBits;
    // Day orders that contradict each other settle nothing, and leave ISO dates good.
    held = typical | (Evidence.doubt(settled).isPresent() ? 0 : settled);
  }

  /** Whether the type's parser takes spellings that inference would not. */
  public static boolean isGuarded(Type type) {
    return typicalEvidence(type) != 0;
  }

  static int typicalEvidence(Type type) {
    return switch (type.kind()) {
      case BOOLEAN -> Evidence.BOOLEAN;
      // The parser keeps each to its range.
      case BYTE, SHORT, INT, LONG, UBYTE, USHORT, UINT, ULONG -> Evidence.HUGE;
      case DECIMAL -> type.scale() == 0 ? Evidence.HUGE : Evidence.REAL;
      case FLOAT, DOUBLE -> Evidence.REAL;
      case DATE -> Evidence.DATE | Evidence.LOCAL;
      case TIMESTAMP -> moment(type) | Evidence.LOCAL;
      case TIMESTAMPTZ -> moment(type) | Evidence.ZONED;
      case NULL, STRING, ENUM, JSON, BYTES, UUID, TIME, DURATION, LIST, STRUCT, MAP -> 0;
    };
  }

  private static int moment(Type type) {
    return Evidence.DATE
        | Evidence.TIME
        | (type.resolution() == Resolution.NANOS ? Evidence.NANOS : 0);
  }

  /** What to tell the user about a value that the column's own parser would take. */
  public static String remedy(Column column) {
    return ("An append does not alter a value to fit the dataset's type. To convert it all the same,"
            + " declare the column as %s with InputBuilder.type(). To keep it as it is, first import"
            + " the dataset into one where the column is a string.")
        .formatted(column.type());
  }

  /**
   * A table's type if inference would take such values among its own, and otherwise the type that
   * it would give them all.
   */
  public static Type toHold(Type held, int evidence) {
    int typical = storedEvidence(held);
    Type all = Reading.of(typical | evidence).type();
    boolean fits =
        !isGuarded(held)
            || all.equals(Reading.of(typical).type())
            || (held.kind() == Kind.DECIMAL && all.kind() == Kind.DECIMAL);
    return fits ? held : all;
  }

  /** What a type's values count as when it widens. */
  private static int storedEvidence(Type type) {
    return typicalEvidence(type) == Evidence.HUGE && CommonType.fitsLong(type)
        ? Evidence.INTEGER
        : typicalEvidence(type);
  }

  /** Whether the text may go into the column, if the type's parser takes it. */
  public boolean admits(byte[] bytes, int from, int to) {
    return admits(classifier.classify(bytes, from, to));
  }

  private boolean admits(int evidence) {
    if (type.kind() == Kind.DECIMAL && classifier.isPlainWhole()) {
      return true;
    }
    if (type.kind() == Kind.FLOAT && evidence == Evidence.INTEGER) {
      return (long) (float) classifier.whole() == classifier.whole();
    }
    if (evidence != admitted && evidence != 0) {
      if (!Reading.of(held | evidence).type().equals(inferred)) {
        return false;
      }
      admitted = evidence;
    }
    return true;
  }

  /** Whether every value is to go to {@link #parser}, since 1.234 is no plain number here. */
  boolean hasDecimalCommas() {
    return Evidence.any(held, Evidence.DECIMAL_COMMA);
  }

  /**
   * Parses what is admitted. A decimal comma or an order of days that the sample missed bears on
   * the other values, so it goes to the findings and the input is read again.
   */
  ValueParser parser(Spelling spelling, Findings findings, int column, boolean evolves) {
    int settledSpelling = findings.seen(column) & spellingBits;
    ValueParser parser = ValueParsers.of(type, spelling);
    return (bytes, from, to, into, position) -> {
      int evidence = classifier.classify(bytes, from, to);
      int news = evidence & spellingBits & ~findings.seen(column);
      if (news != 0) {
        findings.add(column, news, bytes, from, to);
        findings.noteMisfit();
      }
      if (admits(evidence) && parser.parse(bytes, from, to, into, position)) {
        return true;
      }
      int all = findings.seen(column) | evidence | storedEvidence(type);
      // Neither a spelling that is new nor one that is in doubt is a reason to change a table.
      boolean widens =
          evolves && (all & spellingBits) == settledSpelling && Evidence.doubt(all).isEmpty();
      if (widens
          && !Reading.of(all).type().equals(type)
          && !Evidence.any(findings.seen(column), Evidence.OUTGROWN)) {
        findings.add(column, all | Evidence.OUTGROWN, bytes, from, to);
        findings.noteMisfit();
      } else if (widens && Evidence.any(findings.seen(column), Evidence.OUTGROWN)) {
        findings.add(column, evidence, bytes, from, to);
      }
      return false;
    };
  }
}
