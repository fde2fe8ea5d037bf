package dev.inlay.internal.table;

import dev.inlay.error.CommitConflictException;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * One change to a table, by a writer that has the lock.
 *
 * @param found what the target holds
 * @param appends whether the content is added to that, rather than put in its place
 * @param base the version of the target that the write read; null if it read none
 */
public record Commit(
    Workspace workspace,
    Target.Found found,
    Content content,
    boolean appends,
    @Nullable String base,
    SchemaWriter schemas) {

  /** Makes a file that has a schema and no rows. Only the output module can write Parquet. */
  public interface SchemaWriter {
    byte[] emptyFile(Schema schema) throws IOException;
  }

  /** Refuses to go on if the target is no longer what the write read. */
  public void checkBase() throws IOException {
    if (base != null && !base.equals(workspace.target().version(found))) {
      throw new CommitConflictException(
          "Nothing was written to %s: another writer changed it after this one had read it. Run this again."
              .formatted(workspace.target()));
    }
  }
}
