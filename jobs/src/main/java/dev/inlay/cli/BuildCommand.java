package dev.inlay.cli;

import static java.util.Objects.requireNonNull;

import dev.inlay.asset.BuildStep;
import dev.inlay.asset.Pipeline;
import dev.inlay.asset.Rebuild;
import dev.inlay.asset.internal.graph.Workflow;
import dev.inlay.error.UsageException;
import dev.inlay.internal.conf.ConfValues;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeysPublic;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    customSynopsis = "inlay build PIPELINE.yaml [ASSET...] [OPTIONS]",
    description =
        "Builds the named assets and what they need, or all. An asset whose definition and inputs are unchanged is skipped. Paths in the YAML file start at its folder.",
    footer = {
      "  inlay build pipeline.yaml",
      "  inlay build pipeline.yaml daily_highs --dry-run",
      "  inlay build pipeline.yaml --oozie > workflow.xml"
    })
final class BuildCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "PIPELINE.yaml", description = "The pipeline.")
  @Nullable Path file;

  @Parameters(index = "1..*", paramLabel = "ASSET", description = "What to build. Default: all.")
  List<String> assets = new ArrayList<>();

  @Option(names = "--force", description = "Build even what is up to date.")
  boolean force;

  @Option(
      names = "--dry-run",
      description = "Check the pipeline, and print what would be built and why.")
  boolean dryRun;

  @Option(
      names = "--root",
      paramLabel = "DIR",
      description = "Keep the assets here, and not where the file says.")
  @Nullable Path root;

  @Option(
      names = "--mermaid",
      description = "Print the graph as a Mermaid flowchart, and build nothing.")
  boolean mermaid;

  @Option(names = "--oozie", description = "Print an Oozie workflow, and build nothing.")
  boolean oozie;

  @Option(
      names = "--step",
      paramLabel = "ASSET",
      description = "Build one asset alone, as a workflow's action does. The name is URL-encoded.")
  @Nullable String step;

  @Override
  String optionPrefix() {
    return "options.";
  }

  @Override
  boolean writes() {
    return true;
  }

  @Override
  void run(Configuration conf, Console console) throws IOException {
    if ((mermaid || oozie)
        && (mermaid == oozie || force || dryRun || root != null || step != null)) {
      throw new UsageException("--mermaid and --oozie take no other option of build.");
    }
    if (printsReport() && (mermaid || oozie || dryRun)) {
      throw new UsageException(
          "--json reports what was built, so it does not go with --dry-run, --mermaid or --oozie.");
    }
    if (step != null && !assets.isEmpty()) {
      throw new UsageException("--step builds one asset, so it takes no other names.");
    }
    // As Foreground does, but before the plan opens the file systems.
    conf.setBoolean(CommonConfigurationKeysPublic.FS_AUTOMATIC_CLOSE_KEY, false);
    Pipeline pipeline = Pipeline.read(conf, requireNonNull(file));
    if (mermaid || oozie) {
      console.print(mermaid ? pipeline.toMermaid(assets) : pipeline.toOozieWorkflow(assets));
    } else {
      build(root == null ? pipeline : pipeline.withRoot(root), conf, console);
    }
  }

  private void build(Pipeline pipeline, Configuration conf, Console console) throws IOException {
    List<String> names =
        step == null ? assets : List.of(ConfValues.parse("--step", step, Workflow::assetOf));
    for (BuildStep next : pipeline.plan(conf, names, force ? Rebuild.ALL : Rebuild.CHANGED)) {
      if (step != null && !names.contains(next.asset())) {
        continue;
      }
      if (dryRun) {
        console.print(next + "\n");
      } else if (next.reason().isEmpty()) {
        console.tell(next.toString());
      } else {
        console.tell("Building " + next.asset() + ": " + next.reason().get() + ".");
        Foreground.runSteps((settings, listener) -> next.run(listener), conf, console);
      }
    }
  }
}
