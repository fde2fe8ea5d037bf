package dev.inlay.dataset.internal.plan;

import static java.util.Objects.requireNonNull;

import dev.inlay.dataset.internal.rows.RowSource;
import dev.inlay.dataset.internal.rows.Sequence;
import dev.inlay.index.Key;
import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.job.WriteOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Plans without touching a file. One part of unknown rows stands for what each job would give. */
public final class Forecast implements Planner {
  private final List<Supplier<String>> lines = new ArrayList<>();
  private final @Nullable ScanPlan fused;
  private @Nullable Partitioning result;
  private boolean exact = true;
  private boolean endsWithShuffle;
  private int jobs;

  private Forecast(@Nullable ScanPlan fused) {
    this.fused = fused;
  }

  public static Forecast of(Node node) {
    Forecast forecast = new Forecast(Origins.fusedInput(node));
    try {
      forecast.result = node.layout(forecast);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    forecast.endsWithShuffle = node.pendingShuffle() != null;
    return forecast;
  }

  static Partitioning shapeOf(Operation operation, List<Partitioning> shapes) {
    Forecast forecast = new Forecast(null);
    forecast.exact = false;
    try {
      return operation.combine(shapes, forecast).withParts(List.of());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The partitions, unless they depend on a job. */
  public Optional<Partitioning> layout() {
    return Optional.ofNullable(exact ? result : null);
  }

  /** Whether the rows will be in order, whatever the jobs find. */
  public boolean isSorted() {
    return Ordering.isSorted(requireNonNull(result));
  }

  /** One fact of every partition, if all are known. */
  public <T> Optional<List<T>> ofEachPart(Function<Part, @Nullable T> fact) {
    if (!exact) {
      return Optional.empty();
    }
    List<T> facts = new ArrayList<>();
    for (Part part : requireNonNull(result).parts()) {
      T value = fact.apply(part);
      if (value == null) {
        return Optional.empty();
      }
      facts.add(value);
    }
    return Optional.of(Collections.unmodifiableList(facts));
  }

  /** The jobs of a write. A shuffle that comes last writes the files itself. */
  public int jobsToWrite() {
    return endsWithShuffle ? jobs : jobs + 1;
  }

  public String explainWrite() {
    StringBuilder text = new StringBuilder();
    lines.forEach(line -> text.append(line.get()).append('\n'));
    if (!endsWithShuffle) {
      String partitions = layout().map(known -> known.parts().size() + " ").orElse("the ");
      text.append("Job %d, map only: write %spartitions\n".formatted(jobs + 1, partitions));
    }
    return text.toString();
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // Two plans of one input are read apart.
  public Partitioning read(ScanPlan input, List<String> columns) {
    Partitioning layout = new Partitioning(input.schema().select(columns), List.of(), List.of());
    if (input == fused) {
      return standIn(layout, null, true);
    }
    return job("map only: convert the input", layout, true);
  }

  @Override
  public Partitioning shuffle(Partitioning layout, WriteOptions options, String reason) {
    String how = layout.index().isEmpty() ? "in input order" : "shuffle by " + layout.index();
    return job(how + ": " + reason, layout, true);
  }

  @Override
  public Partitioning store(Partitioning layout, String reason) {
    return job("map only: " + reason, layout, Ordering.isSorted(layout));
  }

  @Override
  public Partitioning measure(Partitioning layout) {
    return job("map only: measure sizes and bounds", layout, Ordering.isSorted(layout));
  }

  private Partitioning job(String what, Partitioning layout, boolean sorted) {
    String line = "Job " + ++jobs + ", " + what;
    lines.add(() -> line);
    return standIn(layout, 1L, sorted);
  }

  private Partitioning standIn(Partitioning layout, @Nullable Long rows, boolean sorted) {
    exact = false;
    Key bound = layout.index().isEmpty() ? Key.of() : null;
    RowSource nothing = new Sequence(layout.schema(), List.of());
    return layout.withParts(List.of(new Part(nothing, rows, bound, bound, sorted)));
  }

  @Override
  public boolean isExact() {
    return exact;
  }

  @Override
  public void note(Supplier<String> line) {
    lines.add(() -> "  " + line.get());
  }
}
