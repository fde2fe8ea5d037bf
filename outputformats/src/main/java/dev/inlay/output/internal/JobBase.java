package dev.inlay.output.internal;

import dev.inlay.internal.conf.ConfText;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.table.Base;
import dev.inlay.internal.table.Target;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import org.apache.hadoop.util.StringUtils;
import org.jspecify.annotations.Nullable;

/** Carries the version of its own output that a user's job reads, from its client to its commit. */
final class JobBase {
  private static final String KEY = "inlay.planned.base";

  /** The keys that list paths: Hadoop's two, and those of {@code Input.addTo}. */
  private static final String INPUT_KEYS =
      "^(%s|%s|inlay\\.inputs\\.\\d+\\.paths)$"
          .formatted(FileInputFormat.INPUT_DIR, MultipleInputs.DIR_FORMATS);

  private JobBase() {}

  /** Hadoop checks the output before it lists the input, so the job reads no older version. */
  static void note(JobContext job, Target target, Target.Found found) throws IOException {
    job.getConfiguration().unset(KEY);
    if (found.layout() != null && readsFrom(job.getConfiguration(), target)) {
      ConfText.set(job.getConfiguration(), KEY, found.layout().version(target.folder()));
    }
  }

  /** Null if the job reads nothing of its output. */
  static @Nullable Base of(Configuration conf) {
    String version = ConfText.get(conf, KEY);
    return version == null ? null : new Base(Set.of(version), /* rewritten= */ null);
  }

  private static boolean readsFrom(Configuration conf, Target target) throws IOException {
    for (Map.Entry<String, String> key : conf.getValByRegex(INPUT_KEYS).entrySet()) {
      for (String entry : StringUtils.split(key.getValue())) {
        String text =
            key.getKey().equals(MultipleInputs.DIR_FORMATS)
                ? entry.replaceFirst(";.*", "")
                : ConfText.unescape(StringUtils.unEscapeString(entry.strip()));
        if (!text.isEmpty() && target.relative(qualified(new Path(text), conf)) != null) {
          return true;
        }
      }
    }
    return false;
  }

  private static Path qualified(Path path, Configuration conf) throws IOException {
    return path.toUri().getScheme() != null ? path : Store.qualify(path, conf);
  }
}
