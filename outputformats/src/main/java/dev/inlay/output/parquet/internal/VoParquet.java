package dev.inlay.output.parquet.internal;

import dev.inlay.internal.value.ColumnNotes;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Type;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** The VOTable without data by which the Virtual Observatory describes a Parquet file's columns. */
final class VoParquet {
  static final String CONTENT = "IVOA.VOTable-Parquet.content";
  static final String VERSION = "IVOA.VOTable-Parquet.version";

  private VoParquet() {}

  static String of(Schema schema) {
    StringWriter text = new StringWriter();
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
      xml.writeStartDocument();
      xml.writeStartElement("VOTABLE");
      xml.writeAttribute("version", "1.4");
      xml.writeDefaultNamespace("http://www.ivoa.net/xml/VOTable/v1.3");
      xml.writeStartElement("RESOURCE");
      xml.writeStartElement("TABLE");
      for (Column column : schema.columns()) {
        writeField(column, xml);
      }
      xml.writeEndDocument();
      xml.close();
    } catch (XMLStreamException e) {
      throw new IllegalStateException(e);
    }
    return text.toString();
  }

  private static void writeField(Column column, XMLStreamWriter xml) throws XMLStreamException {
    String datatype = datatype(ColumnNotes.innermost(column.type()));
    List<String> lengths = new ArrayList<>(column.shape().stream().map(String::valueOf).toList());
    Collections.reverse(lengths);
    boolean varies =
        datatype.equals("char") || (lengths.isEmpty() && column.type().kind() == Kind.LIST);
    xml.writeStartElement("FIELD");
    xml.writeAttribute("name", legal(column.name()));
    xml.writeAttribute("datatype", datatype);
    for (Map.Entry<String, String> note :
        List.of(
            Map.entry("arraysize", varies ? "*" : String.join("x", lengths)),
            Map.entry("unit", column.unit()),
            Map.entry("ucd", column.ucd()))) {
      if (!note.getValue().isEmpty()) {
        xml.writeAttribute(note.getKey(), legal(note.getValue()));
      }
    }
    if (!column.description().isEmpty()) {
      xml.writeStartElement("DESCRIPTION");
      xml.writeCharacters(legal(column.description()));
      xml.writeEndElement();
    }
    xml.writeEndElement();
  }

  /** The nearest that VOTable has. Readers take the real type from Parquet. */
  private static String datatype(Type type) {
    return switch (type.kind()) {
      case BOOLEAN -> "boolean";
      case UBYTE -> "unsignedByte";
      case BYTE, SHORT -> "short";
      case USHORT, INT -> "int";
      case UINT, LONG, ULONG -> "long";
      case FLOAT -> "float";
      case DOUBLE, DECIMAL -> "double";
      case NULL, STRING, ENUM, JSON, BYTES, UUID, DATE, TIME, TIMESTAMP, TIMESTAMPTZ, DURATION ->
          "char";
      case LIST, STRUCT, MAP -> "char";
    };
  }

  /** XML has no way to spell most control characters. */
  private static String legal(String text) {
    return text.replaceAll("[\\x00-\\x08\\x0b\\x0c\\x0e-\\x1f\\x{fffe}\\x{ffff}]", " ");
  }
}
