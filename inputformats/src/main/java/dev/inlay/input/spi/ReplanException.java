package dev.inlay.input.spi;

import dev.inlay.error.DataException;

/**
 * What a {@link RowReader} throws if the data is good, but the plan for reading it was not.
 *
 * <pre>{@code
 * throw ReplanException.typesTooNarrow(
 *     part.file(), "size:double", "Column \"size\" has 1.5. Declare it as double.");
 * }</pre>
 *
 * <p>Inlay's own jobs revise the plan and run again. Anyone else's job fails with the message, so
 * it should name the option that avoids the need.
 */
public final class ReplanException extends DataException {
  private static final long serialVersionUID = 1;

  /** What has to change. */
  public enum Remedy {
    /** The finding goes to {@link InferringFormat#revise} of the file's format. */
    WIDEN,
    /** The file has to be read by one task. */
    READ_WHOLE
  }

  private final Remedy remedy;
  private final String file;
  private final String finding;

  /** Rebuilds a request that has travelled as text. Readers use the static methods. */
  public ReplanException(Remedy remedy, String file, String finding, String message) {
    super(message);
    this.remedy = remedy;
    this.file = file;
    this.finding = finding;
  }

  /**
   * Asks for wider types or further columns. Each request costs a run of the job, so read the rest
   * of the part first, and ask once for all that it needs.
   *
   * @param finding what {@link InferringFormat#revise} needs to know, in any form
   */
  public static ReplanException typesTooNarrow(InputFile file, String finding, String message) {
    return new ReplanException(Remedy.WIDEN, file.toString(), finding, message);
  }

  /** Asks for a file to be read whole, because two parts differ on where a record starts. */
  public static ReplanException splitsDisagree(InputFile file) {
    return new ReplanException(
        Remedy.READ_WHOLE,
        file.toString(),
        "",
        file
            + " cannot be read in parallel, because its quotes leave it unclear where records start. Set inlay.input.split to false.");
  }

  /** What has to change. */
  public Remedy remedy() {
    return remedy;
  }

  /** The file that was being read, as {@link InputFile#toString} gives it. */
  public String file() {
    return file;
  }

  /** What the reader found; empty unless the remedy is {@link Remedy#WIDEN}. */
  public String finding() {
    return finding;
  }
}
