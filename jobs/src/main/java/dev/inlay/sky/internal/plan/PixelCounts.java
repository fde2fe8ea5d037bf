package dev.inlay.sky.internal.plan;

import dev.inlay.error.DataException;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.KeyEncoder;
import dev.inlay.internal.table.StagedPartition;
import dev.inlay.job.internal.shuffle.KeyRanges;
import dev.inlay.sky.Pixel;
import dev.inlay.sky.internal.geometry.Healpix;
import dev.inlay.sky.internal.geometry.Tiling;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The pixels that rows are to be written to, each with how many it will get. */
public record PixelCounts(SortedMap<Pixel, Long> rows) {
  public Tiling tiling() {
    return new Tiling(rows.keySet());
  }

  public long total() {
    return rows.values().stream().mapToLong(Long::longValue).sum();
  }

  /**
   * A range of {@code _healpix_29} for each pixel, shared evenly among at most so many reducers.
   */
  public KeyRanges ranges(int reducers) {
    if (rows.isEmpty()) {
      return KeyRanges.one();
    }
    Tuple key = new Tuple(Schema.of(Column.of(Healpix.INDEX_COLUMN, Type.LONG)));
    KeyEncoder encoder = new KeyEncoder(key.schema(), key.schema().names());
    List<byte[]> starts = new ArrayList<>();
    int[] reducerOfRange = new int[rows.size()];
    double share = (double) total() / reducers;
    int reducer = 0;
    long before = 0;
    for (Map.Entry<Pixel, Long> pixel : rows.entrySet()) {
      double middle = (double) before + pixel.getValue() / 2.0;
      if (before > 0 && pixel.getValue() > 0 && middle > share * (reducer + 1)) {
        reducer = Math.min(reducers - 1, reducer + 1);
      }
      before += pixel.getValue();
      reducerOfRange[starts.size()] = reducer;
      ByteSink start = new ByteSink(2 * Long.BYTES);
      key.setLong(0, pixel.getKey().start());
      encoder.encode(key, start);
      starts.add(start.toArray());
    }
    return new KeyRanges(starts.subList(1, starts.size()), reducerOfRange);
  }

  /** Gives each pixel that has rows its file, and refuses files that do not match the count. */
  public SortedMap<Pixel, StagedPartition> assign(List<StagedPartition> inOrder)
      throws DataException {
    List<Long> counted = rows.values().stream().filter(count -> count > 0).toList();
    if (!counted.equals(inOrder.stream().map(file -> file.partition().rows()).toList())) {
      throw new DataException(
          "The rows that were written are not those that were counted, so the input must have"
              + " changed meanwhile. Nothing was published.");
    }
    SortedMap<Pixel, StagedPartition> files = new TreeMap<>();
    rows.forEach(
        (pixel, count) -> {
          if (count > 0) {
            files.put(pixel, inOrder.get(files.size()));
          }
        });
    return files;
  }
}
