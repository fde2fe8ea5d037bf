package dev.inlay.dataset.internal.run;

import dev.inlay.dataset.internal.plan.Forecast;
import dev.inlay.dataset.internal.plan.Node;
import dev.inlay.dataset.internal.plan.Origins;
import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.job.internal.run.JobRunner;
import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** One call's jobs, which start again from the first if text widens a column. */
final class Session {
  private final Node node;
  private final Tracker tracker;
  private final JobRunner runner;

  /** What a call does. */
  interface Work<T> {
    T run(Jobs jobs) throws IOException;
  }

  Session(Node node, Settings settings, Configuration prepared, Path scratch) throws IOException {
    this.node = node;
    tracker = new Tracker(settings, Forecast.of(node).jobsToWrite());
    runner = new JobRunner(prepared, scratch, tracker);
    runner.place(node.scans());
  }

  <T> T run(Work<T> work) throws IOException {
    ScanPlan fused = Origins.fusedInput(node);
    if (fused == null) {
      return runUnfused(work);
    }
    return runner.replanning(
        fused,
        revised -> {
          tracker.restart();
          return work.run(new Jobs(runner, tracker, Map.of(fused, revised)));
        });
  }

  /** Converts every input to scratch files before any step reads it. */
  <T> T runUnfused(Work<T> work) throws IOException {
    return runner.refitting(
        () -> {
          tracker.restart();
          return work.run(new Jobs(runner, tracker, Map.of()));
        });
  }
}
