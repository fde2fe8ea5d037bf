package dev.inlay.job;

/** Hears how a job is going, on the thread that runs it. */
public interface JobListener {
  /** Hears nothing. */
  JobListener SILENT = new JobListener() {};

  /**
   * Called often while the job runs. The fraction falls back if the job has to start again.
   *
   * @param stage what is being done, such as {@code Reading}
   * @param fractionOfWholeJob from 0 to 1
   */
  default void progress(String stage, double fractionOfWholeJob) {}

  /** Something that the user should know, in a sentence or two. The job goes on. */
  default void warning(String message) {}

  /** A choice that was made for the user, such as where the job runs. Nothing is wrong. */
  default void notice(String message) {}
}
