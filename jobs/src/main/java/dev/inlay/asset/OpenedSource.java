package dev.inlay.asset;

import dev.inlay.dataset.Dataset;
import dev.inlay.error.UsageException;
import dev.inlay.input.Input;
import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.input.spi.InputFile;
import dev.inlay.job.internal.resume.Fingerprint;
import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * A source asset as a build found it.
 *
 * @param version taken before any row is read, so that a change during the build causes another
 * @param inferred whether a type may yet widen
 */
record OpenedSource(Dataset rows, String version, boolean inferred) {
  /** Refuses a source that lies where an asset is stored: a build would replace it. */
  static OpenedSource open(Configuration conf, Input input, Map<Path, Asset> folders)
      throws IOException {
    ScanPlan plan = ScanPlan.of(input, conf);
    for (InputFile file : plan.files()) {
      for (Path folder = file.path(); folder != null; folder = folder.getParent()) {
        if (folders.containsKey(folder)) {
          throw new UsageException(
              "The source %s lies in the folder of the asset \"%s\". Read that asset by its name, or move the source."
                  .formatted(file, folders.get(folder)));
        }
      }
    }
    Fingerprint files = new Fingerprint().addInput(plan);
    Dataset rows = Dataset.open(conf, plan);
    String version = files.add(rows.indexColumns().toArray()).toHex();
    return new OpenedSource(rows, version, plan.infersTypes());
  }

  /** Rows that keep the types that they have now, or else fail as {@link PlannedTypes} does. */
  Dataset asPlanned() {
    return inferred ? rows.filter(new PlannedTypes(rows.schema())) : rows;
  }

  /** Converts all the text once, after which the types are certain. */
  void settle() throws IOException {
    if (inferred) {
      rows.partitionCount();
    }
  }
}
