package dev.inlay.dataset.internal.rows;

import dev.inlay.dataset.PartitionContext;
import dev.inlay.dataset.PartitionFunction;
import dev.inlay.dataset.RowCursor;
import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.internal.value.RangeFilter;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a user's function makes of a partition.
 *
 * @param claimedRows how many rows it is said to give, if that is claimed
 * @param claimedBounds where their keys are said to lie, if that is claimed
 */
public record Mapped(
    RowSource input,
    Schema schema,
    SerializedValue function,
    int number,
    @Nullable SerializedValue argument,
    @Nullable SerializedValue sharedArgument,
    @Nullable Long claimedRows,
    @Nullable Range claimedBounds)
    implements RowSource {
  @Override
  public List<RowSource> inputs() {
    return List.of(input);
  }

  @Override
  public boolean computes() {
    return true;
  }

  @Override
  public RowCursor open(ReadRequest request, ReadContext context) throws IOException {
    PartitionFunction user = context.unpack(function, PartitionFunction.class);
    return new Output(input.open(ReadRequest.all(input.schema()), context), user, context);
  }

  private final class Output extends Relay implements PartitionContext {
    private final PartitionFunction user;
    private final ReadContext context;
    private final SchemaCheck columns = new SchemaCheck(schema);
    private final @Nullable RangeFilter bounds =
        claimedBounds == null ? null : claimedBounds.filter(schema);
    private @Nullable RowCursor output;
    private long rows;

    Output(RowCursor upstream, PartitionFunction user, ReadContext context) {
      super(upstream);
      this.user = user;
      this.context = context;
    }

    @Override
    public @Nullable Tuple next() throws IOException {
      context.countRow();
      Tuple row;
      try {
        if (output == null) {
          output = user.apply(upstream, this);
        }
        row = output.next();
        if (row != null) {
          columns.require(row);
        }
      } catch (RuntimeException e) {
        throw new DataException(
            "The function of map failed on partition %d: %s".formatted(number, e), e);
      }
      checkClaims(row);
      return row;
    }

    private void checkClaims(@Nullable Tuple row) throws DataException {
      if (row != null) {
        rows++;
        if (bounds != null && !bounds.contains(row)) {
          throw broken("bounds", "the row %.300s lies outside them".formatted(row));
        }
      } else if (claimedRows != null && rows != claimedRows) {
        throw broken("sizes", "%d rows became %d".formatted(claimedRows, rows));
      }
    }

    private DataException broken(String claim, String evidence) {
      return new DataException(
          "The function of map is said to preserve %s, but in partition %d %s. Use Preserves.NONE."
              .formatted(claim, number, evidence));
    }

    @Override
    public void close() throws IOException {
      try (upstream) {
        if (output != null) {
          output.close();
        }
      }
    }

    @Override
    public int number() {
      return number;
    }

    @Override
    public Schema inputSchema() {
      return input.schema();
    }

    @Override
    public Schema outputSchema() {
      return schema;
    }

    @Override
    public <T> T argument(Class<T> type) throws IOException {
      return type.cast(
          given(argument, "withPartitionArguments").unpack(context.conf().getClassLoader()));
    }

    @Override
    public <T> T sharedArgument(Class<T> type) throws IOException {
      return context.unpack(given(sharedArgument, "withSharedArgument"), type);
    }
  }

  private static SerializedValue given(@Nullable SerializedValue value, String option) {
    if (value == null) {
      throw new UsageException(
          "There is no such argument: give it with MapOptions." + option + ".");
    }
    return value;
  }
}
