package dev.inlay.asset;

import dev.inlay.dataset.Dataset;
import dev.inlay.dataset.Table;
import dev.inlay.error.UsageException;
import dev.inlay.input.Input;
import dev.inlay.job.CompactJob;
import dev.inlay.job.WriteOptions;
import dev.inlay.job.internal.resume.Fingerprint;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * A named table: a source, or one that is computed from other assets. Immutable: each {@code with}
 * method returns a changed copy.
 *
 * <p>A computed asset's name is its folder's. It is any text without a slash or a control character
 * that does not start with {@code .} or {@code _}.
 */
public final class Asset {
  /** Either kind of function, as one from datasets to a dataset. */
  interface Compute {
    Dataset apply(Configuration conf, List<Dataset> inputs) throws IOException;
  }

  private static final Pattern NAME = Pattern.compile("(?![._])[^/\\p{Cc}]+");

  private final String name;
  private final List<String> inputs;
  @Nullable Input source;
  @Nullable Compute compute;
  @Nullable Loading loading;
  Supplier<String> version = () -> "";
  @Nullable Schema columns;
  List<String> index = List.of();
  AssetStorage storage = AssetStorage.parquet();
  boolean rehearsed = true;

  /** The YAML lines of its parts, by the keys of {@link #place}. */
  Map<String, String> places = Map.of();

  private Asset(String name, List<String> inputs) {
    if (!NAME.matcher(name).matches()) {
      throw new UsageException(
          "\"%s\" cannot name an asset's folder: it is empty, starts with . or _, or holds a slash or a control character."
              .formatted(name));
    }
    this.name = name;
    this.inputs = List.copyOf(inputs);
  }

  /** Any input. It is read where it lies, and never written. */
  public static Asset source(String name, Input input) {
    Asset asset = new Asset(name, List.of());
    asset.source = input;
    return asset;
  }

  /**
   * A dataset that each build adds the input's new files to, as an {@linkplain
   * WriteOptions#withIncremental incremental import} does. It is never built afresh.
   */
  public static Asset loaded(String name, Input input, WriteOptions options) {
    Asset asset = new Asset(name, List.of());
    asset.loading = new Loading(input, options, false);
    return asset;
  }

  /** Has each build of a {@link #loaded} asset end with a {@link CompactJob}. */
  public Asset withCompaction() {
    Loading plain = loading;
    if (plain == null) {
      throw new UsageException(
          "Only an asset that is loaded can be compacted, and \"" + name + "\" is not.");
    }
    return changed(copy -> copy.loading = new Loading(plain.input(), plain.options(), true));
  }

  /** An asset that is computed in memory from the assets with these names. */
  public static Asset fromTables(String name, List<String> inputs, TableFunction function) {
    return computed(
        name,
        inputs,
        function,
        (conf, datasets) -> {
          List<Table> tables = new ArrayList<>();
          for (Dataset dataset : datasets) {
            boolean hasNoPartitions = dataset.sizes().filter(List::isEmpty).isPresent();
            tables.add(
                hasNoPartitions
                    ? Table.builder(dataset.schema()).build()
                    : dataset.collect(Integer.MAX_VALUE));
          }
          return Dataset.of(conf, function.apply(tables));
        });
  }

  /** An asset that is computed by jobs from the assets with these names. */
  public static Asset fromDatasets(String name, List<String> inputs, DatasetFunction function) {
    return computed(name, inputs, function, (conf, datasets) -> function.apply(datasets));
  }

  private static Asset computed(
      String name, List<String> inputs, Object function, Compute compute) {
    Asset asset = new Asset(name, inputs);
    asset.compute = compute;
    asset.version = () -> ClassBytes.fingerprint(function.getClass());
    return asset;
  }

  /** The name. */
  public String name() {
    return name;
  }

  /** The names of the assets that it is computed from; for a source, none. */
  public List<String> inputs() {
    return inputs;
  }

  /**
   * The columns that the function has to produce, in any order. They are stored in this one. A type
   * that is narrower than the declared one is widened, and any other difference is refused.
   */
  public Asset withColumns(Schema declared) {
    return changed(copy -> copy.columns = declared);
  }

  /** Sorts the result by these columns. By default it keeps the function's index and order. */
  public Asset withIndex(String... names) {
    return changed(copy -> copy.index = List.of(names));
  }

  /** How the result is kept; by default {@link AssetStorage#parquet}. */
  public Asset withStorage(AssetStorage chosen) {
    return changed(copy -> copy.storage = chosen);
  }

  /**
   * Takes the function for changed when, and only when, this text changes. By default it has
   * changed when the bytes of the top-level class in which it is written have, or those of a class
   * inside that. Captured values and the code of other classes are not seen.
   */
  public Asset withVersion(String declared) {
    return changed(copy -> copy.version = () -> "declared " + declared);
  }

  /**
   * Never tries the function on empty inputs, as one whose columns depend on the rows requires. Its
   * columns are then checked when it has run.
   */
  public Asset withoutRehearsal() {
    return changed(copy -> copy.rehearsed = false);
  }

  Asset withPlaces(Map<String, String> lines) {
    Asset copy = copy();
    copy.places = Map.copyOf(lines);
    return copy;
  }

  /** Where a part is declared: "", "index", "columns", "column NAME" or "input NAME". */
  String place(String part) {
    return places.getOrDefault(part, places.getOrDefault("", "The asset \"" + name + '"'));
  }

  /** A digest of all that is declared of a computed asset. */
  String definition() {
    Fingerprint fingerprint =
        new Fingerprint().add(version.get(), storage.version(), Objects.toString(columns, ""));
    return fingerprint.add(index.size()).add(index.toArray()).add(inputs.toArray()).toHex();
  }

  private Asset changed(Consumer<Asset> change) {
    if (source != null) {
      throw new UsageException(
          "\"" + name + "\" is a source, which takes its settings from its Input.");
    }
    Asset copy = copy();
    change.accept(copy);
    if (loading != null && (copy.columns != null || !(copy.storage instanceof ParquetStorage))) {
      throw new UsageException(
          "\"" + name + "\" is loaded, so it is a dataset, and its Input declares its columns.");
    }
    return copy;
  }

  private Asset copy() {
    Asset copy = new Asset(name, inputs);
    copy.source = source;
    copy.compute = compute;
    copy.loading = loading;
    copy.version = version;
    copy.columns = columns;
    copy.index = index;
    copy.storage = storage;
    copy.rehearsed = rehearsed;
    copy.places = places;
    return copy;
  }

  @Override
  public String toString() {
    return name;
  }
}
