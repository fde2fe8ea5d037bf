package dev.inlay.sky.internal.layout;

import dev.inlay.input.Input;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.internal.fs.Entry;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.table.hats.CatalogFiles;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;

/** Reads a catalog's columns, which only a Parquet file states. */
public final class CatalogSchema {
  private CatalogSchema() {}

  public static Schema of(CatalogFiles catalog) throws IOException {
    Configuration conf = SharedOptions.withoutInputOptions(catalog.conf());
    Entry file = CatalogFiles.files(Store.of(catalog.folder(), conf), catalog.schemaFile()).get(0);
    return Input.of(file.path()).with(SharedOptions.FORMAT.name(), "parquet").schema(conf);
  }
}
