package dev.inlay.dataset;

import dev.inlay.dataset.internal.plan.Mapping;
import dev.inlay.dataset.internal.rows.SerializedValue;
import dev.inlay.tuple.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@link Dataset#map} is told of its function. Immutable. */
public final class MapOptions {
  private @Nullable Schema schema;
  private @Nullable List<String> index;
  private Preserves preserves = Preserves.NONE;
  private @Nullable List<Object> partitionArguments;
  private @Nullable Object sharedArgument;

  private MapOptions() {}

  /** The same columns and index, no arguments, and nothing preserved. */
  public static MapOptions defaults() {
    return new MapOptions();
  }

  private MapOptions copy() {
    MapOptions copy = new MapOptions();
    copy.schema = schema;
    copy.index = index;
    copy.preserves = preserves;
    copy.partitionArguments = partitionArguments;
    copy.sharedArgument = sharedArgument;
    return copy;
  }

  /** The columns of the function's rows. */
  public MapOptions withSchema(Schema schema) {
    MapOptions copy = copy();
    copy.schema = schema;
    return copy;
  }

  /** The result's index. By default it is as much of the old one as the new columns have. */
  public MapOptions withIndex(List<String> index) {
    MapOptions copy = copy();
    copy.index = List.copyOf(index);
    return copy;
  }

  /** What the function leaves as it was, so that later steps can rely on it. */
  public MapOptions withPreserves(Preserves preserves) {
    MapOptions copy = copy();
    copy.preserves = preserves;
    return copy;
  }

  /** One serializable value for each partition, in order. */
  public MapOptions withPartitionArguments(List<?> arguments) {
    MapOptions copy = copy();
    copy.partitionArguments = List.copyOf(arguments);
    return copy;
  }

  /** A serializable value for all partitions. A lambda may as well capture it. */
  public MapOptions withSharedArgument(Object argument) {
    MapOptions copy = copy();
    copy.sharedArgument = argument;
    return copy;
  }

  Mapping toStep(PartitionFunction function) {
    return new Mapping(
        SerializedValue.of(function, "The function of map"),
        schema,
        index,
        preserves,
        partitionArguments == null
            ? null
            : partitionArguments.stream()
                .map(each -> SerializedValue.of(each, "An argument of map"))
                .toList(),
        sharedArgument == null
            ? null
            : SerializedValue.of(sharedArgument, "The shared argument of map"));
  }
}
