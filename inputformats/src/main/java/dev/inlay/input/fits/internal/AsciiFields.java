package dev.inlay.input.fits.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.error.DataException;
import dev.inlay.tuple.Type;
import dev.inlay.tuple.Values;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the fields of an ASCII table from its TFORM and TBCOL cards. */
final class AsciiFields {
  private static final Pattern FORM =
      Pattern.compile("([AIFED])([0-9]{1,9})(?:\\.([0-9]{1,9}))?(?:E[0-9]+)?");

  private AsciiFields() {}

  static List<Field> of(Header header, int count, long rowWidth) throws DataException {
    List<Field> fields = new ArrayList<>();
    for (int number = 1; number <= count; number++) {
      Matcher form = FORM.matcher(header.text("TFORM" + number).strip().toUpperCase(Locale.ROOT));
      if (!form.matches()) {
        throw header.wrong("TFORM" + number, "an ASCII table's format, such as I5 or F8.3");
      }
      long width = Long.parseLong(form.group(2));
      long offset = header.count("TBCOL" + number, Hdu.MOST_BYTES) - 1;
      if (offset < 0 || offset + width > rowWidth) {
        throw header.wrong(
            "TBCOL" + number, "where " + width + " bytes fit in a row of " + rowWidth);
      }
      Element element = element(form, header, number);
      if (header.has("TNULL" + number)) {
        element = new NullMarking(element, header.text("TNULL" + number).strip().getBytes(UTF_8));
      }
      fields.add(new Field(number, offset, width, element, Shape.SCALAR, width, false));
    }
    return List.copyOf(fields);
  }

  private static Element element(Matcher form, Header header, int number) throws DataException {
    if (form.group(1).equals("A")) {
      return new TextElement(UTF_8);
    }
    int decimals = form.group(3) == null ? 0 : Integer.parseInt(form.group(3));
    return new AsciiNumber(form.group(1).equals("I"), decimals, Scaling.of(header, number));
  }

  /** Null where the field, without its blanks, is the TNULL text. */
  private static final class NullMarking implements Element {
    private final Element element;
    private final byte[] marker;

    NullMarking(Element element, byte[] marker) {
      this.element = element;
      this.marker = marker;
    }

    @Override
    public Type type() {
      return element.type();
    }

    @Override
    public long bytes(long count) {
      return count;
    }

    @Override
    public Element forReader(Charset charset) {
      return new NullMarking(element.forReader(charset), marker);
    }

    @Override
    public void decode(byte[] bytes, int start, int index, int count, Values to, int position)
        throws WrongValueException {
      int from = AsciiNumber.afterBlanks(bytes, start, start + count);
      int end = AsciiNumber.beforeBlanks(bytes, from, start + count);
      // A marker that is longer than its field is cut to fit.
      if (Arrays.equals(bytes, from, end, marker, 0, Math.min(marker.length, count))) {
        to.setNull(position);
      } else {
        element.decode(bytes, start, index, count, to, position);
      }
    }
  }
}
