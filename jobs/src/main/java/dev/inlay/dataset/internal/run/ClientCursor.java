package dev.inlay.dataset.internal.run;

import dev.inlay.dataset.RowCursor;
import dev.inlay.dataset.internal.plan.Node;
import dev.inlay.dataset.internal.plan.Partitioning;
import dev.inlay.dataset.internal.rows.ReadContext;
import dev.inlay.dataset.internal.rows.ReadRequest;
import dev.inlay.error.UsageException;
import dev.inlay.job.internal.run.Scratch;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.lang.ref.Reference;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** A dataset's rows in the client. It owns the scratch files that they come from. */
public final class ClientCursor implements RowCursor {
  private final Node node;
  private final Schema schema;
  private final RowCursor rows;
  private final Scratch scratch;
  private final long limit;
  private long count;

  ClientCursor(Node node, Partitioning layout, Configuration conf, Scratch scratch, long limit)
      throws IOException {
    this.node = node;
    this.scratch = scratch;
    this.limit = limit;
    schema = layout.schema();
    requireWithin(limit, layout);
    rows = layout.source().open(ReadRequest.all(schema), ReadContext.inClient(conf));
  }

  /** Refuses at once what is known to be too much. */
  static void requireWithin(long limit, Partitioning layout) {
    if (layout.parts().stream().mapToLong(part -> Objects.requireNonNullElse(part.rows(), 0L)).sum()
        > limit) {
      throw tooMany(limit);
    }
  }

  private static UsageException tooMany(long limit) {
    return new UsageException(
        "The dataset has more than the %d rows that collect may take. Pass a higher limit, slice it first, or use read or write."
            .formatted(limit));
  }

  public Schema schema() {
    return schema;
  }

  @Override
  public @Nullable Tuple next() throws IOException {
    Tuple row = rows.next();
    if (row != null && ++count > limit) {
      throw tooMany(limit);
    }
    return row;
  }

  @Override
  public void close() throws IOException {
    try (scratch) {
      rows.close();
    } finally {
      // The node keeps the files of earlier jobs.
      Reference.reachabilityFence(node);
    }
  }
}
