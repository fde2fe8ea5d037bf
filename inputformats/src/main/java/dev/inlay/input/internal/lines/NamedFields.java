package dev.inlay.input.internal.lines;

import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.Words;
import java.util.ArrayList;
import java.util.List;

/** The fields of a record that names each one, in any order. Reused for every record. */
public final class NamedFields {
  private final List<String> names = new ArrayList<>();
  private final ByteSink values = new ByteSink();
  private final Fields given = new Fields();
  private final Fields arranged = new Fields();

  public void clear() {
    names.clear();
    values.clear();
    given.clear(values.array());
  }

  /** Copies a value of UTF-8. */
  public void add(String name, byte[] bytes, int from, int to, boolean quoted) {
    names.add(name);
    given.add(values.size(), values.size() + to - from, quoted ? Fields.QUOTED : 0);
    values.put(bytes, from, to - from);
    given.bytes = values.array();
  }

  public List<String> names() {
    return names;
  }

  /** The fields in the order of their {@link #names}. */
  public Fields fields() {
    return given;
  }

  /** The fields at these positions, with an empty one for -1. */
  public Fields arrange(int[] positions) {
    arranged.clear(given.bytes);
    for (int at : positions) {
      if (at < 0) {
        arranged.add(0, 0, 0);
      } else {
        arranged.add(given.starts[at], given.ends[at], given.flags[at]);
      }
    }
    arranged.ascii = Words.isAscii(given.bytes, 0, values.size());
    return arranged;
  }
}
