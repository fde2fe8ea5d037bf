package dev.inlay.dataset;

import dev.inlay.tuple.Schema;
import java.io.IOException;

/** What a {@link PartitionFunction} knows of its partition. */
public interface PartitionContext {
  /** The partition's position in the dataset, from 0. */
  int number();

  /** The columns of the rows that come in. */
  Schema inputSchema();

  /** The columns that the function's rows have to have. */
  Schema outputSchema();

  /** This partition's entry in {@link MapOptions#withPartitionArguments}. */
  <T> T argument(Class<T> type) throws IOException;

  /** The value of {@link MapOptions#withSharedArgument}. */
  <T> T sharedArgument(Class<T> type) throws IOException;
}
