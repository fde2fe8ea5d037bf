package dev.inlay.input.fits.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.error.DataException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the fields of a binary table from its TFORM and TDIM cards. */
final class BinaryFields {
  private static final Pattern FORM = Pattern.compile("([0-9]{0,17})([PQ]?)([LXBIJKAEDCM]).*");
  private static final Pattern DIMENSIONS =
      Pattern.compile("\\([0-9]{1,17}(,[0-9]{1,17}){0,31}\\)");

  private BinaryFields() {}

  static List<Field> of(Header header, int count, long rowWidth) throws DataException {
    List<Field> fields = new ArrayList<>();
    long offset = 0;
    for (int number = 1; number <= count && offset <= rowWidth; number++) {
      Field field = field(header, number, offset);
      fields.add(field);
      offset += field.width();
    }
    if (offset != rowWidth) {
      String width = offset > rowWidth ? "at least " + offset : String.valueOf(offset);
      throw header.wrong("NAXIS1", width + " for the columns that the TFORM cards give");
    }
    return List.copyOf(fields);
  }

  private static Field field(Header header, int number, long offset) throws DataException {
    Matcher form = FORM.matcher(header.text("TFORM" + number).strip().toUpperCase(Locale.ROOT));
    if (!form.matches()) {
      throw header.wrong("TFORM" + number, "a binary table's format, such as 1J or PE(9)");
    }
    long repeat = form.group(1).isEmpty() ? 1 : Long.parseLong(form.group(1));
    boolean inHeap = !form.group(2).isEmpty();
    if (inHeap && repeat > 1) {
      throw header.wrong("TFORM" + number, "one variable-length array at most");
    }
    Element element = element(form.group(3).charAt(0), header, number);
    long width = inHeap ? repeat * (form.group(2).equals("P") ? 8 : 16) : element.bytes(repeat);
    boolean text = element instanceof TextElement;

    long[] products = dimensionProducts(header.text("TDIM" + number));
    long size = products[products.length - 1];
    if (products.length > 1 && size > 0 && (inHeap || size <= repeat)) {
      // The first axis of text is the length of each string, not a list.
      Shape shape = new Shape(Arrays.copyOfRange(products, text ? 1 : 0, products.length - 1));
      return new Field(
          number, offset, width, element, shape, inHeap ? 0 : size, inHeap && repeat > 0);
    }
    boolean scalar = text || (repeat == 1 && !inHeap && element != BooleanElement.BIT);
    Shape shape = scalar ? Shape.SCALAR : Shape.FLAT;
    return new Field(number, offset, width, element, shape, repeat, inHeap && repeat > 0);
  }

  /** 1, then the product of the first one, two and more axes. A malformed TDIM has no axes. */
  private static long[] dimensionProducts(String card) {
    String text = card.replace(" ", "");
    if (!DIMENSIONS.matcher(text).matches()) {
      return new long[] {1};
    }
    String[] axes = text.substring(1, text.length() - 1).split(",", -1);
    long[] products = new long[axes.length + 1];
    products[0] = 1;
    for (int i = 0; i < axes.length; i++) {
      products[i + 1] = Hdu.product(products[i], Long.parseLong(axes[i]));
    }
    return products;
  }

  private static Element element(char letter, Header header, int number) throws DataException {
    return switch (letter) {
      case 'L' -> BooleanElement.LOGICAL;
      case 'X' -> BooleanElement.BIT;
      case 'B' -> new IntegerElement(1, header, number);
      case 'I' -> new IntegerElement(2, header, number);
      case 'J' -> new IntegerElement(4, header, number);
      case 'K' -> new IntegerElement(8, header, number);
      case 'E' -> new RealElement(4, Scaling.of(header, number));
      case 'D' -> new RealElement(8, Scaling.of(header, number));
      case 'C' -> new ComplexElement(new RealElement(4, Scaling.of(header, number)));
      case 'M' -> new ComplexElement(new RealElement(8, Scaling.of(header, number)));
      default -> new TextElement(UTF_8);
    };
  }
}
