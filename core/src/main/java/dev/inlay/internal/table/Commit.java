package dev.inlay.internal.table;

import dev.inlay.error.CommitConflictException;
import dev.inlay.error.CommitUnknownException;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.Collections;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * One change to a table, by a writer that has the lock.
 *
 * @param found what the target holds
 * @param appends whether the content is added to that, rather than put in its place
 * @param base what the write read of the target; null if nothing
 * @param id by which a rerun can tell that this append landed; null if it has none
 */
public record Commit(
    Workspace workspace,
    Target.Found found,
    Content content,
    boolean appends,
    @Nullable Base base,
    @Nullable String id,
    SchemaWriter schemas) {

  /** Makes a file that has a schema and no rows. Only the output module can write Parquet. */
  public interface SchemaWriter {
    byte[] emptyFile(Schema schema) throws IOException;
  }

  /** Whether the target is still what the write read of it, or else holds no table to lose. */
  public boolean isBaseCurrent() throws IOException {
    return base == null
        || found.layout() == null
        || base.versions().equals(Collections.singleton(workspace.target().version(found)));
  }

  public CommitConflictException conflict() {
    return new CommitConflictException(
        "Nothing was written to %s: another writer changed it after this one had read it. Run this again."
            .formatted(workspace.target()));
  }

  /** What to throw when a failure leaves the outcome open. */
  public CommitUnknownException unknown(IOException failure) {
    return new CommitUnknownException(
        "It is not known whether the write to %s landed: %s"
            .formatted(workspace.target(), failure.getMessage()),
        failure);
  }

  /** Forces the folder that shows the commit to disk. */
  public void makeDurable(Path folder) throws CommitUnknownException {
    try {
      workspace.target().store().sync(folder);
    } catch (IOException e) {
      throw unknown(e);
    }
  }
}
