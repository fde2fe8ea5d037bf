package dev.inlay.job.internal.run;

/**
 * How one MapReduce job shows in the progress of a whole command.
 *
 * @param mapping what its map phase is called
 * @param reducing what its reduce phase is called
 * @param from the whole command's progress when this job starts, from 0 to 1
 * @param to the same when it ends
 */
public record Stage(String mapping, String reducing, double from, double to) {
  /** A job whose phases go by one name. */
  public Stage(String name, double from, double to) {
    this(name, name, from, to);
  }

  /** One of so many equal steps of this stage, counted from 0. */
  public Stage share(String name, int step, int steps) {
    double each = (to - from) / steps;
    return new Stage(name, from + step * each, from + (step + 1) * each);
  }
}
