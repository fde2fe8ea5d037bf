package dev.inlay.input.text.internal;

import dev.inlay.error.UsageException;
import dev.inlay.input.internal.cells.TextColumn;
import dev.inlay.input.internal.infer.SettledColumn;
import dev.inlay.input.internal.infer.TypeOrigin;
import dev.inlay.input.internal.lines.Encoding;
import dev.inlay.input.internal.lines.Layout;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.input.text.StoredAs;
import dev.inlay.internal.conf.ConfValues;
import dev.inlay.internal.value.DumpValues;
import dev.inlay.internal.value.Spelling;
import dev.inlay.internal.value.ValueParser;
import dev.inlay.internal.value.ValueParsers;
import dev.inlay.text.DumpDialect;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Type;
import java.nio.charset.Charset;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns that are not spelled as usual: a mainframe's numbers, stored bytes, and some of a
 * dump's values.
 */
final class OwnSpellings {
  private static final Pattern MAINFRAME_NUMBER =
      Pattern.compile("(?s)\\d+[{}A-Rp-y]|[{}A-R]\\d+|.*\\p{Cc}.*");

  private final ReadOptions options;
  private final Map<String, StoredAs> numbers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final boolean fixed;

  OwnSpellings(ReadOptions options, @Nullable Layout layout) {
    this.options = options;
    fixed = layout != null;
    options.get(TextOptions.STORED_AS).forEach(item -> numbers.put(name(item), form(item)));
    if (!numbers.isEmpty() && layout == null) {
      throw new UsageException(
          "TextInputBuilder.storedAs() is for fixed-width text, which needs TextInputBuilder.positions().");
    }
    if (numbers.containsValue(StoredAs.PACKED) && (layout == null || layout.recordLength() == 0)) {
      throw new UsageException(
          "Packed numbers may hold the bytes of a line break, so they need TextInputBuilder.recordLength(). Count any line end in it.");
    }
  }

  /** Refuses an item that is not NAME=FORM. */
  static String checked(String item) {
    if (item.lastIndexOf('=') < 1) {
      throw new UsageException(
          "It takes NAME=implied, NAME=zoned or NAME=packed, not \"" + item + "\".");
    }
    form(item);
    return item;
  }

  private static String name(String item) {
    return item.substring(0, item.lastIndexOf('='));
  }

  private static StoredAs form(String item) {
    return ConfValues.choice(item.substring(item.lastIndexOf('=') + 1), StoredAs.class);
  }

  /** Whether fixed-width records may hold bytes that are not text. */
  boolean hasStoredBytes() {
    return fixed
        && (!numbers.isEmpty()
            || Stream.of(
                    options.find(SharedOptions.SCHEMA).orElse(Schema.of()),
                    options.get(SharedOptions.TYPES),
                    TypeOrigin.inheritedTypes(options))
                .flatMap(schema -> schema.columns().stream())
                .anyMatch(column -> column.type().kind() == Kind.BYTES));
  }

  /** Refuses a form for a column that is missing, or that has no type to take the scale from. */
  void check(Settlement settled, Encoding encoding) {
    if (numbers.containsValue(StoredAs.PACKED) && encoding.isTranscoded()) {
      throw new UsageException(
          "Packed numbers need an InputBuilder.charset() of one byte a character, such as IBM037, or UTF-8.");
    }
    Schema schema = settled.columns().schema();
    for (String name : numbers.keySet()) {
      if (schema.find(name) < 0 && settled.matching() == Settlement.Matching.SELECTED) {
        continue;
      }
      SettledColumn column = settled.sources().get(schema.position(name));
      if (column.origin() == TypeOrigin.INFERRED || !column.column().type().kind().isNumber()) {
        throw new UsageException(
            "TextInputBuilder.storedAs() takes the scale of \"%s\" from its type. Declare that with InputBuilder.type(), such as decimal(7,2)."
                .formatted(name));
      }
    }
  }

  boolean isStoredNumber(String column) {
    return numbers.containsKey(column);
  }

  TextColumn apply(TextColumn usual, Spelling spelling, Charset charset) {
    Type type = usual.column().type();
    StoredAs form = numbers.get(usual.column().name());
    if (form != null) {
      return usual.withParser(
          new StoredNumbers(form, type, charset),
          true,
          "Check TextInputBuilder.positions(), TextInputBuilder.storedAs() and InputBuilder.charset().");
    }
    if (fixed && type.kind() == Kind.BYTES) {
      return usual.withParser(ValueParsers.TEXT, true, "");
    }
    if (fixed && type.kind().isNumber()) {
      return usual.withAdvice(
          text ->
              MAINFRAME_NUMBER.matcher(text).matches()
                  ? "If it is a mainframe's zoned or packed number, say so with TextInputBuilder.storedAs()."
                  : usual.advice().about(text));
    }
    DumpDialect dump = options.find(TextOptions.DIALECT).orElse(null);
    ValueParser parser = dump == null ? null : DumpValues.parser(dump, type, spelling);
    return parser == null
        ? usual
        : usual.withParser(
            parser, dump == DumpDialect.MYSQL, "Give another type with InputBuilder.type().");
  }
}
