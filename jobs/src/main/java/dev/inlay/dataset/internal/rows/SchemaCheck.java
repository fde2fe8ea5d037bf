package dev.inlay.dataset.internal.rows;

import dev.inlay.error.UsageException;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.util.List;

/** Refuses a user's row whose names or types are not those declared. */
public final class SchemaCheck {
  private final Schema declared;
  private Schema accepted;

  public SchemaCheck(Schema declared) {
    this.declared = declared;
    accepted = declared;
  }

  public void require(Tuple row) {
    Schema found = row.schema();
    if (found.equals(accepted)) {
      accepted = found;
    } else if (found.names().equals(declared.names()) && types(found).equals(types(declared))) {
      accepted = found;
    } else {
      throw new UsageException(
          "A row has the columns %s, but %s were declared.".formatted(found, declared));
    }
  }

  private static List<Type> types(Schema schema) {
    return schema.columns().stream().map(Column::type).toList();
  }
}
