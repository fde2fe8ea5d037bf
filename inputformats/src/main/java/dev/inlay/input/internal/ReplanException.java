package dev.inlay.input.internal;

import dev.inlay.error.DataException;
import dev.inlay.input.spi.InferringFormat;
import dev.inlay.input.spi.InputFile;

/**
 * The data is good, but the plan for reading it was not. Inlay's own jobs revise the plan and run
 * again. Anyone else's job fails with the message, so it names the file and the key to set.
 */
public final class ReplanException extends DataException {
  private static final long serialVersionUID = 1;

  /** What has to change. */
  public enum Remedy {
    /** The finding is for {@link InferringFormat#revise}. */
    WIDEN,
    /** The finding is the path of a file that has to be read whole. */
    READ_WHOLE
  }

  private final Remedy remedy;
  private final String finding;

  public ReplanException(Remedy remedy, String finding, String message) {
    super(message);
    this.remedy = remedy;
    this.finding = finding;
  }

  public static ReplanException typesTooNarrow(String finding, String message) {
    return new ReplanException(Remedy.WIDEN, finding, message);
  }

  public static ReplanException splitsDisagree(InputFile file) {
    return new ReplanException(
        Remedy.READ_WHOLE,
        file.toString(),
        file
            + " cannot be read in parallel, because its quotes leave it unclear where records"
            + " start. Set inlay.input.split to false.");
  }

  public Remedy remedy() {
    return remedy;
  }

  public String finding() {
    return finding;
  }
}
