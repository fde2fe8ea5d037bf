package dev.inlay.sky.internal.layout;

import dev.inlay.error.UsageException;
import dev.inlay.input.Input;
import dev.inlay.input.TupleReader;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.internal.codec.ByteSink;
import dev.inlay.internal.codec.KeyEncoder;
import dev.inlay.internal.table.hats.CatalogFiles;
import dev.inlay.internal.text.PathText;
import dev.inlay.job.internal.verify.PartitionCheck;
import dev.inlay.sky.Pixel;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jpountz.xxhash.XXHash64;
import net.jpountz.xxhash.XXHashFactory;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Holds an index to its catalog, by the sum of the hashes of each pixel's distinct values. An index
 * may name a value and a pixel once, as hats-import's does, or once for each row.
 */
final class IndexVerifier {
  private static final XXHash64 HASH = XXHashFactory.fastestJavaInstance().hash64();

  private final ByteSink key = new ByteSink();
  private final CatalogFiles index;
  private final Configuration conf;
  private final String column;

  IndexVerifier(CatalogFiles index) {
    this.index = index;
    conf = SharedOptions.withoutInputOptions(index.conf());
    column = index.properties().getOrDefault(CatalogProperties.INDEX_COLUMN, "");
  }

  List<String> faults(CatalogFiles catalog) {
    try {
      Column values = CatalogSchema.of(catalog).column(column);
      KeyEncoder encoder = new KeyEncoder(Schema.of(values), List.of(values.name()));
      Map<Pixel, Long> sums = new HashMap<>();
      long rows = addIndex(values, encoder, sums);
      for (CatalogFiles.Leaf leaf : catalog.leaves()) {
        sums.merge(
            new Pixel(leaf.order(), leaf.number()),
            -sumOfDistinct(leaf.path(), values, encoder),
            Long::sum);
      }
      List<String> faults = new ArrayList<>();
      sums.entrySet().stream()
          .filter(sum -> sum.getValue() != 0)
          .map(Map.Entry::getKey)
          .sorted()
          .findFirst()
          .ifPresent(
              pixel ->
                  faults.add(
                      "%s: it does not list just the values of \"%s\" that the pixel %s has."
                          .formatted(PathText.of(index.folder()), column, pixel)));
      CatalogVerifier.checkSummary(index, rows, faults);
      return faults;
    } catch (IOException | UsageException e) {
      return List.of(PartitionCheck.unreadable(index.folder(), e));
    }
  }

  private long addIndex(Column values, KeyEncoder encoder, Map<Pixel, Long> sums)
      throws IOException {
    if ("0".equals(index.properties().get(CatalogWriter.ROWS))) {
      return 0;
    }
    Input input =
        Input.builder(index.dataset())
            .format("parquet")
            .columns(values.name(), "Norder", "Npix")
            .type(values.name(), values.type())
            .type("Norder", Type.INT)
            .type("Npix", Type.LONG)
            .build();
    Set<Pixel> ofValue = new HashSet<>();
    long latest = 0;
    long count = 0;
    try (TupleReader rows = input.open(conf)) {
      for (Tuple row = rows.next(); row != null; row = rows.next(), count++) {
        long hash = hash(row, encoder);
        if (hash != latest && !ofValue.isEmpty()) {
          ofValue = new HashSet<>();
        }
        latest = hash;
        Pixel pixel =
            row.isNull(1) || row.isNull(2) ? null : new Pixel(row.getInt(1), row.getLong(2));
        if (pixel != null && ofValue.add(pixel)) {
          sums.merge(pixel, hash, Long::sum);
        }
      }
    }
    return count;
  }

  private long sumOfDistinct(Path pixel, Column values, KeyEncoder encoder) throws IOException {
    LongStream.Builder hashes = LongStream.builder();
    try (TupleReader rows =
        Input.builder(pixel)
            .format("parquet")
            .columns(values.name())
            .type(values.name(), values.type())
            .build()
            .open(conf)) {
      for (Tuple row = rows.next(); row != null; row = rows.next()) {
        hashes.add(hash(row, encoder));
      }
    }
    long[] sorted = hashes.build().sorted().toArray();
    return IntStream.range(0, sorted.length)
        .filter(at -> at == 0 || sorted[at] != sorted[at - 1])
        .mapToLong(at -> sorted[at])
        .sum();
  }

  /** Of a row's first value. Nobody looks up a null, so it counts for nothing. */
  private long hash(Tuple row, KeyEncoder encoder) {
    if (row.isNull(0)) {
      return 0;
    }
    key.clear();
    encoder.encode(row, key);
    return HASH.hash(key.array(), 0, key.size(), 0);
  }
}
