package dev.inlay.input.internal.infer;

import dev.inlay.error.DataException;
import dev.inlay.input.internal.reader.FileErrors;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.InputFile;
import java.io.IOException;
import java.util.List;

/** Where inference looks: at a bounded number of values, spread over the files and within them. */
public final class SamplePlaces {
  public static final int BYTES_FROM_A_PLACE = 1 << 20;

  private static final int MOST_FILES = 32;
  private static final int MOST_PLACES = 16;
  private static final int VALUES = 24_000;

  /** A file's last lines often differ, as totals do. */
  private static final int TAIL_BYTES = 2 << 10;

  /** Reads about so many values from the start of a part. */
  public interface Visitor {
    /** Returns whether the file has more of interest, and that can be reached. */
    boolean observe(FilePart part, int values) throws IOException;
  }

  private SamplePlaces() {}

  public static void visit(List<InputFile> files, Visitor visitor) throws IOException {
    int count = Math.min(files.size(), MOST_FILES);
    for (int i = 0; i < count; i++) {
      InputFile file = files.get(count == 1 ? 0 : (int) ((files.size() - 1L) * i / (count - 1)));
      // Half of the values come from the start, which is all there is of a small file.
      int values = VALUES / 2 / count;
      if (read(file.whole(), values, visitor)) {
        int places = Math.max(1, MOST_PLACES / count);
        for (int place = 1; place <= places; place++) {
          long start = Math.min(file.length() / places * place, file.length() - TAIL_BYTES);
          read(new FilePart(file, Math.max(1, start), file.length()), values / places, visitor);
        }
      }
    }
  }

  private static boolean read(FilePart part, int values, Visitor visitor) throws IOException {
    return FileErrors.naming(
        part.file(),
        () -> {
          try {
            return visitor.observe(part, values);
          } catch (DataException e) {
            if (part.start() == 0) {
              throw e;
            }
            // The task that reads this place will tell whether the error is real.
            return false;
          }
        });
  }
}
