package dev.inlay.input.internal.astropy;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.error.DataException;
import dev.inlay.internal.compression.BulkInputStream;
import dev.inlay.internal.conf.ByteSizes;
import dev.inlay.tuple.Schema;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.MissingResourceException;
import java.util.Objects;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** Walks through a VOTable's XML, in bounded memory and with no DTD or external entity. */
public final class VoDocument {
  private static final int MOST_DEPTH = 100;
  private static final int MOST_FIELDS = 100_000;
  private static final int CHUNK = 64 << 10;

  private final XMLStreamReader xml;
  private final int mostText;
  private long bytesInEvent;
  private int depth;
  private boolean overflowed;
  private @Nullable IOException failure;

  /** Takes the most bytes that one tag, comment or value may have. */
  public VoDocument(InputStream in, int mostText) throws IOException {
    this.mostText = mostText;
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    factory.setProperty("jdk.xml.cdataChunkSize", CHUNK);
    // The JDK counts each &amp; against these, and without a DTD no entity can grow.
    factory.setProperty("jdk.xml.totalEntitySizeLimit", 0);
    factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", 0);
    try {
      xml = factory.createXMLStreamReader(watched(in));
    } catch (XMLStreamException e) {
      throw malformed(e);
    }
  }

  /**
   * Adds what a VOTable without data says of the columns. If it is malformed, the table is still
   * good.
   */
  public static Schema describe(Schema schema, String votable) {
    Map<String, VoField> fields = new HashMap<>();
    try {
      VoDocument document =
          new VoDocument(new ByteArrayInputStream(votable.getBytes(UTF_8)), votable.length() * 3);
      if (document.find("TABLE")) {
        document.fields().forEach(field -> fields.put(field.name(), field));
      }
    } catch (IOException malformed) {
      return schema;
    }
    return Schema.of(
        schema.columns().stream()
            .map(
                column ->
                    fields.containsKey(column.name())
                        ? fields.get(column.name()).describe(column)
                        : column)
            .toList());
  }

  private InputStream watched(InputStream in) {
    return new BulkInputStream() {
      @Override
      protected int readSome(byte[] into, int offset, int length) throws IOException {
        try {
          int count = in.read(into, offset, length);
          bytesInEvent += count;
          if (bytesInEvent > mostText + 4L * CHUNK) {
            throw tooLong();
          }
          return count;
        } catch (IOException e) {
          failure = e;
          throw e;
        }
      }
    };
  }

  private DataException tooLong() {
    return new DataException(
        "A tag, comment or value is over "
            + ByteSizes.format(mostText)
            + ". InputBuilder.maxRecordSize() allows more.");
  }

  private IOException malformed(XMLStreamException e) {
    String said = String.valueOf(e.getMessage()).replaceFirst("(?s).*Message: ", "");
    return failure != null
        ? failure
        : new DataException(
            "The VOTable is truncated or malformed%s: %s"
                .formatted(
                    e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNumber(),
                    said),
            e);
  }

  private int next() throws IOException {
    try {
      bytesInEvent = 0;
      int event = xml.hasNext() ? xml.next() : XMLStreamConstants.END_DOCUMENT;
      depth +=
          event == XMLStreamConstants.START_ELEMENT
              ? 1
              : event == XMLStreamConstants.END_ELEMENT ? -1 : 0;
      if (depth > MOST_DEPTH) {
        throw new DataException("The VOTable nests more than " + MOST_DEPTH + " deep.");
      }
      if (event == XMLStreamConstants.START_ELEMENT
          && name().equals("INFO")
          && attribute("name").equals("QUERY_STATUS")) {
        noteStatus(attribute("value"));
      }
      return event;
    } catch (XMLStreamException e) {
      throw malformed(e);
    } catch (MissingResourceException e) {
      // The JDK lacks the words for some faults in a DTD.
      throw new DataException("The VOTable is malformed.", e);
    }
  }

  private void noteStatus(String status) throws IOException {
    overflowed |= status.equals("OVERFLOW");
    if (status.equals("ERROR")) {
      throw new DataException(
          "The service that made the VOTable reports an error: " + text().strip());
    }
  }

  /** Whether a service has said, so far, that it left rows out. */
  public boolean hasOverflowed() {
    return overflowed;
  }

  /** The name of the element that has just started. */
  public String name() {
    return xml.getLocalName();
  }

  public String attribute(String name) {
    return Objects.requireNonNullElse(xml.getAttributeValue(null, name), "");
  }

  public int line() {
    return xml.getLocation().getLineNumber();
  }

  public int depth() {
    return depth;
  }

  /** Moves to the start of the next element of this name, if there is one. */
  public boolean find(String element) throws IOException {
    for (int event = next(); event != XMLStreamConstants.END_DOCUMENT; event = next()) {
      if (event == XMLStreamConstants.START_ELEMENT && name().equals(element)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Moves to the next child of the open element at a depth, or returns false at that element's end.
   */
  public boolean nextChild(int parent) throws IOException {
    while (depth >= parent) {
      if (next() == XMLStreamConstants.START_ELEMENT && depth == parent + 1) {
        return true;
      }
    }
    return false;
  }

  /** The next piece of the text of the open element at a depth; null at its end. */
  public @Nullable String nextText(int element) throws IOException {
    while (depth >= element) {
      int event = next();
      if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
        return xml.getText();
      }
    }
    return null;
  }

  /** All the text of the element that has just started. */
  public String text() throws IOException {
    int element = depth;
    StringBuilder text = new StringBuilder();
    for (String piece = nextText(element); piece != null; piece = nextText(element)) {
      if (text.append(piece).length() > mostText) {
        throw tooLong();
      }
    }
    return text.toString();
  }

  /** Reads the fields of the TABLE that has just started, up to its DATA or its end. */
  public List<VoField> fields() throws IOException {
    List<VoField> fields = new ArrayList<>();
    for (int table = depth; nextChild(table) && !name().equals("DATA"); ) {
      if (name().equals("FIELD")) {
        fields.add(field());
      }
      if (fields.size() > MOST_FIELDS) {
        throw new DataException("The table has more than " + MOST_FIELDS + " fields.");
      }
    }
    return fields;
  }

  private VoField field() throws IOException {
    String name = attribute("name").isEmpty() ? attribute("ID") : attribute("name");
    String datatype = attribute("datatype");
    List<Integer> lengths = VoField.lengths(attribute("arraysize"));
    String unit = attribute("unit");
    String ucd = attribute("ucd");
    String description = "";
    String nullValue = "";
    for (int field = depth; nextChild(field); ) {
      if (name().equals("VALUES")) {
        nullValue = attribute("null");
      } else if (name().equals("DESCRIPTION")) {
        description = text().strip().replaceAll("\\s+", " ");
      }
    }
    return new VoField(name, datatype, lengths, unit, ucd, description, nullValue);
  }
}
