package dev.inlay.sky.internal.layout;

import dev.inlay.internal.fs.Entry;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.table.hats.CatalogFiles;
import dev.inlay.manifest.Partition;
import dev.inlay.sky.Pixel;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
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
    Map<Pixel, long[]> recorded = new HashMap<>();
    FileSystem fs = catalog.folder().getFileSystem(catalog.conf());
    if (fs.exists(new Path(catalog.folder(), CatalogWriter.CHECKSUMS_FILE))) {
      List<String> columns = List.of("Norder", "Npix", "rows", "bytes", "crc32c");
      for (long[] line : catalog.table(CatalogWriter.CHECKSUMS_FILE, columns)) {
        recorded.put(new Pixel((int) line[0], line[1]), line);
      }
    }
    int folderLength = catalog.folder().toUri().getPath().length() + 1;
    List<PixelFile> files = new ArrayList<>();
    for (CatalogFiles.Leaf leaf : catalog.leaves()) {
      Pixel pixel = new Pixel(leaf.order(), leaf.number());
      long[] line = recorded.get(pixel);
      boolean isFolder =
          line == null && fs.exists(leaf.path()) && fs.getFileStatus(leaf.path()).isDirectory();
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
                line == null
                    ? new Partition(name, null, null, null, false, null, null)
                    : new Partition(name, line[2], null, null, true, line[3], line[4])));
      }
    }
    return files;
  }
}
