package dev.inlay.asset;

import dev.inlay.job.JobListener;
import dev.inlay.job.JobResult;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A computed asset in the plan of a build. */
public final class BuildStep {
  private final Build build;
  private final Asset asset;
  private final @Nullable String reason;

  BuildStep(Build build, Asset asset, @Nullable String reason) {
    this.build = build;
    this.asset = asset;
    this.reason = reason;
  }

  /** The asset's name. */
  public String asset() {
    return asset.name();
  }

  /** Why it has to be built, such as "its definition changed"; empty if it is up to date. */
  public Optional<String> reason() {
    return Optional.ofNullable(reason);
  }

  /**
   * Computes the asset from its inputs as they are stored now, so run the steps in order. If it
   * fails, its old version stays. Interrupting the thread stops the job and cleans up.
   */
  public JobResult run(JobListener listener) throws IOException {
    return build.run(asset, listener);
  }

  @Override
  public String toString() {
    return asset + (reason == null ? " is up to date." : " has to be built: " + reason + ".");
  }
}
