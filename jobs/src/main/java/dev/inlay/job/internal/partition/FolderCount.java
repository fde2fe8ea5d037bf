package dev.inlay.job.internal.partition;

import dev.inlay.internal.fs.Entry;
import dev.inlay.internal.fs.PendingFile;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.table.PartitionFolders;
import dev.inlay.job.internal.run.JobRunner;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Lets the mappers of a job find together that there would be too many folders, before any is
 * written.
 */
final class FolderCount {
  /**
   * Each mapper reads what all before it found. One of a larger job has rows enough to find that
   * out alone.
   */
  private static final int MOST_SPLITS = 64;

  private FolderCount() {}

  /** Takes the hashes of one split's folders, and adds the others' to them. */
  static void add(Set<Long> folders, int split, Configuration conf) throws IOException {
    int splits = conf.getInt(PartitionMapper.ALL_SPLITS, 1);
    if (splits > MOST_SPLITS
        || (long) folders.size() * splits * 2 <= PartitionFolders.MOST_FOLDERS) {
      return;
    }
    Path shared = new Path(JobRunner.scratch(conf), "folders");
    try (PendingFile own = new PendingFile(new Path(shared, String.valueOf(split)), conf)) {
      for (long hash : folders) {
        own.out().writeLong(hash);
      }
      own.publish();
    }
    Store store = Store.of(shared, conf);
    for (Entry other : store.entries(shared, name -> !Entry.isHidden(name))) {
      for (ByteBuffer hashes = ByteBuffer.wrap(store.read(other.path())); hashes.hasRemaining(); ) {
        folders.add(hashes.getLong());
      }
      if (folders.size() > PartitionFolders.MOST_FOLDERS) {
        throw PartitionFolders.tooMany();
      }
    }
  }
}
