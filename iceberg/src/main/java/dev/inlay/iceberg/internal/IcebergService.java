package dev.inlay.iceberg.internal;

import dev.inlay.error.UsageException;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.table.ManagedTable;
import dev.inlay.internal.text.PathText;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.hadoop.HadoopTables;

/** Opens Iceberg tables. */
public final class IcebergService implements ManagedTable.Service {
  @Override
  public ManagedTable inFolder(Path folder, Configuration conf) throws IOException {
    String location = Store.forOutput(folder, conf).resolve(folder).toString();
    HadoopTables tables = new HadoopTables(forIceberg(conf));
    return new IcebergTable(
        new IcebergTable.Home(
            PathText.of(folder),
            location,
            () -> tables.load(location),
            schema -> tables.buildTable(location, schema),
            () -> {}),
        conf);
  }

  @Override
  public ManagedTable inCatalog(String name, Configuration conf) throws IOException {
    Map<String, String> settings = new HashMap<>(conf.getPropsWithPrefix(CATALOG_KEYS));
    String catalogName = Objects.requireNonNullElse(settings.remove("name"), "inlay");
    if (!settings.containsKey("type") && !settings.containsKey("catalog-impl")) {
      throw new UsageException(
          "A table's name needs a catalog. Set %1$stype to rest or jdbc, with %1$suri, or name its class in %1$scatalog-impl."
              .formatted(CATALOG_KEYS));
    }
    TableIdentifier table = Failures.translating(name, () -> TableIdentifier.parse(name));
    Catalog catalog =
        Failures.translating(
            "The catalog",
            () -> CatalogUtil.buildIcebergCatalog(catalogName, settings, forIceberg(conf)));
    Closeable closer = catalog instanceof Closeable open ? open : () -> {};
    try {
      return new IcebergTable(
          new IcebergTable.Home(
              name,
              null,
              () -> catalog.loadTable(table),
              schema -> catalog.buildTable(table, schema),
              closer),
          conf);
    } catch (IOException | RuntimeException e) {
      closer.close();
      throw e;
    }
  }

  /** Other programs that write a local table keep checksum files, which must not go stale. */
  private static Configuration forIceberg(Configuration conf) {
    Configuration own = new Configuration(conf);
    own.set("fs.file.impl", LocalFileSystem.class.getName());
    own.setBoolean("fs.file.impl.disable.cache", true);
    return own;
  }
}
