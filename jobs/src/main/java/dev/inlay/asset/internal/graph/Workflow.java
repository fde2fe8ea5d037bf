package dev.inlay.asset.internal.graph;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.error.UsageException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;

/**
 * Writes a pipeline as an Oozie workflow with one Java action for each computed asset. Oozie takes
 * only forks and joins that nest, so some assets wait for more than their own inputs.
 */
public final class Workflow {
  private static final int LONGEST_NODE_NAME = 39;

  private final List<String> order;
  private final Deque<String> nodes = new ArrayDeque<>();
  private int forks;

  private Workflow(Map<String, List<String>> graph) {
    order = List.copyOf(graph.keySet());
  }

  /** Takes each computed asset with its inputs, which come before it. */
  public static String of(Map<String, List<String>> graph) {
    Workflow workflow = new Workflow(graph);
    String first = workflow.schedule(Branch.of(graph), "done");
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
        .formatted(first, String.join("", workflow.nodes));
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
  private String schedule(List<Branch> branches, String next) {
    if (branches.size() != 1) {
      return branches.isEmpty() ? next : fork(branches, next);
    }
    List<Integer> ready = branches.get(0).ready();
    String later = schedule(branches.get(0).later(), next);
    return ready.size() == 1
        ? action(ready.get(0), later)
        : fork(ready.stream().map(asset -> new Branch(List.of(asset), List.of())).toList(), later);
  }

  private String fork(List<Branch> branches, String next) {
    int number = ++forks;
    nodes.push("  <join name=\"join-%d\" to=\"%s\"/>\n".formatted(number, next));
    StringBuilder paths = new StringBuilder();
    for (Branch branch : branches) {
      paths.append(
          "    <path start=\"%s\"/>\n".formatted(schedule(List.of(branch), "join-" + number)));
    }
    nodes.push("  <fork name=\"fork-%d\">\n%s  </fork>\n".formatted(number, paths));
    return "fork-" + number;
  }

  /**
   * The name passes through XML, Oozie's EL and a Configuration, none of which minds it encoded.
   */
  private String action(int place, String next) {
    String asset = order.get(place);
    String whole = "build-%d-%s".formatted(place + 1, asset.replaceAll("\\W", "_"));
    String name = whole.substring(0, Math.min(whole.length(), LONGEST_NODE_NAME));
    nodes.push(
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
