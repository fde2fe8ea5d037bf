package dev.inlay.asset.internal.graph;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.util.AbstractList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.Test;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

public class WorkflowTest {
  private final Map<String, List<String>> graph = new LinkedHashMap<>();
  private final Map<String, Element> nodes = new HashMap<>();

  @Test
  public void randomGraphsNestAndRunEachAssetOnceAfterItsInputs() throws Exception {
    Random random = new Random(8);
    for (int round = 0; round < 200; round++) {
      graph.clear();
      for (int i = 0; i < round % 12; i++) {
        graph.put(
            "a" + i, graph.keySet().stream().filter(earlier -> random.nextInt(4) == 0).toList());
      }
      Set<String> built = new HashSet<>();
      assertThat(follow(parse(), built)).isEqualTo("done");
      assertThat(built).isEqualTo(graph.keySet());
    }
  }

  @Test
  public void unconnectedChainsDoNotWaitForEachOther() throws Exception {
    graph.put("a", List.of("source"));
    graph.put("b", List.of("source"));
    graph.put("c", List.of("a"));
    assertThat(parse()).isEqualTo("fork-1");
    assertThat(child(nodes.get("build-1-a"), "ok").getAttribute("to")).isEqualTo("build-3-c");
  }

  /** Gives the first node's name. */
  private String parse() throws Exception {
    Element root =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new ByteArrayInputStream(Workflow.of(graph).getBytes(UTF_8)))
            .getDocumentElement();
    nodes.clear();
    elements(root, "*").forEach(node -> nodes.put(node.getAttribute("name"), node));
    return child(root, "start").getAttribute("to");
  }

  /** Goes as far as the end, or a join that this path did not fork for, and names that. */
  private String follow(String name, Set<String> built) {
    if (name.equals("done") || name.startsWith("join")) {
      return name;
    }
    Element node = nodes.remove(name);
    assertThat(node).as("%s is reached once", name).isNotNull();
    if (node.getTagName().equals("action")) {
      String asset = elements(node, "arg").get(2).getTextContent().replace("--step=", "");
      assertThat(built.containsAll(graph.get(asset))).as("inputs of %s", asset).isTrue();
      built.add(asset);
      return follow(child(node, "ok").getAttribute("to"), built);
    }
    Set<String> before = Set.copyOf(built);
    Set<String> joins = new HashSet<>();
    assertThat(elements(node, "path")).hasSizeGreaterThan(1);
    for (Element path : elements(node, "path")) {
      Set<String> onPath = new HashSet<>(before);
      joins.add(follow(path.getAttribute("start"), onPath));
      built.addAll(onPath);
    }
    assertThat(joins).hasSize(1);
    return follow(nodes.remove(joins.iterator().next()).getAttribute("to"), built);
  }

  private static Element child(Element parent, String tag) {
    return elements(parent, tag).get(0);
  }

  private static List<Element> elements(Element parent, String tag) {
    NodeList found = parent.getElementsByTagName(tag);
    return IntStream.range(0, found.getLength()).mapToObj(at -> (Element) found.item(at)).toList();
  }

  @Test
  public void branchesThatPartNeverWaitForEachOther() {
    graph.put("top", List.of());
    graph.put("left", List.of("top"));
    graph.put("right", List.of("top"));
    graph.put("under", List.of("left"));
    Branch left = new Branch(List.of(1), List.of(new Branch(List.of(3), List.of())));
    assertThat(Branch.of(graph))
        .containsExactly(new Branch(List.of(0), List.of(new Branch(List.of(2), List.of()), left)));
  }

  @Test
  public void theInputsOfALongChainAreEachLookedAtOnce() {
    AtomicLong looks = new AtomicLong();
    for (int asset = 0; asset < 1000; asset++) {
      String input = "a" + (asset - 1);
      graph.put(
          "a" + asset,
          new AbstractList<>() {
            @Override
            public String get(int index) {
              looks.incrementAndGet();
              return input;
            }

            @Override
            public int size() {
              return 1;
            }
          });
    }
    assertThat(Workflow.of(graph)).contains("build-1000-a999").doesNotContain("<fork");
    assertThat(looks).hasValue(1000);
  }
}
