package dev.inlay.job.internal.sort;

import dev.inlay.internal.batch.KeyedRows;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import org.apache.hadoop.io.IOUtils;

/** Merges sorted runs. Of equal keys, those of an earlier run come first. */
final class RunMerger {
  /** Takes one row, which is good only during the call. */
  interface Output {
    void add(KeyedRows rows, int row) throws IOException;
  }

  private record Head(SpillFile.Cursor cursor, int run) implements Comparable<Head> {
    @Override
    public int compareTo(Head other) {
      KeyedRows those = other.cursor.rows();
      int that = other.cursor.row();
      int order =
          cursor
              .rows()
              .compareKey(cursor.row(), those.keys(), those.keyStart(that), those.keyEnd(that));
      return order != 0 ? order : Integer.compare(run, other.run);
    }
  }

  private RunMerger() {}

  static void merge(List<SpillFile> runs, Output output) throws IOException {
    List<SpillFile.Cursor> cursors = new ArrayList<>();
    try {
      PriorityQueue<Head> heads = new PriorityQueue<>();
      for (SpillFile run : runs) {
        SpillFile.Cursor cursor = run.cursor();
        cursors.add(cursor);
        if (cursor.advance()) {
          heads.add(new Head(cursor, cursors.size()));
        }
      }
      while (!heads.isEmpty()) {
        drain(heads.remove(), heads, output);
      }
    } finally {
      cursors.forEach(IOUtils::closeStream);
    }
  }

  /** Stays with one run for as long as it leads, which on ordered input is to its end. */
  private static void drain(Head leader, PriorityQueue<Head> others, Output output)
      throws IOException {
    Head second = others.peek();
    do {
      output.add(leader.cursor.rows(), leader.cursor.row());
      if (!leader.cursor.advance()) {
        return;
      }
    } while (second == null || leader.compareTo(second) < 0);
    others.add(leader);
  }
}
