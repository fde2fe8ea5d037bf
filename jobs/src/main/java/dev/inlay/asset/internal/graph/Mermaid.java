package dev.inlay.asset.internal.graph;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Draws a pipeline as a Mermaid flowchart. */
public final class Mermaid {
  /** All but what neither Mermaid nor its Markdown gives a meaning to. */
  private static final Pattern SPECIAL = Pattern.compile("[^\\p{L}\\p{N} _]|(?<![\\p{L}\\p{N}])_");

  private Mermaid() {}

  /** Takes each asset with its inputs, which come before it. */
  public static String of(Map<String, List<String>> graph, Set<String> sources) {
    List<String> names = List.copyOf(graph.keySet());
    StringBuilder chart = new StringBuilder("flowchart LR\n");
    graph.forEach(
        (name, inputs) -> {
          int id = names.indexOf(name);
          String label =
              SPECIAL.matcher(name).replaceAll(found -> "#" + found.group().codePointAt(0) + ";");
          chart.append(
              sources.contains(name)
                  ? "  a%d[(\"%s\")]\n".formatted(id, label)
                  : "  a%d[\"%s\"]\n".formatted(id, label));
          inputs.stream()
              .distinct()
              .forEach(
                  input -> chart.append("  a%d --> a%d\n".formatted(names.indexOf(input), id)));
        });
    return chart.toString();
  }
}
