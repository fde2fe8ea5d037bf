package dev.inlay.input.internal.header;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives every column a name of its own. */
public final class UniqueNames {
  private UniqueNames() {}

  public static String unnamed(int field) {
    return "column" + field;
  }

  /** Numbers the cells that are empty, and adds _2, _3 and so on to those that repeat. */
  public static List<String> of(List<String> cells) {
    Set<String> taken = new HashSet<>(cells);
    Set<String> given = new HashSet<>();
    Map<String, Integer> suffixes = new HashMap<>();
    List<String> names = new ArrayList<>();
    for (String cell : cells) {
      String base = cell.isEmpty() ? unnamed(names.size()) : cell;
      String name = base;
      boolean free = cell.isEmpty() ? taken.add(name) : given.add(name);
      while (!free) {
        name = base + "_" + (1 + suffixes.merge(base, 1, Integer::sum));
        free = taken.add(name);
      }
      names.add(name);
    }
    return names;
  }
}
