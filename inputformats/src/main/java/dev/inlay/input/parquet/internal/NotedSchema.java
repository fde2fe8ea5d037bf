package dev.inlay.input.parquet.internal;

import dev.inlay.error.UsageException;
import dev.inlay.input.internal.astropy.VoDocument;
import dev.inlay.input.internal.astropy.YamlHeader;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Type;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The schema that Inlay notes in a footer, with the units, enums and durations that Parquet's own
 * cannot express. Other programs copy the note along while they change columns, so it counts only
 * where it agrees with the file.
 */
final class NotedSchema {
  private NotedSchema() {}

  static Schema apply(Schema physical, @Nullable String note) {
    if (note == null) {
      return physical;
    }
    Schema noted;
    try {
      noted = Schema.parse(note);
    } catch (UsageException e) {
      return physical;
    }
    return Schema.of(physical.columns().stream().map(column -> refine(column, noted)).toList());
  }

  /** Adds the units, descriptions and UCDs that VOParquet and astropy note. */
  static Schema applyOthers(Schema physical, Map<String, String> notes) {
    String votable = notes.get("IVOA.VOTable-Parquet.content");
    String yaml = notes.get("table_meta_yaml");
    Schema described = votable == null ? physical : VoDocument.describe(physical, votable);
    return yaml == null ? described : YamlHeader.describe(described, yaml);
  }

  private static Column refine(Column physical, Schema noted) {
    int position = noted.find(physical.name());
    if (position < 0 || !agree(physical.type(), noted.column(position).type())) {
      return physical;
    }
    return noted.column(position).withName(physical.name()).withNullable(physical.nullable());
  }

  private static boolean agree(Type physical, Type noted) {
    if (physical.kind() != noted.kind()) {
      return (physical.kind() == Kind.LONG && noted.kind() == Kind.DURATION)
          || (physical.kind() == Kind.STRING && noted.kind() == Kind.ENUM);
    }
    return switch (physical.storage()) {
      case LIST -> agree(physical.element(), noted.element());
      case STRUCT ->
          physical.fields().names().equals(noted.fields().names())
              && IntStream.range(0, physical.fields().size())
                  .allMatch(i -> agree(physical.fields().column(i), noted.fields().column(i)));
      case NONE, LONG, DOUBLE, BYTES -> physical.equals(noted);
    };
  }

  private static boolean agree(Column physical, Column noted) {
    return physical.nullable() == noted.nullable() && agree(physical.type(), noted.type());
  }
}
