package dev.inlay.input.internal.task;

import dev.inlay.input.spi.FilePart;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Keeps Hadoop's key for a mapper's input file up to date, as CombineFileInputFormat does. */
public final class CurrentFile {
  private CurrentFile() {}

  /** For a mapper's setup, which must not be told of one file if the split has others. */
  static void announceIfOnly(List<FilePart> parts, TaskAttemptContext task) {
    if (parts.stream().map(part -> part.file().path()).distinct().count() == 1) {
      announce(parts.get(0), task);
    } else if (task instanceof MapContext) {
      task.getConfiguration().unset(MRJobConfig.MAP_INPUT_FILE);
    }
  }

  static void announce(FilePart part, TaskAttemptContext task) {
    // Only a mapper has a configuration to itself. Spark's tasks share one.
    if (task instanceof MapContext) {
      task.getConfiguration().set(MRJobConfig.MAP_INPUT_FILE, part.file().path().toString());
    }
  }

  public static Path of(Configuration conf) {
    String file = conf.getRaw(MRJobConfig.MAP_INPUT_FILE);
    if (file == null) {
      throw new IllegalStateException(
          "No file is being read. Ask in map(), with the task's own configuration: a split may"
              + " hold several files.");
    }
    return new Path(file);
  }
}
