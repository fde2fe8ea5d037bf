package dev.inlay.dataset.internal.plan;

import dev.inlay.input.internal.InputPlan;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An operation and the nodes that it takes its inputs from. */
public final class Node {
  private final String description;
  private final List<Node> inputs;
  private final Operation operation;
  private final Layout shape;
  private volatile @Nullable Settled settled;

  /** Partitions that were worked out once, and what keeps their scratch files. */
  private record Settled(Layout layout, Closeable scratch) {}

  /** The operation of a node that reads an input. */
  record Reading(InputPlan plan) implements Operation {
    @Override
    public Layout combine(List<Layout> none, Planner planner) throws IOException {
      return planner.read(plan);
    }
  }

  private Node(String description, List<Node> inputs, Operation operation) {
    this.description = description;
    this.inputs = List.copyOf(inputs);
    this.operation = operation;
    shape = Forecast.shapeOf(operation, inputs.stream().map(Node::shape).toList());
  }

  public static Node of(String description, List<Node> inputs, Operation operation) {
    return new Node(description, inputs, operation);
  }

  public Node then(String description, Step step) {
    return new Node(description, List.of(this), step);
  }

  /** The schema and index, with no parts. */
  public Layout shape() {
    Layout known = settledLayout();
    return known == null ? shape : known.withParts(List.of());
  }

  public @Nullable Layout settledLayout() {
    Settled known = settled;
    return known == null ? null : known.layout;
  }

  /** Makes every later use of this node start from these partitions. */
  public void settle(Layout layout, Closeable scratch) {
    settled = new Settled(layout, scratch);
  }

  /** The last step, if it is a shuffle that has yet to run. */
  public @Nullable Repartitioning pendingShuffle() {
    return settled == null && operation instanceof Repartitioning shuffle ? shuffle : null;
  }

  public List<Node> inputs() {
    return inputs;
  }

  /** The inputs that have yet to be read, in order. */
  public List<InputPlan> unreadInputs() {
    List<InputPlan> plans = new ArrayList<>();
    findInputs(new HashSet<>(), plans);
    return plans;
  }

  private void findInputs(Set<Node> seen, List<InputPlan> plans) {
    if (settled == null && seen.add(this)) {
      if (operation instanceof Reading reading) {
        plans.add(reading.plan);
      }
      inputs.forEach(input -> input.findInputs(seen, plans));
    }
  }

  /** Works out the partitions. A node that is used twice runs its jobs once. */
  public Layout layout(Planner planner) throws IOException {
    return layout(planner, new HashMap<>());
  }

  private Layout layout(Planner planner, Map<Node, Layout> done) throws IOException {
    Layout known = settledLayout();
    if (known != null) {
      planner.note(
          () -> "%s: already done, %d partitions".formatted(description, known.parts().size()));
      return known;
    }
    Layout layout = done.get(this);
    if (layout == null) {
      List<Layout> given = new ArrayList<>();
      for (Node input : inputs) {
        given.add(input.layout(planner, done));
      }
      planner.note(() -> description);
      layout = operation.combine(given, planner);
      done.put(this, layout);
    }
    return layout;
  }
}
