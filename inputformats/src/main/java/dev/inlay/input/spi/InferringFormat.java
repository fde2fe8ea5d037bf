package dev.inlay.input.spi;

import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.List;

/**
 * A format whose files do not state their types. One schema is settled for all of them from a
 * sample, and revised if a reader meets what does not fit. For lines of named values, {@code
 * CellFormat} does all of this.
 *
 * <pre>{@code
 * abstract class SizesFormat implements InferringFormat {
 *   public Inference infer(List<InputFile> files, ReadOptions options) {
 *     return new Inference(Schema.parse("size:long"), options, List.of());
 *   }
 *
 *   // A reader that met 1.5 threw ReplanException.typesTooNarrow(file, "size:double", message).
 *   public Inference revise(Inference earlier, List<InputFile> files, List<String> findings) {
 *     return new Inference(Schema.parse(findings.get(0)), earlier.options(), List.of());
 *   }
 * }
 * }</pre>
 *
 * <p>{@link #open} is given columns of the settled schema, finds them in each file by name, and
 * parses straight to their types. Such a format itself applies {@link SharedOptions#SCHEMA}, {@link
 * SharedOptions#TYPES}, {@link SharedOptions#COLUMNS} and {@link SharedOptions#FIELDS}.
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
   * @param findings of each {@link ReplanException#typesTooNarrow} that this format's readers threw
   *     in the last attempt
   * @return warnings say only what changed
   */
  Inference revise(Inference earlier, List<InputFile> files, List<String> findings)
      throws IOException;

  @Override
  default Schema schema(InputFile file, ReadOptions options) throws IOException {
    return infer(List.of(file), options).schema();
  }
}
