package dev.inlay.manifest;

import dev.inlay.index.Key;
import java.io.Serializable;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One Parquet file of a dataset. A fact that is null is not known, as in a dataset that padawan
 * wrote.
 *
 * @param file its path from the dataset's folder
 * @param rows how many rows it holds
 * @param lower the key of its least row; a key of no values if there is no index
 * @param upper the key of its greatest row
 * @param sorted whether its rows are known to be in index order
 * @param bytes its size on disk
 * @param crc32c the CRC-32C of the whole file, unsigned
 */
public record Partition(
    String file,
    @Nullable Long rows,
    @Nullable Key lower,
    @Nullable Key upper,
    boolean sorted,
    @Nullable Long bytes,
    @Nullable Long crc32c)
    implements Serializable {
  /** The same partition under another name. */
  public Partition withFile(String file) {
    return new Partition(file, rows, lower, upper, sorted, bytes, crc32c);
  }

  /** The same partition with each bound that is known changed. */
  public Partition withBounds(UnaryOperator<Key> change) {
    return new Partition(
        file,
        rows,
        lower == null ? null : change.apply(lower),
        upper == null ? null : change.apply(upper),
        sorted,
        bytes,
        crc32c);
  }
}
