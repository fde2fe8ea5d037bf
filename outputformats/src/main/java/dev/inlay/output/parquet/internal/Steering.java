package dev.inlay.output.parquet.internal;

import dev.inlay.internal.conf.ConfText;
import dev.inlay.tuple.Schema;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;

/**
 * What a table's layout asks of the files.
 *
 * @param folderKeys how many leading columns of the index have to be the same throughout a file
 * @param unwritten the columns that stay out of the files
 * @param fieldIds for each written column and then each of its parts, depth first; or none
 * @param rowGroupRows the most rows in a row group; 0 for the default
 * @param boundsSkipNan whether a chunk that holds NaN has the bounds of its other values
 */
public record Steering(
    int folderKeys,
    List<String> unwritten,
    List<Integer> fieldIds,
    int rowGroupRows,
    boolean boundsSkipNan) {
  private static final String ROW_GROUP_ROWS = "inlay.job.row-group-rows";
  private static final String BOUNDS_SKIP_NAN = "inlay.job.bounds-skip-nan";
  public static final Steering NONE = new Steering(0, List.of(), List.of());

  private static final String FOLDER_KEYS = "inlay.job.folder-keys";
  private static final String UNWRITTEN = "inlay.job.unwritten";
  private static final String FIELD_IDS = "inlay.job.field-ids";

  public Steering(int folderKeys, List<String> unwritten, List<Integer> fieldIds) {
    this(folderKeys, unwritten, fieldIds, 0, false);
  }

  Schema written(Schema all) {
    return unwritten.isEmpty()
        ? all
        : Schema.of(
            all.columns().stream().filter(column -> !unwritten.contains(column.name())).toList());
  }

  /**
   * Whether empty text in a partition column becomes null, as it does in the name of a Hive folder.
   */
  boolean hasHiveFolders() {
    return folderKeys > 0 && fieldIds.isEmpty();
  }

  static Steering load(Configuration conf) {
    return new Steering(
        conf.getInt(FOLDER_KEYS, 0),
        ConfText.getList(conf, UNWRITTEN),
        Arrays.stream(conf.getInts(FIELD_IDS)).boxed().toList(),
        conf.getInt(ROW_GROUP_ROWS, 0),
        conf.getBoolean(BOUNDS_SKIP_NAN, false));
  }

  void store(Configuration conf) {
    if (rowGroupRows > 0 || boundsSkipNan) {
      conf.setInt(ROW_GROUP_ROWS, rowGroupRows);
      conf.setBoolean(BOUNDS_SKIP_NAN, boundsSkipNan);
    }
    if (!unwritten.isEmpty() || !fieldIds.isEmpty()) {
      conf.setInt(FOLDER_KEYS, folderKeys);
      ConfText.setList(conf, UNWRITTEN, unwritten);
      conf.set(FIELD_IDS, fieldIds.stream().map(String::valueOf).collect(Collectors.joining(",")));
    }
  }
}
