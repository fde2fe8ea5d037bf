package dev.inlay.asset;

import static java.util.Objects.requireNonNull;

import dev.inlay.asset.internal.yaml.Located;
import dev.inlay.dataset.Dataset;
import dev.inlay.dataset.Table;
import dev.inlay.error.UsageException;
import dev.inlay.input.Input;
import dev.inlay.job.JobListener;
import dev.inlay.job.JobResult;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** One build of a pipeline: works out what is stale, checks every column, and computes assets. */
final class Build {
  private final Configuration conf;
  private final Graph graph;
  private final Warehouse warehouse;
  private final Map<String, OpenedSource> sources = new HashMap<>();

  /** The version of each source, and of each asset that is up to date. */
  private final Map<String, String> versions = new HashMap<>();

  /** For each asset whose columns are known, a dataset with those and no rows. */
  private final Map<String, Dataset> shapes = new HashMap<>();

  Build(Configuration conf, Graph graph, Path root) throws IOException {
    this.conf = conf;
    this.graph = graph;
    warehouse = new Warehouse(conf, root);
  }

  List<BuildStep> plan(List<String> names, Rebuild rebuild) throws IOException {
    List<Asset> needed = graph.neededBy(names);
    Map<Path, Asset> folders = new HashMap<>();
    graph.all().stream()
        .filter(asset -> asset.source == null)
        .forEach(asset -> folders.put(warehouse.folder(asset), asset));
    List<BuildStep> steps = new ArrayList<>();
    for (Asset asset : graph.all()) {
      if (asset.source != null) {
        open(asset, asset.source, folders, needed.contains(asset));
        continue;
      }
      String reason = rebuild == Rebuild.ALL ? "it is forced" : whyStale(asset);
      if (reason != null && asset.loading == null) {
        rehearse(asset);
      }
      if (needed.contains(asset)) {
        steps.add(new BuildStep(this, asset, reason));
      }
    }
    return List.copyOf(steps);
  }

  /** A source that is not needed may be unreadable. What derives from it is then not checked. */
  private void open(Asset asset, Input input, Map<Path, Asset> folders, boolean needed)
      throws IOException {
    try {
      OpenedSource source = OpenedSource.open(conf, input, folders);
      sources.put(asset.name(), source);
      versions.put(asset.name(), source.version());
      setShape(asset, source.rows().schema(), source.rows().indexColumns());
    } catch (UsageException e) {
      if (needed) {
        throw Located.at(asset.place(""), e);
      }
    } catch (IOException e) {
      if (needed) {
        throw new IOException(asset.place("") + ": " + e.getMessage(), e);
      }
    }
  }

  private @Nullable String whyStale(Asset asset) throws IOException {
    Receipt receipt = warehouse.receipt(asset);
    if (receipt == null) {
      return "it has not been built";
    }
    if (!receipt.definition().equals(asset.definition())
        || receipt.inputs().size() != asset.inputs().size()) {
      return "its definition changed";
    }
    for (int i = 0; i < asset.inputs().size(); i++) {
      String input = asset.inputs().get(i);
      if (!receipt.inputs().get(i).equals(versions.get(input))) {
        return "its input " + input + (versions.containsKey(input) ? " changed" : " is rebuilt");
      }
    }
    if (asset.loading != null && asset.loading.hasWork(conf, warehouse.folder(asset))) {
      return "it has new files";
    }
    if (!warehouse.isIntact(asset, receipt)) {
      return "its files are missing or changed";
    }
    versions.put(asset.name(), receipt.version());
    setShape(asset, receipt.columns(), receipt.index());
    return null;
  }

  private void rehearse(Asset asset) {
    boolean possible = asset.rehearsed && shapes.keySet().containsAll(asset.inputs());
    Dataset rows = possible ? tryOnNoRows(asset) : null;
    if (rows != null) {
      setShape(asset, rows.schema(), rows.indexColumns());
    } else if (asset.columns != null) {
      Dataset declared = Declarations.enforce(asset, empty(asset.columns, List.of()));
      // The function may give an index, which the steps after it may need.
      if (!asset.index.isEmpty()) {
        setShape(asset, declared.schema(), declared.indexColumns());
      }
    }
  }

  /** Null if the function cannot do without rows. */
  private @Nullable Dataset tryOnNoRows(Asset asset) {
    try {
      return compute(
          asset, asset.inputs().stream().map(input -> requireNonNull(shapes.get(input))).toList());
    } catch (UsageException e) {
      throw Located.at(asset.place(""), e);
    } catch (IOException | RuntimeException needsRows) {
      return null;
    }
  }

  private void setShape(Asset asset, Schema columns, List<String> index) {
    shapes.put(asset.name(), empty(columns, index));
  }

  private Dataset empty(Schema columns, List<String> index) {
    return Dataset.of(
        warehouse.configuration(), Table.builder(columns).build(), index.toArray(String[]::new));
  }

  private Dataset compute(Asset asset, List<Dataset> inputs) throws IOException {
    return Declarations.enforce(
        asset, requireNonNull(asset.compute).apply(warehouse.configuration(), inputs));
  }

  JobResult run(Asset asset, JobListener listener) throws IOException {
    try {
      if (asset.loading == null) {
        return storeWidening(asset, listener);
      }
      JobResult result = asset.loading.run(conf, warehouse.folder(asset), asset.index, listener);
      warehouse.noteLoad(asset);
      return result;
    } catch (InterruptedIOException e) {
      throw e;
    } catch (UsageException e) {
      throw new UsageException(failed(asset, e.getMessage()), e);
    } catch (IOException e) {
      throw new IOException(failed(asset, e.getMessage()), e);
    } catch (RuntimeException e) {
      throw new IOException(failed(asset, e.toString()), e);
    }
  }

  private static String failed(Asset asset, @Nullable String cause) {
    return "The asset \"" + asset + "\" failed. " + cause;
  }

  private JobResult storeWidening(Asset asset, JobListener listener) throws IOException {
    try {
      return store(asset, listener);
    } catch (IOException | RuntimeException e) {
      if (!PlannedTypes.stopped(e)) {
        throw e;
      }
    }
    listener.warning(
        "\"%s\" starts again, with wider types. Declare its sources' types to save that time."
            .formatted(asset));
    for (String input : asset.inputs()) {
      if (sources.containsKey(input)) {
        sources.get(input).settle();
      }
    }
    return store(asset, listener);
  }

  private JobResult store(Asset asset, JobListener listener) throws IOException {
    List<Dataset> inputs = new ArrayList<>();
    List<String> inputVersions = new ArrayList<>();
    for (String name : asset.inputs()) {
      OpenedSource source = sources.get(name);
      if (source != null) {
        inputs.add(source.asPlanned().withListener(listener));
        inputVersions.add(source.version());
      } else {
        Receipt receipt = warehouse.require(graph.get(name));
        inputs.add(warehouse.load(graph.get(name), receipt).withListener(listener));
        inputVersions.add(receipt.version());
      }
    }
    return warehouse.save(asset, compute(asset, inputs), inputVersions, listener);
  }
}
