package dev.inlay.internal.memory;

import dev.inlay.internal.conf.ByteSizes;

/**
 * A {@linkplain Claims claim} does not fit. The heap is still sound, as nothing was allocated. It
 * is an error so that no reader takes it for a bad record or a damaged file.
 */
public final class HeapShortage extends OutOfMemoryError {
  private static final long serialVersionUID = 1;

  /** Advice is a multiple of this, and enough for any record within the default limit. */
  private static final long STEP_MIB = 512;

  private final long roomToRetry;

  private HeapShortage(String message, long roomToRetry) {
    super(message);
    this.roomToRetry = roomToRetry;
  }

  static HeapShortage of(
      String cause, long needed, long expected, long roomToRetry, boolean inContainer) {
    // Twice, because the work stopped at the first claim that was too much, and more may follow.
    long advice = (TaskMemory.heapFor(2 * expected) / (STEP_MIB << 20) + 1) * STEP_MIB;
    return new HeapShortage(
        "%s needs a heap of at least %s. %s"
            .formatted(
                cause,
                ByteSizes.format(TaskMemory.heapFor(needed)),
                inContainer
                    ? "Set mapreduce.map.memory.mb and mapreduce.reduce.memory.mb to %d."
                        .formatted(advice * 5 / 4)
                    : "Give Java more, as in JAVA_OPTS=-Xmx%dm.".formatted(advice)),
        roomToRetry);
  }

  /** The same, with the name of the file that was being read. */
  public HeapShortage in(Object file) {
    String message = String.valueOf(getMessage());
    HeapShortage named =
        new HeapShortage(
            message.startsWith(file + ": ") ? message : file + ": " + message, roomToRetry);
    named.setStackTrace(getStackTrace());
    return named;
  }

  /** The room with which the task could get further; 0 if this heap does not have it. */
  public long roomToRetry() {
    return roomToRetry;
  }
}
