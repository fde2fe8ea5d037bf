package dev.inlay.sky.internal.plan;

import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.job.internal.resume.Checkpoints;
import dev.inlay.job.internal.resume.Fingerprint;
import dev.inlay.job.internal.run.JobRunner;
import dev.inlay.job.internal.run.Stage;
import dev.inlay.sky.Pixel;
import dev.inlay.sky.SkyOptions;
import dev.inlay.sky.internal.geometry.Healpix;
import dev.inlay.sky.internal.rows.SkyRows;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.hadoop.io.BytesWritable;

/** A catalog's pixels, and the count of the whole sky that they were chosen by. */
public record SkyPlan(PixelCounts pixels, SkyMap map) {
  private static final String STAGE = "pixels";

  /** Counts and plans, unless a killed run of the same job did. */
  public static SkyPlan of(
      JobRunner runner, SkyRows rows, SkyOptions sky, long rowLimit, Stage stage)
      throws IOException {
    ScanPlan input = rows.planToCount();
    Fingerprint fingerprint = new Fingerprint().addInput(input);
    fingerprint.add(sky.minOrder(), sky.maxOrder(), sky.keepEmptySiblings(), rowLimit);
    Checkpoints done = new Checkpoints(runner.kept(fingerprint.toHex()), runner.configuration());
    BytesWritable note = new BytesWritable();
    if (done.load(STAGE, note)) {
      return decode(ByteBuffer.wrap(note.getBytes()));
    }
    CountJob counter = new CountJob(runner, input, rows.positions());
    SkyPlan plan = new PixelPlanner(counter, sky, rowLimit).plan(stage);
    done.store(STAGE, new BytesWritable(plan.encode()));
    return plan;
  }

  private byte[] encode() {
    ByteBuffer bytes =
        ByteBuffer.allocate(Long.BYTES * (1 + 3 * pixels.rows().size() + map.size()));
    bytes.putInt(pixels.rows().size()).putInt(map.order());
    pixels
        .rows()
        .forEach(
            (pixel, rows) -> bytes.putInt(pixel.order()).putLong(pixel.number()).putLong(rows));
    for (int pixel = 0; pixel < map.size(); pixel++) {
      bytes.putLong(map.rows(pixel));
    }
    return bytes.array();
  }

  private static SkyPlan decode(ByteBuffer bytes) {
    int size = bytes.getInt();
    int order = bytes.getInt();
    SortedMap<Pixel, Long> rows = new TreeMap<>();
    for (int i = 0; i < size; i++) {
      rows.put(new Pixel(bytes.getInt(), bytes.getLong()), bytes.getLong());
    }
    long[] counts = new long[(int) Healpix.pixels(order)];
    bytes.asLongBuffer().get(counts);
    return new SkyPlan(new PixelCounts(rows), new SkyMap(order, counts));
  }
}
