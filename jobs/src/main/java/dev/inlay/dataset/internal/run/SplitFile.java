package dev.inlay.dataset.internal.run;

import dev.inlay.dataset.internal.rows.RowSource;
import dev.inlay.dataset.internal.rows.Scanned;
import dev.inlay.input.internal.scan.Splitter;
import dev.inlay.input.spi.InputFile;
import dev.inlay.job.internal.local.LocalRunner;
import dev.inlay.job.internal.run.JobRunner;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.security.TokenCache;

/** Takes planned splits to the job's InputFormat, through a file in its scratch folder. */
final class SplitFile {
  private SplitFile() {}

  static void store(Job job, List<PartSplit> splits) throws IOException {
    Configuration conf = job.getConfiguration();
    PartCodec codec = new PartCodec(conf);
    boolean local = LocalRunner.isLocal(conf);
    Path file = path(conf);
    try (DataOutputStream out = file.getFileSystem(conf).create(file)) {
      out.writeInt(splits.size());
      for (PartSplit split : splits) {
        split.encode(codec, local ? new String[0] : hosts(split, conf)).write(out);
      }
    }
    if (!local) {
      Jars.add(codec.userClasses(), conf);
      Path[] folders =
          splits.stream()
              .flatMap(PartSplit::leaves)
              .flatMap(SplitFile::files)
              .map(Path::getParent)
              .distinct()
              .toArray(Path[]::new);
      TokenCache.obtainTokensForNamenodes(job.getCredentials(), folders, conf);
    }
  }

  static List<InputSplit> load(Configuration conf) throws IOException {
    Path file = path(conf);
    try (DataInputStream in = file.getFileSystem(conf).open(file)) {
      List<InputSplit> splits = new ArrayList<>();
      for (int left = in.readInt(); left > 0; left--) {
        PartSplit split = new PartSplit();
        split.readFields(in);
        splits.add(split);
      }
      return splits;
    }
  }

  private static Path path(Configuration conf) {
    return new Path(JobRunner.scratch(conf), "partitions");
  }

  private static Stream<Path> files(RowSource leaf) {
    return leaf instanceof Scanned scanned ? scanned.files().map(InputFile::path) : Stream.empty();
  }

  /** Where most of the split's largest source is stored. */
  private static String[] hosts(PartSplit split, Configuration conf) throws IOException {
    RowSource largest = split.leaves().max(Comparator.comparingLong(RowSource::bytes)).orElse(null);
    return largest instanceof Scanned scanned
        ? Splitter.hosts(scanned.split().parts(), conf)
        : new String[0];
  }
}
