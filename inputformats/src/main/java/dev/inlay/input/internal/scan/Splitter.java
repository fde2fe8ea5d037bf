package dev.inlay.input.internal.scan;

import dev.inlay.input.internal.task.TupleSplit;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.Splitting;
import dev.inlay.internal.fs.Parallel;
import dev.inlay.internal.fs.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.ftp.FTPFileSystem;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;

/** Cuts large files and combines small ones, keeping their order. */
public final class Splitter {
  /** Opening a file takes about as long as parsing this many bytes. */
  private static final long BYTES_PER_OPEN = 4096;

  private static final int MOST_HOSTS = 3;

  private Splitter() {}

  static List<TupleSplit> split(ScanPlan plan, long targetBytes) throws IOException {
    Configuration conf = plan.options().configuration();
    long limit =
        Math.max(
            1, Math.min(targetBytes, conf.getLong(FileInputFormat.SPLIT_MAXSIZE, targetBytes)));
    List<TupleSplit> splits = new ArrayList<>();
    List<FilePart> parts = new ArrayList<>();
    long cost = 0;
    for (List<FilePart> pieces : Parallel.map(plan.files(), file -> cut(plan, file, limit))) {
      for (FilePart part : pieces) {
        if (!parts.isEmpty() && cost + part.length() > limit) {
          splits.add(splitOf(splits.size(), parts, conf));
          parts.clear();
          cost = 0;
        }
        parts.add(part);
        cost += part.length() + BYTES_PER_OPEN;
      }
    }
    if (!parts.isEmpty()) {
      splits.add(splitOf(splits.size(), parts, conf));
    }
    return splits;
  }

  private static List<FilePart> cut(ScanPlan plan, InputFile file, long limit) throws IOException {
    if (file.whole().length() <= limit || plan.splitting(file) == Splitting.NONE) {
      return List.of(file.whole());
    }
    return evenParts(file, limit);
  }

  /** As few parts as keep within the limit, all of about one size. */
  public static List<FilePart> evenParts(InputFile file, long limit) {
    List<FilePart> pieces = new ArrayList<>();
    FilePart whole = file.whole();
    long start = whole.start();
    for (long left = (whole.length() - 1) / limit + 1; left > 0; left--) {
      long end = start + (whole.end() - start) / left;
      pieces.add(new FilePart(file, start, end));
      start = end;
    }
    return pieces;
  }

  static TupleSplit splitOf(int ordinal, List<FilePart> parts, Configuration conf)
      throws IOException {
    return new TupleSplit(ordinal, parts, hosts(parts, conf));
  }

  /** The hosts that hold most of the largest part. */
  public static String[] hosts(List<FilePart> parts, Configuration conf) throws IOException {
    Optional<FilePart> largest = parts.stream().max(Comparator.comparingLong(FilePart::length));
    return largest.isPresent() ? hosts(largest.get(), conf) : new String[0];
  }

  private static String[] hosts(FilePart part, Configuration conf) throws IOException {
    Path path = part.file().path();
    FileSystem fs = Store.of(path, conf).fileSystem();
    if (fs instanceof RawLocalFileSystem || fs instanceof FTPFileSystem || part.length() == 0) {
      return new String[0];
    }
    Map<String, Long> bytes = new TreeMap<>();
    for (BlockLocation block : fs.getFileBlockLocations(path, part.start(), part.length())) {
      long end = Math.min(part.end(), block.getOffset() + block.getLength());
      for (String host : block.getHosts()) {
        bytes.merge(host, end - Math.max(part.start(), block.getOffset()), Long::sum);
      }
    }
    return bytes.entrySet().stream()
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .limit(MOST_HOSTS)
        .map(Map.Entry::getKey)
        .toArray(String[]::new);
  }
}
