package dev.inlay.asset;

import dev.inlay.dataset.Dataset;
import dev.inlay.error.DataException;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.text.PathText;
import dev.inlay.job.JobListener;
import dev.inlay.job.JobResult;
import dev.inlay.job.internal.local.LocalRunner;
import dev.inlay.job.internal.resume.Fingerprint;
import dev.inlay.manifest.Manifest;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The root folder, with a folder and a receipt for each asset that has been built. */
final class Warehouse {
  private static final String RECEIPTS = "_inlay";

  private final Configuration conf;
  private final FileSystem fileSystem;
  private final Path root;

  Warehouse(Configuration settings, Path root) throws IOException {
    conf = new Configuration(settings);
    // Options for the sources and for other outputs must not change how assets are kept.
    settings
        .getValByRegex("^inlay\\.(input\\.|output\\.(?!sync$|lease-seconds$))")
        .keySet()
        .forEach(conf::unset);
    LocalRunner.tuneFileSystem(conf);
    fileSystem = root.getFileSystem(conf);
    this.root = fileSystem.makeQualified(root);
  }

  Configuration configuration() {
    return conf;
  }

  Path folder(Asset asset) {
    return child(root, asset.name());
  }

  @Nullable Receipt receipt(Asset asset) throws IOException {
    return Receipt.read(fileSystem, receiptFile(asset));
  }

  /** Whether the asset's files are still those that its receipt was written for. */
  boolean isIntact(Asset asset, Receipt receipt) throws IOException {
    return receipt.files().equals(files(asset));
  }

  /** The receipt of an asset that can be read. */
  Receipt require(Asset asset) throws IOException {
    Receipt receipt = receipt(asset);
    if (receipt == null || !isIntact(asset, receipt)) {
      throw new DataException(
          "The asset \"%s\" has to be built first: %s is missing or has changed."
              .formatted(asset, PathText.of(folder(asset))));
    }
    return receipt;
  }

  Dataset load(Asset asset, Receipt receipt) throws IOException {
    return asset.storage.load(conf, folder(asset), receipt.columns(), receipt.index());
  }

  JobResult save(Asset asset, Dataset rows, List<String> inputVersions, JobListener listener)
      throws IOException {
    String definition = asset.definition();
    JobResult result = asset.storage.save(conf, rows, folder(asset), listener);
    new Receipt(
            UUID.randomUUID().toString(),
            definition,
            inputVersions,
            files(asset),
            rows.schema(),
            rows.indexColumns())
        .write(Store.of(root, conf), receiptFile(asset));
    return result;
  }

  /** After a load. One that changed nothing leaves the assets after it up to date. */
  void noteLoad(Asset asset) throws IOException {
    Receipt old = receipt(asset);
    String files = files(asset);
    if (Manifest.existsIn(fileSystem, folder(asset))) {
      Dataset rows = Dataset.open(conf, folder(asset));
      String version =
          old != null && old.files().equals(files) ? old.version() : UUID.randomUUID().toString();
      new Receipt(version, asset.definition(), List.of(), files, rows.schema(), rows.indexColumns())
          .write(Store.of(root, conf), receiptFile(asset));
    }
  }

  private Path receiptFile(Asset asset) {
    return child(new Path(root, RECEIPTS), asset.name());
  }

  /** Hadoop's constructor for text would take a colon for the end of a scheme. */
  private static Path child(Path folder, String name) {
    return new Path(folder, new Path(null, null, "./" + name));
  }

  private String files(Asset asset) throws IOException {
    Fingerprint fingerprint = new Fingerprint();
    if (fileSystem.exists(folder(asset))) {
      addFiles(folder(asset), fingerprint);
    }
    return fingerprint.toHex();
  }

  /** Names that start with a dot are checksums, and the staging folders of other writes. */
  private void addFiles(Path folder, Fingerprint fingerprint) throws IOException {
    FileStatus[] entries = fileSystem.listStatus(folder, entry -> !entry.getName().startsWith("."));
    Arrays.sort(entries);
    for (FileStatus entry : entries) {
      fingerprint.add(entry.getPath().getName());
      if (entry.isDirectory()) {
        addFiles(entry.getPath(), fingerprint);
      } else {
        fingerprint.add(entry.getLen(), entry.getModificationTime());
      }
    }
  }
}
