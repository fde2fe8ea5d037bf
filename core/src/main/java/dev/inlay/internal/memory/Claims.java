package dev.inlay.internal.memory;

import java.util.EnumMap;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * What the task on this thread has taken of its {@linkplain TaskMemory room}. Whatever grows with
 * the data claims its size first. Outside a task, each claim is held only to the whole heap.
 */
public final class Claims implements AutoCloseable {
  /** A task's need is the sum of its greatest claim for each of these. */
  public enum Use {
    /** Schemas and parsers. */
    COLUMNS,
    /** A reader's record, block or pages. */
    READING,
    /** A list's elements in a tuple. */
    ELEMENTS,
    /** Encoded rows on their way to the writer: in a batch, the shuffle or the sort. */
    ROWS,
    /** The keys and extremes of open groups. */
    GROUPS,
    /** A writer's state for each column. */
    WRITER,
    /** A writer's open page or block. */
    PAGE,
    /** What the open file's footer will say. */
    FOOTER,
    /** The least and greatest key of each file. */
    BOUNDS
  }

  /** Less than this is not worth a claim. */
  public static final int SMALL = 256 << 10;

  private static final ThreadLocal<@Nullable Claims> CURRENT = new ThreadLocal<>();

  private final long room;
  private final long mostRoom;
  private final long sortBuffer;
  private final boolean inContainer;
  private final Map<Use, Long> greatest = new EnumMap<>(Use.class);
  private long largest;
  private String largestCause = "";

  private Claims(long room, long mostRoom, long sortBuffer, boolean inContainer) {
    this.room = room;
    this.mostRoom = mostRoom;
    this.sortBuffer = sortBuffer;
    this.inContainer = inContainer;
  }

  /** Holds this thread's claims to a task's room, until the result is closed. */
  public static Claims open(Configuration conf) {
    Claims claims =
        new Claims(
            TaskMemory.room(conf),
            TaskMemory.mostRoom(conf),
            TaskMemory.sortBuffer(conf),
            TaskMemory.isInContainer(conf));
    CURRENT.set(claims);
    return claims;
  }

  private static Claims current() {
    Claims open = CURRENT.get();
    return open != null ? open : new Claims(TaskMemory.mostRoom(), TaskMemory.mostRoom(), 0, false);
  }

  /** All that this thread may claim, for work that can make do with a part of it. */
  public static long room() {
    return current().room;
  }

  /** What it could claim if its task had the heap to itself. */
  public static long mostRoom() {
    return current().mostRoom;
  }

  /**
   * Says that a use is about to hold this many bytes in all.
   *
   * @param cause the subject of a sentence, such as "A row of 9.5 MiB"
   * @throws HeapShortage if they do not fit
   */
  public static void claim(Use use, long bytes, Supplier<String> cause) {
    claim(use, bytes, bytes, cause);
  }

  /** As the other, for a use that is expected to grow. A refusal advises a heap for its end. */
  public static void claim(Use use, long bytes, long expected, Supplier<String> cause) {
    if (bytes >= SMALL) {
      current().add(use, bytes, expected, cause);
    }
  }

  private void add(Use use, long bytes, long expected, Supplier<String> cause) {
    if (bytes <= greatest.getOrDefault(use, 0L)) {
      return;
    }
    greatest.put(use, bytes);
    if (bytes > largest) {
      largest = bytes;
      largestCause = cause.get();
    }
    long total = greatest.values().stream().mapToLong(Long::longValue).sum();
    if (total > room) {
      long eventual = total + Math.max(0, expected - bytes);
      throw HeapShortage.of(
          largestCause,
          total + sortBuffer,
          eventual + sortBuffer,
          total <= mostRoom ? eventual : 0,
          inContainer);
    }
  }

  @Override
  public void close() {
    CURRENT.remove();
  }
}
