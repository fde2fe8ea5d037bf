package dev.inlay.job.internal.sample;

import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.Splitting;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * Parts of the input that are sampled together.
 *
 * @param bytes their size
 * @param standsFor the size of the input that they stand for
 */
record Probe(List<FilePart> parts, long bytes, double standsFor) {
  /** A range this long is likely to own a row group, or some blocks. */
  private static final long BLOCK_WINDOW = 32L << 20;

  private static final int MOST_PARTS = 16;
  private static final long MOST_BYTES = 64L << 20;

  /** How many rows of the input each of this probe's rows stands for. */
  double weight() {
    return standsFor / (double) bytes;
  }

  /**
   * Lays the files end to end, cuts them into equal strata, and takes a window at a random place in
   * each. So large files weigh more than small ones, and ordered input is seen from end to end. A
   * file that cannot be read in small parts gives a large one, or all of itself.
   */
  static List<Probe> across(ScanPlan plan, int strata, long windowBytes, long seed)
      throws IOException {
    SplittableRandom random = new SplittableRandom(seed);
    long total = plan.bytes();
    double stratum = (double) total / strata;
    List<Probe> singles = new ArrayList<>();
    int fileNumber = 0;
    long fileStart = 0;
    // Asking may open the file.
    Map<InputFile, Splitting> splittings = new HashMap<>();
    for (int i = 0; i < strata && total > 0; i++) {
      long offset = Math.min(total - 1, (long) ((i + random.nextDouble()) * stratum));
      while (offset >= fileStart + plan.files().get(fileNumber).length()) {
        fileStart += plan.files().get(fileNumber++).length();
      }
      InputFile file = plan.files().get(fileNumber);
      Splitting splitting = splittings.get(file);
      if (splitting == null) {
        splitting = plan.splitting(file);
        splittings.put(file, splitting);
      }
      FilePart part = window(file, splitting, offset - fileStart, windowBytes);
      Probe last = singles.isEmpty() ? null : singles.get(singles.size() - 1);
      if (last != null && last.parts.get(0).equals(part)) {
        singles.set(
            singles.size() - 1, new Probe(last.parts, last.bytes, last.standsFor + stratum));
      } else {
        singles.add(new Probe(List.of(part), part.length(), stratum));
      }
    }
    return combine(singles);
  }

  /** Windows tile the file, so that every row is as likely to be in one as any other. */
  private static FilePart window(InputFile file, Splitting splitting, long offset, long bytes) {
    long size =
        switch (splitting) {
          case ROWS -> bytes;
          case BLOCKS -> Math.max(bytes, BLOCK_WINDOW);
          case NONE -> file.length();
        };
    long start = offset / size * size;
    return new FilePart(file, start, Math.min(file.length(), start + size));
  }

  /** Joins neighbours of about one weight, so that tasks are few. */
  private static List<Probe> combine(List<Probe> singles) {
    List<Probe> combined = new ArrayList<>();
    for (Probe next : singles) {
      Probe last = combined.isEmpty() ? null : combined.get(combined.size() - 1);
      if (last != null
          && last.parts.size() < Math.max(MOST_PARTS, singles.size() / 256)
          && last.bytes + next.bytes <= MOST_BYTES
          && Math.abs(Math.log(last.weight() / next.weight())) < Math.log(1.5)) {
        List<FilePart> parts = new ArrayList<>(last.parts);
        parts.addAll(next.parts);
        combined.set(
            combined.size() - 1,
            new Probe(parts, last.bytes + next.bytes, last.standsFor + next.standsFor));
      } else {
        combined.add(next);
      }
    }
    return combined;
  }
}
