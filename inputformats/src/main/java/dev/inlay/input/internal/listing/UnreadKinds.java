package dev.inlay.input.internal.listing;

import dev.inlay.error.DataException;
import dev.inlay.input.internal.reader.FirstBytes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Calls a file that Inlay does not read by its name, and says what to do. */
final class UnreadKinds {
  static final String WORKBOOK = "a workbook or another office document. Save each sheet as CSV";

  private static final String UNPACK = ". Unpack it first";

  /** How each starts, and what it is. */
  private static final List<Map.Entry<String, String>> BINARY =
      List.of(
          Map.entry("\\xd0\\xcf\\x11\\xe0", WORKBOOK),
          Map.entry(
              "SEQ[\\x01-\\x06].{1,3}?[a-z]+\\.",
              "a Hadoop SequenceFile. Turn it into text with hadoop fs -text, or read it in a job of your own"),
          Map.entry("RCF\\x01", "a Hive RCFile. Have Hive store the table as ORC or Parquet"),
          Map.entry(
              "ARROW1\\x00|FEA1\\x00|\\xff{4}..\\x00\\x00\\x10\\x00\\x00\\x00",
              "an Arrow or Feather file. Save it as Parquet"),
          Map.entry("SQLite format 3\\x00", "a SQLite database. Export its table as CSV"),
          Map.entry(".{8}DUCK.\\x00", "a DuckDB database. Export its table as Parquet"),
          Map.entry(
              "PGDMP\\x01|PGCOPY\\n\\xff",
              "a binary PostgreSQL dump. Export the table with a plain COPY"),
          Map.entry("\\x89HDF", "an HDF5 file. Save its table as Parquet or FITS"),
          Map.entry("%PDF-", "a PDF document"),
          Map.entry("\\x89PNG|\\xff\\xd8\\xff", "an image"),
          Map.entry(".{257}ustar[\\x00 ]", "a tar archive" + UNPACK),
          Map.entry("7z\\xbc\\xaf", "a 7z archive" + UNPACK),
          Map.entry("Rar!\\x1a", "a RAR archive" + UNPACK),
          Map.entry("\\x5d\\x00\\x00.{2}\\xff{8}", "an LZMA archive" + UNPACK),
          Map.entry("\\x1f\\x8b\\x08", "a gzip archive inside another archive" + UNPACK),
          Map.entry("\\x89LZO", "an LZO archive" + UNPACK),
          Map.entry("\\x1f\\x9d", "an archive of Unix compress" + UNPACK),
          Map.entry("PK\\x03\\x04", "a zip archive inside another archive" + UNPACK));

  private static final String AS_TEXT =
      ". If it is delimited text after all, give InputBuilder.format(\"csv\")";

  private static final Map.Entry<String, String> DECLARED_XML =
      Map.entry("\\s*<\\?xml ", "XML, and no VOTable" + AS_TEXT);
  private static final List<Map.Entry<String, String>> TEXT =
      List.of(
          Map.entry("(?i)\\s*<(!doctype html|html)", "an HTML page" + AS_TEXT),
          Map.entry("\\s*<(!--|!DOCTYPE|([\\w:]+)( [^<>]*)?>\\s*<\\w)", DECLARED_XML.getValue()),
          Map.entry(
              "\\s*(\\[\\s*[\\[{]|\\[\\s*\\]\\s*$|\\[\\s*[\\r\\n]|\\{\\s*[\\r\\n]|\\{\\s*\"[^\"]*\"\\s*:[^\\n]*[\\[{,]\\s*\\n)",
              "one JSON document. Inlay reads JSON Lines, which has an object on each line"
                  + AS_TEXT),
          Map.entry(
              "(--\\s+)?-- (PostgreSQL database|MySQL|MariaDB) dump",
              "an SQL script. Export the table with COPY or INTO OUTFILE, and give TextInputBuilder.dialect()"));

  private UnreadKinds() {}

  /** Takes whether the user has said how text is laid out, so that any text is meant. */
  static Optional<String> name(byte[] firstBytes, boolean textIsMeant) {
    return Stream.concat(
            BINARY.stream().filter(kind -> FirstBytes.match(firstBytes, kind.getKey())),
            Stream.concat(textIsMeant ? Stream.of() : TEXT.stream(), Stream.of(DECLARED_XML))
                .filter(kind -> FirstBytes.matchLines(firstBytes, kind.getKey())))
        .map(Map.Entry::getValue)
        .findFirst();
  }

  static DataException refusal(String kind) {
    return new DataException("It is " + kind + ".");
  }
}
