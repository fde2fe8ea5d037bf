package dev.inlay.output.parquet.internal;

import dev.inlay.internal.fs.NamedOutput;
import dev.inlay.internal.text.PathText;
import dev.inlay.output.internal.DatasetCommitter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.UUID;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** One writer's files in its task attempt's folder. They get their real names when published. */
public final class TaskFiles implements PartitionWriter.Files {
  private final Path folder;
  private final FileSystem fileSystem;

  /** MultipleOutputs may open several writers in one attempt. */
  private final String prefix = UUID.randomUUID().toString();

  public TaskFiles(TaskAttemptContext task) throws IOException {
    folder = DatasetCommitter.attemptFolder(task);
    fileSystem = folder.getFileSystem(task.getConfiguration());
  }

  @Override
  public String name(int number) {
    return prefix + "-" + number + ".parquet";
  }

  @Override
  public OutputStream create(String name) throws IOException {
    Path file = new Path(folder, name);
    return new NamedOutput(
        PathText.of(file), () -> fileSystem.create(file, /* overwrite= */ false));
  }
}
