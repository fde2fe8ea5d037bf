package dev.inlay.shuffle;

import dev.inlay.error.UsageException;
import dev.inlay.internal.conf.ConfText;
import dev.inlay.tuple.Schema;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** The key's columns by role, with defaults filled in and names spelled as the schema has them. */
record ShuffleColumns(
    Schema schema,
    List<String> sort,
    List<String> descending,
    List<String> group,
    List<String> partition) {

  static ShuffleColumns from(Configuration conf) {
    String text = ConfText.get(conf, TupleShuffle.KEY_SCHEMA);
    if (text == null) {
      throw new UsageException(TupleShuffle.KEY_SCHEMA + " has to give the schema of the keys.");
    }
    Schema schema = Schema.parse(text);
    List<String> asked = names(conf, TupleShuffle.SORT, schema);
    List<String> group = names(conf, TupleShuffle.GROUP, schema);
    if (group.isEmpty()) {
      group = asked.isEmpty() ? schema.names() : asked;
    }
    List<String> sort = new ArrayList<>(group);
    sort.removeAll(asked);
    sort.addAll(asked);
    List<String> partition = names(conf, TupleShuffle.PARTITION, schema);
    return new ShuffleColumns(
        schema,
        sort,
        names(conf, TupleShuffle.DESCENDING, schema),
        group,
        partition.isEmpty() ? group : partition);
  }

  ShuffleColumns {
    for (String name : sort) {
      if (schema.column(name).type().kind().isNested()) {
        throw new UsageException(
            "\"%s\" is nested, and has no order. Name other columns to sort by.".formatted(name));
      }
    }
    if (!group.containsAll(sort.subList(0, group.size()))) {
      throw new UsageException(
          "Sorting by %s would scatter the groups of %s. Sort by the group's columns first."
              .formatted(sort, group));
    }
    if (!group.containsAll(partition)) {
      throw new UsageException(
          "Partitioning by %s would split the groups of %s. Use only the group's columns."
              .formatted(partition, group));
    }
    if (!sort.containsAll(descending)) {
      throw new UsageException(
          "%s names %s, but the sort columns are %s."
              .formatted(TupleShuffle.DESCENDING, descending, sort));
    }
  }

  private static List<String> names(Configuration conf, String key, Schema schema) {
    return schema.select(ConfText.getList(conf, key)).names();
  }
}
