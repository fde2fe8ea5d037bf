package dev.inlay.input.parquet.internal;

import java.util.ArrayList;
import java.util.List;

/** The rows of a row group from {@code start} up to but not including {@code end}. */
record RowSpan(long start, long end) {
  /** The rows in both lists, each of which is in order. */
  static List<RowSpan> intersect(List<RowSpan> some, List<RowSpan> others) {
    List<RowSpan> both = new ArrayList<>();
    for (int i = 0, j = 0; i < some.size() && j < others.size(); ) {
      RowSpan a = some.get(i);
      RowSpan b = others.get(j);
      append(both, Math.max(a.start, b.start), Math.min(a.end, b.end));
      if (a.end < b.end) {
        i++;
      } else {
        j++;
      }
    }
    return both;
  }

  /** Adds any rows to the end of a list, joining spans that touch. */
  static void append(List<RowSpan> spans, long start, long end) {
    int last = spans.size() - 1;
    if (start < end && last >= 0 && spans.get(last).end == start) {
      spans.set(last, new RowSpan(spans.get(last).start, end));
    } else if (start < end) {
      spans.add(new RowSpan(start, end));
    }
  }
}
