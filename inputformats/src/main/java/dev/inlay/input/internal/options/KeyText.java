package dev.inlay.input.internal.options;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.error.UsageException;
import dev.inlay.index.Key;
import dev.inlay.input.internal.cells.Excerpt;
import dev.inlay.input.internal.lines.Dialect;
import dev.inlay.input.internal.lines.FieldText;
import dev.inlay.input.internal.lines.Fields;
import dev.inlay.input.internal.lines.Lines;
import dev.inlay.input.internal.lines.RecordScanner;
import dev.inlay.input.internal.lines.Tokenizer;
import dev.inlay.internal.value.Bounds;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Keys as users type them: one CSV record, such as {@code 7,b}. */
public final class KeyText {
  private static final int LONGEST = 1 << 24;

  private KeyText() {}

  /** The values of the first few index columns. A bare empty field is null. */
  public static Key parse(String csvRecord, Schema indexColumns) {
    Tokenizer tokenizer = Dialect.CSV.tokenizer(new Lines(UTF_8, "", "", LONGEST));
    try (RecordScanner scanner = RecordScanner.of(csvRecord.getBytes(UTF_8), tokenizer)) {
      if (!scanner.next() && indexColumns.size() > 0) {
        return Key.of(new Object[1]);
      }
      Fields fields = scanner.fields();
      Key key =
          fields.fault() == Fields.Fault.NONE && fields.count() <= indexColumns.size()
              ? values(fields, new FieldText(tokenizer), indexColumns)
              : null;
      if (key == null || scanner.next()) {
        throw new UsageException(
            "The key "
                + Excerpt.of(csvRecord)
                + " is not one CSV record with values for "
                + indexColumns.names()
                + " or the first of those. Quote a value that holds a comma.");
      }
      return key;
    } catch (IOException e) {
      throw new UsageException("The key is too long.", e);
    }
  }

  private static @Nullable Key values(Fields fields, FieldText text, Schema columns) {
    @Nullable Object[] values = new Object[fields.count()];
    for (int i = 0; i < values.length; i++) {
      if (fields.isQuoted(i) || fields.end(i) > fields.start(i)) {
        if (!text.load(fields, i)) {
          return null;
        }
        values[i] = Bounds.parse(text.toString(), columns.column(i));
      }
    }
    return Bounds.fit(Key.of(values), columns);
  }
}
