package dev.inlay.asset;

import dev.inlay.asset.internal.graph.Mermaid;
import dev.inlay.asset.internal.graph.Workflow;
import dev.inlay.dataset.Dataset;
import dev.inlay.error.UsageException;
import dev.inlay.job.JobListener;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Assets that derive from each other, and the folder under which they are kept. Immutable.
 *
 * <pre>{@code
 * Pipeline pipeline = Pipeline.read(conf, new Path("pipeline.yaml"));
 * List<String> built = pipeline.build(conf);
 * Table summary = pipeline.open(conf, "summary").collect();
 * }</pre>
 */
public final class Pipeline {
  private final Path root;
  private final Graph graph;

  private Pipeline(Path root, Graph graph) {
    this.root = root;
    this.graph = graph;
  }

  /** See {@link #of(Path, List)}. */
  public static Pipeline of(Path root, Asset... assets) {
    return of(root, List.of(assets));
  }

  /**
   * These assets, in any order. Each computed one is kept in the folder of its name under the root.
   *
   * @throws UsageException for a name that is used twice, an unknown input or a cycle
   */
  public static Pipeline of(Path root, List<Asset> assets) {
    return new Pipeline(root, new Graph(assets));
  }

  /** Reads a YAML file, whose paths start at its folder. No source is opened yet. */
  public static Pipeline read(Configuration conf, Path file) throws IOException {
    return PipelineFile.read(conf, file);
  }

  /** The same assets under another root. */
  public Pipeline withRoot(Path other) {
    return new Pipeline(other, graph);
  }

  /**
   * Checks the whole pipeline's columns, and lists in order the computed assets that these need;
   * for no names, all of them. Writes nothing.
   *
   * @throws UsageException for a wrong column or type
   */
  public List<BuildStep> plan(Configuration conf, List<String> assets, Rebuild rebuild)
      throws IOException {
    return new Build(conf, graph, root).plan(assets, rebuild);
  }

  /**
   * Builds what is stale among these assets and those that they need, or among all. It stops at the
   * first that fails.
   *
   * @return the names of those that were built
   */
  public List<String> build(Configuration conf, String... assets) throws IOException {
    List<String> built = new ArrayList<>();
    for (BuildStep step : plan(conf, List.of(assets), Rebuild.CHANGED)) {
      if (step.reason().isPresent()) {
        step.run(JobListener.SILENT);
        built.add(step.asset());
      }
    }
    return built;
  }

  /** A source, or a computed asset as it was last built. */
  public Dataset open(Configuration conf, String name) throws IOException {
    Asset asset = graph.get(name);
    if (asset.source != null) {
      return Dataset.open(conf, asset.source);
    }
    Warehouse warehouse = new Warehouse(conf, root);
    return warehouse.load(asset, warehouse.require(asset));
  }

  /** These assets and those that they need, or all, as a Mermaid flowchart. */
  public String toMermaid(List<String> assets) {
    Set<String> sources =
        graph.all().stream()
            .filter(asset -> asset.source != null)
            .map(Asset::name)
            .collect(Collectors.toSet());
    return Mermaid.of(inputsOf(graph.neededBy(assets).stream()), sources);
  }

  /**
   * An Oozie workflow that builds these assets and those that they need, or all. Its actions read
   * the YAML file that the job's property {@code pipeline} names, which has to declare the same
   * assets.
   */
  public String toOozieWorkflow(List<String> assets) {
    return Workflow.of(
        inputsOf(graph.neededBy(assets).stream().filter(asset -> asset.source == null)));
  }

  private static Map<String, List<String>> inputsOf(Stream<Asset> assets) {
    Map<String, List<String>> inputs = new LinkedHashMap<>();
    assets.forEachOrdered(asset -> inputs.put(asset.name(), asset.inputs()));
    return inputs;
  }
}
