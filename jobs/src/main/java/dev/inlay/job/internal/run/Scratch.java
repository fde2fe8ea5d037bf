package dev.inlay.job.internal.run;

import dev.inlay.internal.conf.ConfText;
import dev.inlay.internal.text.PathText;
import dev.inlay.job.internal.local.LocalRunner;
import java.io.Closeable;
import java.io.IOException;
import java.lang.ref.Cleaner;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.util.ShutdownHookManager;
import org.slf4j.LoggerFactory;

/**
 * A folder that tasks can reach, made when a job first writes to it. It goes when this is closed or
 * collected, or else when the process ends.
 */
public final class Scratch implements Closeable {
  private static final String KEY = "inlay.dataset.scratch";
  private static final Cleaner CLEANER = Cleaner.create();
  private static final Set<Removal> LIVE = ConcurrentHashMap.newKeySet();

  static {
    // Before Hadoop closes its file systems.
    ShutdownHookManager.get()
        .addShutdownHook(() -> LIVE.forEach(Removal::run), FileSystem.SHUTDOWN_HOOK_PRIORITY + 1);
  }

  private final Path folder;
  private final Cleaner.Cleanable removal;

  private record Removal(FileSystem fileSystem, Path folder) implements Runnable {
    @Override
    public void run() {
      LIVE.remove(this);
      try {
        fileSystem.delete(folder, true);
      } catch (IOException e) {
        LoggerFactory.getLogger(Scratch.class)
            .warn("{} could not be deleted.", PathText.of(folder), e);
      }
    }
  }

  public Scratch(Configuration prepared) throws IOException {
    Path parent = parent(prepared);
    FileSystem fileSystem = parent.getFileSystem(prepared);
    folder = fileSystem.makeQualified(new Path(parent, ".inlay-scratch-" + UUID.randomUUID()));
    Removal action = new Removal(fileSystem, folder);
    LIVE.add(action);
    removal = CLEANER.register(this, action);
  }

  private static Path parent(Configuration conf) throws IOException {
    String chosen = ConfText.get(conf, KEY);
    if (chosen != null) {
      return new Path(chosen);
    }
    return LocalRunner.isLocal(conf)
        ? FileSystem.getLocal(conf)
            .makeQualified(new Path(conf.getTrimmedStrings(MRConfig.LOCAL_DIR)[0]))
        : FileSystem.get(conf).getHomeDirectory();
  }

  public Path folder() {
    return folder;
  }

  @Override
  public void close() {
    removal.clean();
  }
}
