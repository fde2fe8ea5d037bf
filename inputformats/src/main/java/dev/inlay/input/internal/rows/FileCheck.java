package dev.inlay.input.internal.rows;

import dev.inlay.error.DataException;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.internal.fs.Entry;
import dev.inlay.internal.fs.Store;
import java.io.IOException;

/**
 * Makes sure that a file is still the one that was planned. Tasks open it by name and at different
 * times, so otherwise they might read parts of two files.
 *
 * @param inTable whether a table lists it, in which case planning may have taken the table's word
 *     for it
 */
record FileCheck(InputFile file, boolean inTable, ReadOptions options) {
  void require() throws IOException {
    // One task reads all of a file that cannot seek, and its stream checks the length.
    if (!(inTable || checksVersion()) || !Store.canSeek(file.path())) {
      return;
    }
    Entry found = Store.of(file.path(), options.configuration()).find(file.path());
    if (inTable && (found == null || found.length() != file.length())) {
      throw new DataException(
          found == null
              ? file
                  + " belongs to the dataset, but is missing. If the dataset was overwritten, open it again."
              : "%s has %d bytes, where its dataset lists %d. It is damaged, or was replaced."
                  .formatted(file, found.length(), file.length()));
    }
    if (found == null
        || found.length() != (file.member() == null ? file.length() : file.member().archiveLength())
        || (checksVersion() && found.version() != file.version())) {
      throw new DataException(
          "%s was %s after the read began. Try again when nothing is writing it. If it only grows, set %s to false."
              .formatted(
                  file,
                  found == null ? "deleted" : "changed or replaced",
                  ReadOptions.PREFIX + SharedOptions.CHECK_UNCHANGED.name()));
    }
  }

  /** A table never writes a name twice, but another file may be rewritten while it is open. */
  void requireAtEnd() throws IOException {
    if (!inTable) {
      require();
    }
  }

  private boolean checksVersion() {
    return file.version() != 0
        && options.get(SharedOptions.CHECK_UNCHANGED)
        && !options.isSampling();
  }
}
