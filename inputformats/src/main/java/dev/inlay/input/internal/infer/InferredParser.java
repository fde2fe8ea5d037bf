package dev.inlay.input.internal.infer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.input.internal.cells.Excerpt;
import dev.inlay.input.internal.reader.Doubt;
import dev.inlay.internal.value.Spelling;
import dev.inlay.internal.value.ValueParser;
import dev.inlay.internal.value.ValueParsers;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Values;

/** Reads a column of an inferred type. It refuses nothing, and notes what does not fit. */
public final class InferredParser implements ValueParser {
  private final Findings findings;
  private final int column;
  private final Reading reading;
  private final Classifier classifier;
  private final ValueParser parser;
  private final boolean temporal;

  public InferredParser(Findings findings, int column, Reading reading, Spelling spelling) {
    this.findings = findings;
    this.column = column;
    this.reading = reading;
    this.classifier = new Classifier(spelling);
    this.parser = ValueParsers.of(reading.type(), spelling);
    Kind kind = reading.type().kind();
    this.temporal = kind == Kind.DATE || kind == Kind.TIMESTAMP || kind == Kind.TIMESTAMPTZ;
  }

  /** A parser that only adds to the findings. */
  public static ValueParser observer(
      Findings findings, int column, Spelling spelling, NearMisses misses) {
    Classifier classifier = new Classifier(spelling);
    return (bytes, from, to, into, position) -> {
      int evidence = classifier.classify(bytes, from, to);
      if (Evidence.any(evidence, Evidence.REAL)
          && misses.mayCheckDigits(column, to - from)
          && classifier.losesDigits()) {
        evidence |= Evidence.ROUNDED;
      }
      findings.seen[column] |= evidence;
      misses.note(column, evidence, bytes, from, to);
      return true;
    };
  }

  @Override
  public boolean parse(byte[] bytes, int from, int to, Values into, int position) {
    int seen = findings.seen[column];
    int evidence = Evidence.any(seen, Evidence.TEXT) ? 0 : classifier.classify(bytes, from, to);
    if ((evidence & ~seen) != 0) {
      findings.add(column, evidence, bytes, from, to);
      if (!Reading.of(seen | evidence).isSameAs(reading)) {
        findings.noteMisfit();
      }
    }
    if (findings.hasMisfit()) {
      into.setNull(position);
      return true;
    }
    if (Evidence.any(evidence, Evidence.REAL)
        && !Evidence.any(seen, Evidence.ROUNDED)
        && !reading.isText()
        && classifier.isPlainAndLong()
        && classifier.losesDigits()) {
      findings.doubts.note(
          Doubt.LOST_DIGITS, 1, () -> Excerpt.of(new String(bytes, from, to - from, UTF_8)));
    }
    if (temporal && Evidence.any(evidence, Evidence.DATE | Evidence.NUMERIC_DATE)) {
      into.setLong(position, classifier.date.stored(reading.type(), reading.dayOrder()));
      return true;
    }
    return parser.parse(bytes, from, to, into, position);
  }
}
