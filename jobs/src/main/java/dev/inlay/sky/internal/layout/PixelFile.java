package dev.inlay.sky.internal.layout;

import dev.inlay.internal.fs.Entry;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.table.hats.CatalogFiles;
import dev.inlay.manifest.Partition;
import dev.inlay.sky.Pixel;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * A file of a catalog.
 *
 * @param facts its path from the catalog's folder, and its rows, size and checksum if Inlay wrote
 *     it
 */
public record PixelFile(Pixel pixel, Partition facts) {
  /** Every file that a catalog is meant to have, in order. */
  public static List<PixelFile> listedIn(CatalogFiles catalog) throws IOException {
    Map<String, Partition> recorded = catalog.recorded();
    FileSystem fs = catalog.folder().getFileSystem(catalog.conf());
    int folderLength = catalog.folder().toUri().getPath().length() + 1;
    List<PixelFile> files = new ArrayList<>();
    for (CatalogFiles.Leaf leaf : catalog.leaves()) {
      Pixel pixel = new Pixel(leaf.order(), leaf.number());
      Partition facts = recorded.get(CatalogFiles.stem(leaf.order(), leaf.number()));
      boolean isFolder =
          facts == null && fs.exists(leaf.path()) && fs.getFileStatus(leaf.path()).isDirectory();
      for (Path path :
          isFolder
              ? CatalogFiles.files(Store.of(leaf.path(), catalog.conf()), leaf.path()).stream()
                  .map(Entry::path)
                  .toList()
              : List.of(leaf.path())) {
        String name = path.toUri().getPath().substring(folderLength);
        files.add(
            new PixelFile(
                pixel,
                facts == null
                    ? new Partition(name, null, null, null, false, null, null)
                    : facts.withFile(name)));
      }
    }
    return files;
  }
}
