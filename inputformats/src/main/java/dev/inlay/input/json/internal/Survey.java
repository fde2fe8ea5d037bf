package dev.inlay.input.json.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import dev.inlay.error.DataException;
import dev.inlay.input.internal.cells.CellOptions;
import dev.inlay.input.internal.infer.JsonEvidence;
import dev.inlay.input.internal.lines.RecordScanner;
import dev.inlay.input.internal.reader.Doubts;
import dev.inlay.input.spi.BadRecordException;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.text.LineReader;
import dev.inlay.internal.codec.Words;
import dev.inlay.internal.fs.Pulse;
import dev.inlay.internal.value.JsonText;
import dev.inlay.internal.value.Spelling;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Gathers the {@link Shape} of lines. */
final class Survey {
  /** Bounds the memory, and the plan that travels to every task. */
  private static final int MOST_PLACES = 100_000;

  private static final int LINES_BETWEEN_COUNTS = 64;
  private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

  final Shape rows = new Shape();
  private final JsonText text;
  private final JsonEvidence classifier;
  private int lines;
  private @Nullable BadRecordException firstFault;

  Survey(ReadOptions options) {
    text = new JsonText(options.get(CellOptions.NULL));
    classifier = new JsonEvidence(spelling(options), new Doubts());
  }

  /** JSON's numbers have points, whatever the options say of text that is read beside it. */
  static Spelling spelling(ReadOptions options) {
    Spelling stated = CellOptions.spelling(options);
    return stated.decimalMark() == Spelling.DecimalMark.POINT
        ? stated
        : new Spelling(Spelling.DecimalMark.POINT, stated.datePatterns(), stated.dayOrder());
  }

  /** Opens a line's parser at its object, or returns null if the line is blank. */
  static @Nullable JsonParser open(LineReader line, JsonText text) throws IOException {
    // Joined files have byte order marks in the middle.
    boolean marked = Words.matches(line.bytes(), line.start(), line.end(), BYTE_ORDER_MARK);
    int from = line.start() + (marked ? BYTE_ORDER_MARK.length : 0);
    JsonParser json =
        text.open(line.bytes(), from, RecordScanner.dropPadding(line.bytes(), from, line.end()));
    JsonToken first = json.nextToken();
    if (first == JsonToken.START_OBJECT) {
      return json;
    }
    json.close();
    if (first == null) {
      return null;
    }
    throw new BadRecordException(
        1,
        "The line is not a JSON object. JSON Lines has one on each line, and no array around them.");
  }

  static void requireEnd(JsonParser json) throws IOException {
    if (json.nextToken() != null) {
      throw new BadRecordException(1, "The line has more after its JSON object.");
    }
  }

  static BadRecordException fault(JsonProcessingException e) {
    return new BadRecordException(
        1,
        e instanceof JsonEOFException
                || String.valueOf(e.getOriginalMessage()).startsWith("Unexpected end-of-input")
            ? "The line ends inside its JSON. Either it is cut, or the file is one JSON document and not JSON Lines."
            : "The line is not JSON: "
                + String.valueOf(e.getOriginalMessage())
                    .replaceAll("\\s*(\\(for \\w+ starting at|: enable `|, from `).*", "")
                + ".");
  }

  /** The shape of one line. */
  Shape of(LineReader line) throws IOException {
    try (JsonParser json = open(line, text)) {
      if (json == null) {
        return new Shape();
      }
      Shape row = Shape.of(json, text, classifier, 0);
      requireEnd(json);
      return row;
    } catch (JsonProcessingException e) {
      throw fault(e);
    }
  }

  /** Observes about so many bytes, and returns whether the part has more. */
  boolean read(LineReader line, long bytes) throws IOException {
    for (long done = 0; done < bytes; done += line.end() - line.start() + 1) {
      try {
        if (!line.next()) {
          return false;
        }
        rows.mergeRow(of(line));
      } catch (BadRecordException e) {
        // A bad line is no evidence. The task that reads it reports it.
        firstFault = firstFault == null ? e : firstFault;
      }
      if (lines++ % LINES_BETWEEN_COUNTS == 0) {
        Pulse.beat();
        requireSmall(rows);
      }
    }
    return true;
  }

  static void requireSmall(Shape rows) throws DataException {
    if (rows.size() > MOST_PLACES) {
      throw new DataException(
          "The objects have more than %d names in all. Declare those to read with InputBuilder.schema() and InputBuilder.columns()."
              .formatted(MOST_PLACES));
    }
  }

  /** Why no line gave a column. */
  String whyEmpty() {
    return firstFault == null
        ? " They can be declared with InputBuilder.schema()."
        : " " + firstFault.getMessage();
  }
}
