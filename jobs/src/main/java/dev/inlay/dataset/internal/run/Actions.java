package dev.inlay.dataset.internal.run;

import dev.inlay.dataset.internal.plan.Node;
import dev.inlay.dataset.internal.plan.Partitioning;
import dev.inlay.dataset.internal.rows.RowSource;
import dev.inlay.dataset.internal.rows.Scanned;
import dev.inlay.internal.conf.ByteSizes;
import dev.inlay.job.internal.run.JobRunner;
import dev.inlay.job.internal.run.Scratch;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;

/** Runs a dataset's jobs for a caller in this process. */
public final class Actions {
  /** Steps over more stored bytes than this are run by a job, and over fewer by the client. */
  private static final String CLIENT_BYTES = "inlay.dataset.client-bytes";

  private Actions() {}

  /** Works out the partitions, once. They are all files or memory, so no type can widen later. */
  public static Partitioning settle(Node node, Settings settings) throws IOException {
    synchronized (node) {
      Partitioning known = node.settledLayout();
      if (known != null) {
        return known;
      }
      Configuration conf = JobRunner.prepare(settings.conf());
      Scratch scratch = new Scratch(conf);
      try {
        Partitioning layout =
            new Session(node, settings, conf, scratch.folder())
                .runUnfused(jobs -> jobs.withoutRejects(node.layout(jobs)));
        node.settle(layout, scratch);
        return layout;
      } catch (IOException | RuntimeException e) {
        scratch.close();
        throw e;
      }
    }
  }

  /** The rows, which are refused if there are more than a limit. */
  public static ClientCursor read(Node node, Settings settings, long limit) throws IOException {
    Configuration conf = JobRunner.prepare(settings.conf());
    Scratch scratch = new Scratch(conf);
    try {
      Partitioning layout =
          new Session(node, settings, conf, scratch.folder())
              .run(
                  jobs -> {
                    Partitioning planned = jobs.withoutRejects(node.layout(jobs));
                    ClientCursor.requireWithin(limit, planned);
                    return suitsClient(planned, conf)
                        ? planned
                        : jobs.store(planned, "compute the rows");
                  });
      return new ClientCursor(node, layout, conf, scratch, limit);
    } catch (IOException | RuntimeException e) {
      scratch.close();
      throw e;
    }
  }

  /** Text goes through a job, which can start again if a column widens. */
  private static boolean suitsClient(Partitioning layout, Configuration conf) {
    RowSource all = layout.source();
    return all.leaves().noneMatch(leaf -> leaf instanceof Scanned scanned && scanned.needsJob())
        && (!all.computes() || all.bytes() <= ByteSizes.parse(conf.get(CLIENT_BYTES, "16m")));
  }
}
