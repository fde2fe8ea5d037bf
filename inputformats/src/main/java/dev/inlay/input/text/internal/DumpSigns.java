package dev.inlay.input.text.internal;

import dev.inlay.text.DumpDialect;
import dev.inlay.tuple.Schema;
import java.util.Optional;

/**
 * Notices, in a sample, that text is some program's dump, or is not quite the dump that it is read
 * as.
 */
final class DumpSigns {
  private static final String ESCAPED = "\\Nbfnrtv0Z.\t\n";

  private final TextOptions options;
  private boolean controlA;
  private boolean controlB;
  private boolean escapes;
  private boolean otherBackslashes;
  private boolean sparkEscapes;
  private boolean hiveNulls;
  private int records;
  private int returns;

  DumpSigns(TextOptions options) {
    this.options = options;
  }

  void observe(String record, String separator) {
    records++;
    returns += record.endsWith("\r") ? 1 : 0;
    controlA |= record.indexOf(1) >= 0 && !separator.equals("\1");
    controlB |= record.indexOf(2) >= 0 && separator.equals("\1");
    for (int at = record.indexOf('\\'); at >= 0; at = record.indexOf('\\', at + 2)) {
      char next = at + 1 < record.length() ? record.charAt(at + 1) : '\n';
      boolean isKnownNull = next == 'N' && options.nulls.words().contains("\\N");
      escapes |= ESCAPED.indexOf(next) >= 0 && !isKnownNull && separator.equals("\t");
      otherBackslashes |= ESCAPED.indexOf(next) < 0;
      hiveNulls |= next == 'N' && !isKnownNull && separator.equals("\1");
      sparkEscapes |= next == '"' && separator.equals(",") && record.lastIndexOf('"', at) >= 0;
    }
  }

  Optional<String> warning(Schema columns) {
    DumpDialect dump = options.raw.find(TextOptions.DIALECT).orElse(null);
    if (dump == DumpDialect.MYSQL && returns == records && records > 0) {
      return Optional.of(
          "Every record ends in a carriage return, which MySQL takes for data. TextInputBuilder.recordSeparator(\"\\r\\n\") drops it.");
    }
    if (dump == DumpDialect.HIVE
        && controlB
        && columns.columns().stream().noneMatch(column -> column.type().kind().isNested())) {
      return Optional.of(
          "Some values are Hive's lists, structs or maps, and stay text. Declare their columns with InputBuilder.type(), such as list<string>.");
    }
    if (dump == DumpDialect.HIVE && hiveNulls) {
      return Optional.of(
          "It has \\N, which is kept as text. If that is Hive's null, name it too with TextInputBuilder.nullStrings().");
    }
    if (dump != null || options.layout != null || !options.dialect.escape().isEmpty()) {
      return Optional.empty();
    }
    if (controlA || controlB || hiveNulls) {
      return Optional.of(
          "It has Control-A, as Hive's files do. If it is one, give TextInputBuilder.dialect(HIVE).");
    }
    if (escapes && !otherBackslashes) {
      return Optional.of(
          "Its backslashes are kept, but look like the escapes of a database's dump. If they are, give TextInputBuilder.dialect(POSTGRES) or TextInputBuilder.dialect(MYSQL).");
    }
    return sparkEscapes
        ? Optional.of(
            "It has a backslash before a quote, as Spark's files do. If it is one, give TextInputBuilder.dialect(SPARK).")
        : Optional.empty();
  }
}
