package dev.inlay.output.parquet.internal;

import dev.inlay.internal.fs.Store;
import dev.inlay.output.internal.DatasetCommitter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.UUID;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** One writer's files in its task attempt's folder. They get their real names when published. */
public final class TaskFiles implements PartitionWriter.Files {
  private final Path folder;
  private final Store store;

  /** MultipleOutputs may open several writers in one attempt. */
  private final String prefix = UUID.randomUUID().toString();

  public TaskFiles(TaskAttemptContext task) throws IOException {
    folder = DatasetCommitter.attemptFolder(task);
    store = Store.of(folder, task.getConfiguration());
  }

  @Override
  public String name(int number) {
    return prefix + "-" + number + ".parquet";
  }

  @Override
  public OutputStream create(String name) throws IOException {
    return store.createData(new Path(folder, name));
  }
}
