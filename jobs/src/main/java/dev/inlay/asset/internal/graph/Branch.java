package dev.inlay.asset.internal.graph;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * Assets that can be built beside those of other branches. Each is given by its place in the graph.
 *
 * @param ready those that need no other of the branch
 * @param later the branches that the rest fall into once those are built
 */
record Branch(List<Integer> ready, List<Branch> later) {
  /**
   * Takes each asset with its inputs, which come before it. An asset's level is the longest chain
   * of inputs behind it. Branches grow from the deepest level up, so each input is seen only once.
   */
  static List<Branch> of(Map<String, List<String>> graph) {
    Map<String, Integer> places = new HashMap<>();
    List<List<Integer>> users = new ArrayList<>();
    Map<Integer, List<Integer>> byLevel = new TreeMap<>(Comparator.reverseOrder());
    int[] levels = new int[graph.size()];
    graph.forEach(
        (asset, inputs) -> {
          int place = users.size();
          for (String input : inputs) {
            Integer from = places.get(input);
            if (from != null) {
              users.get(from).add(place);
              levels[place] = Math.max(levels[place], levels[from] + 1);
            }
          }
          places.put(asset, place);
          users.add(new ArrayList<>());
          byLevel.computeIfAbsent(levels[place], unused -> new ArrayList<>()).add(place);
        });
    Forest forest = new Forest(graph.size());
    byLevel.values().forEach(level -> forest.addLevel(level, users));
    return List.copyOf(forest.byLast.values());
  }

  /** The branches so far, as disjoint sets of assets. A set is known by its last asset. */
  private static final class Forest {
    private final Map<Integer, Branch> byLast = new TreeMap<>();
    private final int[] towardsLast;

    Forest(int assets) {
      towardsLast = IntStream.range(0, assets).toArray();
    }

    /** Puts assets in front of the branches that use them, which joins those into one. */
    void addLevel(List<Integer> level, List<List<Integer>> users) {
      Set<Integer> used = new TreeSet<>();
      level.forEach(asset -> users.get(asset).forEach(user -> used.add(lastOf(user))));
      level.forEach(asset -> users.get(asset).forEach(user -> join(asset, user)));
      Map<Integer, Branch> grown = new HashMap<>();
      for (int asset : level) {
        grown
            .computeIfAbsent(
                lastOf(asset), unused -> new Branch(new ArrayList<>(), new ArrayList<>()))
            .ready
            .add(asset);
      }
      for (int last : used) {
        requireNonNull(grown.get(lastOf(last))).later.add(requireNonNull(byLast.remove(last)));
      }
      byLast.putAll(grown);
    }

    private void join(int one, int other) {
      int a = lastOf(one);
      int b = lastOf(other);
      towardsLast[Math.min(a, b)] = Math.max(a, b);
    }

    private int lastOf(int asset) {
      int at = asset;
      while (towardsLast[at] != at) {
        towardsLast[at] = towardsLast[towardsLast[at]];
        at = towardsLast[at];
      }
      return at;
    }
  }
}
