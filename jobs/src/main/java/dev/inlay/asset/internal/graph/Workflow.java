package dev.inlay.asset.internal.graph;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.inlay.error.UsageException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Writes a pipeline as an Oozie workflow with one Java action for each computed asset. Oozie takes
 * only forks and joins that nest, so some assets wait for more than their own inputs.
 */
public final class Workflow {
  private static final int LONGEST_NODE_NAME = 39;

  private final Map<String, List<String>> graph;
  private final List<String> order;
  private final StringBuilder nodes = new StringBuilder();
  private int forks;

  private Workflow(Map<String, List<String>> graph) {
    this.graph = graph;
    order = List.copyOf(graph.keySet());
  }

  /** Takes each computed asset with its inputs, which come before it. */
  public static String of(Map<String, List<String>> graph) {
    Workflow workflow = new Workflow(graph);
    String first = workflow.schedule(workflow.order, "done");
    return """
        <?xml version="1.0" encoding="UTF-8"?>
        <!-- Put inlay.jar in lib/, and set "pipeline" to the YAML file's path on the cluster. -->
        <workflow-app name="inlay-build" xmlns="uri:oozie:workflow:1.0">
          <parameters>
            <property>
              <name>pipeline</name>
            </property>
          </parameters>
          <global>
            <resource-manager>${resourceManager}</resource-manager>
            <name-node>${nameNode}</name-node>
          </global>
          <start to="%s"/>
        %s  <kill name="failed">
            <message>${wf:errorMessage(wf:lastErrorNode())}</message>
          </kill>
          <end name="done"/>
        </workflow-app>
        """
        .formatted(first, workflow.nodes);
  }

  /** The asset that an action's {@code --step} stands for. */
  public static String assetOf(String step) {
    try {
      return URLDecoder.decode(step, UTF_8);
    } catch (IllegalArgumentException e) {
      throw new UsageException("It takes a URL-encoded name, not \"" + step + "\".", e);
    }
  }

  /** Puts nodes that build the assets and go on to the next in front, and names the first. */
  private String schedule(List<String> assets, String next) {
    if (assets.size() <= 1) {
      return assets.isEmpty() ? next : action(assets.get(0), next);
    }
    List<List<String>> groups = unconnectedGroups(assets);
    if (groups.size() > 1) {
      return fork(groups, next);
    }
    List<String> ready =
        assets.stream().filter(asset -> Collections.disjoint(assets, inputs(asset))).toList();
    List<String> waiting = assets.stream().filter(asset -> !ready.contains(asset)).toList();
    return schedule(ready, schedule(waiting, next));
  }

  private List<String> inputs(String asset) {
    return requireNonNull(graph.get(asset));
  }

  private List<List<String>> unconnectedGroups(List<String> assets) {
    List<Set<String>> groups = new ArrayList<>();
    for (String asset : assets) {
      Set<String> merged = new HashSet<>(Set.of(asset));
      groups.stream()
          .filter(group -> !Collections.disjoint(group, inputs(asset)))
          .forEach(merged::addAll);
      groups.removeIf(merged::containsAll);
      groups.add(merged);
    }
    return groups.stream().map(group -> assets.stream().filter(group::contains).toList()).toList();
  }

  private String fork(List<List<String>> groups, String next) {
    int number = ++forks;
    nodes.insert(0, "  <join name=\"join-%d\" to=\"%s\"/>\n".formatted(number, next));
    StringBuilder paths = new StringBuilder();
    for (List<String> group : groups) {
      paths.append("    <path start=\"%s\"/>\n".formatted(schedule(group, "join-" + number)));
    }
    nodes.insert(0, "  <fork name=\"fork-%d\">\n%s  </fork>\n".formatted(number, paths));
    return "fork-" + number;
  }

  /**
   * The name passes through XML, Oozie's EL and a Configuration, none of which minds it encoded.
   */
  private String action(String asset, String next) {
    String whole = "build-%d-%s".formatted(order.indexOf(asset) + 1, asset.replaceAll("\\W", "_"));
    String name = whole.substring(0, Math.min(whole.length(), LONGEST_NODE_NAME));
    nodes.insert(
        0,
        """
          <action name="%s">
            <java>
              <main-class>dev.inlay.oozie.InlayAction</main-class>
              <arg>build</arg>
              <arg>${pipeline}</arg>
              <arg>--step=%s</arg>
              <capture-output/>
            </java>
            <ok to="%s"/>
            <error to="failed"/>
          </action>
        """
            .formatted(name, URLEncoder.encode(asset, UTF_8), next));
    return name;
  }
}
