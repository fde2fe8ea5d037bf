package dev.inlay.asset;

import dev.inlay.asset.internal.yaml.Located;
import dev.inlay.error.UsageException;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Assets, each after its inputs. */
final class Graph {
  private static final int MOST_ASSETS = 1000;

  private final Map<String, Asset> assets = new LinkedHashMap<>();
  private final List<Asset> ordered;

  /** Refuses a name that is used twice, an unknown input and a cycle. */
  Graph(List<Asset> declared) {
    if (declared.size() > MOST_ASSETS) {
      throw new UsageException("A pipeline may have at most " + MOST_ASSETS + " assets.");
    }
    // Some file systems would give these one folder.
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (Asset asset : declared) {
      if (!names.add(asset.name())) {
        throw new Located(
            asset.place(""),
            "Two assets are named \"" + asset + "\", or differ only in case.",
            null);
      }
      assets.put(asset.name(), asset);
    }
    ordered = neededBy(List.copyOf(assets.keySet()));
  }

  Asset get(String name) {
    Asset asset = assets.get(name);
    if (asset == null) {
      throw new UsageException(unknown(name));
    }
    return asset;
  }

  List<Asset> all() {
    return ordered;
  }

  /** These assets and all that they derive from; for no names, every asset. */
  List<Asset> neededBy(List<String> names) {
    Set<Asset> done = new LinkedHashSet<>();
    for (String name : names.isEmpty() ? assets.keySet() : names) {
      visit(get(name), new LinkedHashSet<>(), done);
    }
    return List.copyOf(done);
  }

  private void visit(Asset asset, Set<String> path, Set<Asset> done) {
    if (done.contains(asset)) {
      return;
    }
    path.add(asset.name());
    for (String input : asset.inputs()) {
      String place = asset.place("input " + input);
      if (!assets.containsKey(input)) {
        throw new Located(place, unknown(input), null);
      }
      if (path.contains(input)) {
        String cycle =
            String.join(" needs ", path.stream().dropWhile(name -> !name.equals(input)).toList());
        throw new Located(
            place, "The assets form a cycle: " + cycle + " needs " + input + ".", null);
      }
      visit(get(input), path, done);
    }
    path.remove(asset.name());
    done.add(asset);
  }

  private String unknown(String name) {
    return "There is no asset \"%s\". The assets are: %s."
        .formatted(name, String.join(", ", assets.keySet()));
  }
}
