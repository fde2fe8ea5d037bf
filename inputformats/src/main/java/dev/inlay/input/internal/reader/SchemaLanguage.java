package dev.inlay.input.internal.reader;

import dev.inlay.tuple.Schema;
import java.io.IOException;

/** A format whose schemas are also kept as text, in files of their own. */
public interface SchemaLanguage {
  Schema parseSchema(String text) throws IOException;
}
