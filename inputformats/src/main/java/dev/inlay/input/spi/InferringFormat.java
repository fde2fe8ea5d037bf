package dev.inlay.input.spi;

import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.List;

/**
 * A format whose files do not state their types. One schema is settled for all of them from a
 * sample; {@link #open} is then given columns of that schema, finds them in each file by name, and
 * parses straight to their types. Such a format applies the declared schema and types, and the
 * choice of columns, itself.
 */
public interface InferringFormat extends Format {
  /**
   * A settled schema, and how to read it.
   *
   * @param schema the selected columns
   * @param options what {@link #open} is to be given: the user's options, with what was settled in
   *     their notes
   * @param warnings for the user, each a sentence
   */
  record Inference(Schema schema, ReadOptions options, List<String> warnings) {}

  /** Settles a schema, reading a bounded sample however many and large the files are. */
  Inference infer(List<InputFile> files, ReadOptions options) throws IOException;

  /**
   * Settles a schema that also fits what readers met outside the sample.
   *
   * @param findings of each request for wider types that the last attempt threw
   * @return warnings say only what changed
   */
  Inference revise(Inference earlier, List<InputFile> files, List<String> findings)
      throws IOException;
}
