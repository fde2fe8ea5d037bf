package dev.inlay.sky.internal.geometry;

import dev.inlay.sky.Pixel;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;

/** Pixels that do not overlap, in order. A tile is a pixel's place among them. Immutable. */
public final class Tiling {
  private final List<Pixel> pixels;
  private final long[] starts;

  public Tiling(Collection<Pixel> pixels) {
    this.pixels = pixels.stream().sorted().toList();
    starts = this.pixels.stream().mapToLong(Pixel::start).toArray();
  }

  public static Tiling faces() {
    return new Tiling(IntStream.range(0, Healpix.FACES).mapToObj(n -> new Pixel(0, n)).toList());
  }

  public List<Pixel> pixels() {
    return pixels;
  }

  public int size() {
    return starts.length;
  }

  public Pixel pixel(int tile) {
    return pixels.get(tile);
  }

  /** The tile that holds an index, or -1. */
  public int find(long index) {
    int tile = lastAtOrBefore(index);
    return tile >= 0 && pixel(tile).contains(index) ? tile : -1;
  }

  private int lastAtOrBefore(long index) {
    int found = Arrays.binarySearch(starts, index);
    return found >= 0 ? found : -found - 2;
  }

  /** These pixels, and the largest ones that fill the rest of the sky. */
  public Tiling completed() {
    List<Pixel> all = new ArrayList<>();
    faces().pixels.forEach(face -> complete(face, all));
    return new Tiling(all);
  }

  private void complete(Pixel pixel, List<Pixel> all) {
    int tile = lastWithin(pixel.order(), pixel.number());
    if (tile < 0 || pixel(tile).equals(pixel)) {
      all.add(pixel);
      return;
    }
    for (int quarter = 0; quarter < 4; quarter++) {
      complete(pixel.child(quarter), all);
    }
  }

  /** Gives each tile that a disc touches, in order. */
  public void forEachTouching(Disc disc, IntConsumer action) {
    for (int face = 0; face < Healpix.FACES; face++) {
      descend(0, face, disc, action);
    }
  }

  private void descend(int order, long pixel, Disc disc, IntConsumer action) {
    int tile = lastWithin(order, pixel);
    if (tile < 0) {
      return;
    }
    if (pixel(tile).order() == order) {
      if (disc.touches(order, pixel)) {
        action.accept(tile);
      }
    } else if (disc.mayTouch(order, pixel)) {
      for (int quarter = 0; quarter < 4; quarter++) {
        descend(order + 1, 4 * pixel + quarter, disc, action);
      }
    }
  }

  /** The last tile that starts within a pixel, or -1. */
  private int lastWithin(int order, long pixel) {
    int shift = Healpix.shift(order);
    int tile = lastAtOrBefore(((pixel + 1) << shift) - 1);
    return tile >= 0 && starts[tile] >> shift == pixel ? tile : -1;
  }

  /** Leaves the pixels in a file, for tasks to {@link #load}. */
  public void store(Path file, Configuration conf) throws IOException {
    try (FSDataOutputStream out = file.getFileSystem(conf).create(file)) {
      out.writeInt(size());
      for (Pixel pixel : pixels) {
        out.writeByte(pixel.order());
        out.writeLong(pixel.number());
      }
    }
  }

  public static Tiling load(Path file, Configuration conf) throws IOException {
    try (var in =
        new DataInputStream(new BufferedInputStream(file.getFileSystem(conf).open(file)))) {
      List<Pixel> pixels = new ArrayList<>();
      for (int left = in.readInt(); left > 0; left--) {
        pixels.add(new Pixel(in.readByte(), in.readLong()));
      }
      return new Tiling(pixels);
    }
  }
}
