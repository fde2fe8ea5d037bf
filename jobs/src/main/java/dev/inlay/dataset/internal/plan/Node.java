package dev.inlay.dataset.internal.plan;

import static java.util.Objects.requireNonNull;

import dev.inlay.error.UsageException;
import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.internal.table.TableSnapshot;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An operation and the nodes that it takes its inputs from. */
public final class Node {
  /** A task reads through one cursor a step, each inside the next, on a stack of 1 MiB. */
  private static final int MOST_STEPS = 500;

  private final String description;
  private final List<Node> inputs;
  private final Operation operation;
  private final Partitioning shape;
  private final int steps;

  /** What this node itself reads. */
  private @Nullable ScanPlan scan;

  private volatile @Nullable Settled settled;

  /** Partitions that were worked out once, and what keeps their scratch files. */
  private record Settled(Partitioning layout, Closeable scratch) {}

  /**
   * The operation of a node that reads an input. Only the columns that later steps use are read.
   */
  record Reading(ScanPlan plan) implements Operation {
    @Override
    public Partitioning combine(List<Partitioning> none, Planner planner) throws IOException {
      return read(plan.schema().names(), planner);
    }

    Partitioning read(Collection<String> used, Planner planner) throws IOException {
      List<String> all = plan.schema().names();
      List<String> columns = all.stream().filter(used::contains).toList();
      Partitioning read = planner.read(plan, columns.isEmpty() ? all : columns);
      return Columns.pad(read, plan.schema()).withIndex(plan.indexColumns());
    }
  }

  private Node(String description, List<Node> inputs, Operation operation) {
    this.description = description;
    this.inputs = List.copyOf(inputs);
    this.operation = operation;
    steps =
        inputs.stream().mapToInt(input -> input.steps).max().orElse(-1)
            + (operation instanceof Concatenation ? 0 : 1);
    if (steps > MOST_STEPS) {
      throw new UsageException(
          "A chain has at most %d steps. Store the rows so far, and go on from those."
              .formatted(MOST_STEPS));
    }
    shape = Forecast.shapeOf(operation, inputs.stream().map(Node::shape).toList());
  }

  public static Node of(String description, List<Node> inputs, Operation operation) {
    return new Node(description, inputs, operation);
  }

  public Node then(String description, Step step) {
    return new Node(description, List.of(this), step);
  }

  Node reading(ScanPlan read) {
    scan = read;
    return this;
  }

  /** Every table that the rows come from, in the state in which it was read. */
  public List<TableSnapshot> tables() {
    return scans().stream().flatMap(each -> each.tables().stream()).toList();
  }

  /** Whether it has each row of its {@link #scans} once and unchanged. */
  public boolean keepsRows() {
    List<Node> nodes = inputsFirst(/* pastSettled= */ true);
    boolean usesEachOnce =
        nodes.stream().mapToInt(node -> node.inputs.size()).sum() == nodes.size() - 1;
    return usesEachOnce
        && nodes.stream().allMatch(node -> node.inputs.isEmpty() || node.operation.keepsRows());
  }

  /** Whether its rows are exactly all those of its {@link #scans}. */
  public boolean copiesScans() {
    return keepsRows()
        && inputsFirst(/* pastSettled= */ true).stream()
            .filter(node -> node.inputs.isEmpty())
            .allMatch(node -> node.scan != null && !node.scan.isFiltered());
  }

  /** Every scan that the rows come from. */
  public List<ScanPlan> scans() {
    return inputsFirst(/* pastSettled= */ true).stream()
        .map(node -> node.scan)
        .filter(Objects::nonNull)
        .toList();
  }

  /** The schema and index, with no parts. */
  public Partitioning shape() {
    Partitioning known = settledLayout();
    return known == null ? shape : known.withParts(List.of());
  }

  public @Nullable Partitioning settledLayout() {
    Settled known = settled;
    return known == null ? null : known.layout;
  }

  /** Makes every later use of this node start from these partitions. */
  public void settle(Partitioning layout, Closeable scratch) {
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
  public List<ScanPlan> unreadInputs() {
    List<ScanPlan> plans = new ArrayList<>();
    for (Node node : inputsFirst(/* pastSettled= */ false)) {
      if (node.settled == null && node.operation instanceof Reading reading) {
        plans.add(reading.plan);
      }
    }
    return plans;
  }

  /** Works out the partitions. A node that is used twice runs its jobs once. */
  public Partitioning layout(Planner planner) throws IOException {
    Map<Node, Partitioning> done = new HashMap<>();
    List<Node> nodes = inputsFirst(/* pastSettled= */ false);
    Map<Node, Set<String>> used = usedColumns(nodes);
    for (Node node : nodes) {
      done.put(node, node.layout(planner, done, used.getOrDefault(node, Set.of())));
    }
    return requireNonNull(done.get(this));
  }

  /** For each of these nodes, the columns of its rows that anything looks at. This node is last. */
  private Map<Node, Set<String>> usedColumns(List<Node> nodes) {
    Map<Node, Set<String>> used =
        new HashMap<>(Map.of(this, new HashSet<>(shape.schema().names())));
    for (int i = nodes.size() - 1; i >= 0; i--) {
      Node node = nodes.get(i);
      for (Node input : node.inputs) {
        used.computeIfAbsent(input, first -> new HashSet<>())
            .addAll(node.operation.columnsUsed(input.shape, requireNonNull(used.get(node))));
      }
    }
    return used;
  }

  private Partitioning layout(Planner planner, Map<Node, Partitioning> done, Set<String> used)
      throws IOException {
    Partitioning known = settledLayout();
    if (known != null) {
      planner.note(
          () -> "%s: already done, %d partitions".formatted(description, known.parts().size()));
      return known;
    }
    planner.note(() -> description);
    if (operation instanceof Reading reading) {
      return reading.read(used, planner);
    }
    return operation.combine(
        inputs.stream().map(input -> requireNonNull(done.get(input))).toList(), planner);
  }

  /** All that this node needs, and itself. A loop of concats is too deep for recursion. */
  private List<Node> inputsFirst(boolean pastSettled) {
    Set<Node> ordered = new LinkedHashSet<>();
    Set<Node> seen = new HashSet<>();
    Deque<Node> pending = new ArrayDeque<>(List.of(this));
    while (!pending.isEmpty()) {
      Node node = pending.element();
      if (seen.add(node) && (pastSettled || node.settled == null)) {
        for (int i = node.inputs.size() - 1; i >= 0; i--) {
          pending.push(node.inputs.get(i));
        }
      } else {
        ordered.add(pending.pop());
      }
    }
    return List.copyOf(ordered);
  }
}
