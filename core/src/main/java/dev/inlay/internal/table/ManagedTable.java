package dev.inlay.internal.table;

import dev.inlay.tuple.Schema;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * One table whose metadata a library keeps, such as one of Iceberg's. It need not exist yet. Unlike
 * other layouts it is bound to its table, and a write is given it.
 */
public interface ManagedTable extends TableLayout, Closeable {
  /** Finds such tables. The implementation is in a jar of its own, and named in a services file. */
  interface Service {
    /** What the keys that set up a catalog start with. They may hold secrets. */
    String CATALOG_KEYS = "inlay.catalog.";

    ManagedTable inFolder(Path folder, Configuration conf) throws IOException;

    ManagedTable inCatalog(String name, Configuration conf) throws IOException;
  }

  /**
   * How to write the table's files.
   *
   * @param schema the columns of the files
   * @param steering further columns that are not written, each with its expression over those
   * @param partitionBy those of the further columns that have to be the same throughout a file
   * @param index the columns of either kind to sort by
   * @param fieldIds for each of the files' columns and then each of its parts, depth first
   * @param limits those that the table asks for
   */
  record Design(
      Schema schema,
      Map<String, String> steering,
      List<String> partitionBy,
      List<String> index,
      List<Integer> fieldIds,
      Limits limits) {}

  Path location() throws IOException;

  /** Reads the table's metadata again. */
  void refresh() throws IOException;

  /** Null if there is no table. */
  @Nullable Schema columns();

  boolean hasRows();

  /** Has the next overwrite define the table anew, as if it had no {@link #columns}. */
  void redefine();

  /** The table's types that hold these without loss. It refuses a column that has none. */
  Schema storable(Schema rows);

  /**
   * Prepares the {@link #commit} of rows with these columns, which become the table's. An existing
   * table keeps its own partitioning and order, and refuses others.
   */
  Design design(Schema columns, List<String> partitionBy, List<String> index) throws IOException;

  /** The files of a table that has only been overwritten, in order. */
  List<Path> dataFiles() throws IOException;

  /**
   * Whether entries of these names may stand where the table is to be, as those of a killed writer
   * do.
   */
  boolean mayStartBeside(Set<String> names);
}
