package dev.inlay.job.internal.run;

import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.input.spi.ReplanException;
import dev.inlay.internal.memory.HeapShortage;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.util.StringUtils;

/**
 * Why a task failed, in a form that reaches the client.
 *
 * @param order the task's place in input order
 * @param finding a {@link ReplanException}'s, the room that a cramped task needs, or else the stack
 *     trace
 * @param file a {@link ReplanException}'s, or else empty
 */
record Failure(Kind kind, long order, String message, String finding, String file) {
  enum Kind {
    READ_WHOLE,
    WIDEN,
    /** The task needs more room, which the heap has if it is shared out anew. */
    CRAMPED,
    /** The task needs a larger heap. */
    TOO_LARGE,
    DATA,
    USAGE,
    /** Anything that another attempt might not meet. */
    ACCIDENT
  }

  static Failure of(Throwable thrown, long order) {
    if (thrown instanceof UncheckedIOException unchecked && unchecked.getCause() != null) {
      return of(unchecked.getCause(), order);
    }
    String message = String.valueOf(thrown.getMessage());
    if (thrown instanceof ReplanException replan) {
      return new Failure(
          Kind.valueOf(replan.remedy().name()), order, message, replan.finding(), replan.file());
    }
    String trace = StringUtils.stringifyException(thrown);
    if (thrown instanceof HeapShortage shortage) {
      return shortage.roomToRetry() > 0
          ? new Failure(Kind.CRAMPED, order, message, String.valueOf(shortage.roomToRetry()), "")
          : new Failure(Kind.TOO_LARGE, order, message, trace, "");
    }
    if (thrown instanceof DataException || thrown instanceof UsageException) {
      return new Failure(
          thrown instanceof DataException ? Kind.DATA : Kind.USAGE, order, message, trace, "");
    }
    if (thrown instanceof OutOfMemoryError) {
      message =
          "A task ran out of memory. Give it a larger heap, or run fewer with Configuration.set(\"inlay.threads\").";
    } else if (!(thrown instanceof IOException)) {
      message = "A task failed: " + thrown;
    }
    return new Failure(Kind.ACCIDENT, order, message, trace, "");
  }

  boolean isReplan() {
    return kind == Kind.READ_WHOLE || kind == Kind.WIDEN;
  }

  ReplanException asReplan() {
    return new ReplanException(ReplanException.Remedy.valueOf(kind.name()), file, finding, message);
  }

  /** What the client is to throw; a {@link UsageException} is thrown from here. */
  IOException asException() {
    Exception inTask = new Exception("In the task: " + finding);
    if (kind == Kind.USAGE) {
      throw new UsageException(message, inTask);
    }
    return kind != Kind.DATA
        ? new IOException(message, inTask)
        : new DataException(message, inTask);
  }

  void write(DataOutput out) throws IOException {
    Text.writeString(out, kind.name());
    out.writeLong(order);
    Text.writeString(out, message);
    Text.writeString(out, finding);
    Text.writeString(out, file);
  }

  static Failure read(DataInput in) throws IOException {
    return new Failure(
        Kind.valueOf(Text.readString(in)),
        in.readLong(),
        Text.readString(in),
        Text.readString(in),
        Text.readString(in));
  }
}
