package dev.inlay.shuffle;

import dev.inlay.error.UsageException;
import dev.inlay.internal.conf.ConfText;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.jspecify.annotations.Nullable;

/**
 * Sets a job up to pass tuples from its mappers to its reducers, as keys, values or both.
 *
 * <pre>{@code
 * new TupleShuffle()
 *     .keys(Schema.parse("station:string,day:date"))
 *     .values(Schema.parse("temperature:double"))
 *     .groupBy("station").descending("day")
 *     .install(job);
 * }</pre>
 *
 * <p>Columns compare in index order: null first, NaN last, -0.0 equal to 0.0, text by code point. A
 * combiner is given the values of keys that tie in every sort column.
 */
public final class TupleShuffle {
  /** The configuration key for the schema of the map output's keys. */
  public static final String KEY_SCHEMA = "inlay.shuffle.key.schema";

  /** The configuration key for the schema of the map output's values. */
  public static final String VALUE_SCHEMA = "inlay.shuffle.value.schema";

  /** The configuration key for the columns to sort by, in order. */
  public static final String SORT = "inlay.shuffle.sort";

  /** The configuration key for those of the sort columns that descend. */
  public static final String DESCENDING = "inlay.shuffle.descending";

  /** The configuration key for the columns of {@link #groupBy}. */
  public static final String GROUP = "inlay.shuffle.group";

  /** The configuration key for the columns of {@link #partitionBy}. */
  public static final String PARTITION = "inlay.shuffle.partition";

  private @Nullable Schema keys;
  private @Nullable Schema values;
  private final List<String> sort = new ArrayList<>();
  private final List<String> descending = new ArrayList<>();
  private List<String> group = List.of();
  private List<String> partition = List.of();

  /** Map output keys are tuples of this schema. By default they sort by every column. */
  public TupleShuffle keys(Schema schema) {
    keys = schema;
    return this;
  }

  /** Map output values are tuples of this schema. */
  public TupleShuffle values(Schema schema) {
    values = schema;
    return this;
  }

  /** Sorts by these key columns next, least first. */
  public TupleShuffle ascending(String... columns) {
    sort.addAll(List.of(columns));
    return this;
  }

  /** Sorts by these key columns next, greatest first and null last. */
  public TupleShuffle descending(String... columns) {
    descending.addAll(List.of(columns));
    return ascending(columns);
  }

  /**
   * One call of {@code reduce} gets every key that ties in these columns; by default, the sort
   * columns. Those that were given no direction sort first, ascending.
   */
  public TupleShuffle groupBy(String... columns) {
    group = List.of(columns);
    return this;
  }

  /** Chooses the reducer by these of the group's columns; by default, by all of them. */
  public TupleShuffle partitionBy(String... columns) {
    partition = List.of(columns);
    return this;
  }

  /**
   * Sets the job's map output classes, serialization, comparators and partitioner.
   *
   * @throws UsageException if a column is missing or nested, or if a group would be torn apart
   */
  public void install(Job job) {
    Configuration conf = job.getConfiguration();
    TupleSerialization.register(conf);
    if (values != null) {
      ConfText.set(conf, VALUE_SCHEMA, values.toString());
      job.setMapOutputValueClass(Tuple.class);
    }
    if (keys != null) {
      installKeys(keys, job);
    } else if (!sort.isEmpty() || !group.isEmpty() || !partition.isEmpty()) {
      throw new UsageException("Only keys have columns to sort or group by: call keys(schema).");
    }
  }

  private void installKeys(Schema schema, Job job) {
    Configuration conf = job.getConfiguration();
    ConfText.set(conf, KEY_SCHEMA, schema.toString());
    ConfText.setList(conf, SORT, sort);
    ConfText.setList(conf, DESCENDING, descending);
    ConfText.setList(conf, GROUP, group);
    ConfText.setList(conf, PARTITION, partition);
    // Refuses here what every task would.
    ShuffleColumns.from(conf);
    job.setMapOutputKeyClass(Tuple.class);
    job.setSortComparatorClass(TupleSortComparator.class);
    job.setGroupingComparatorClass(TupleGroupingComparator.class);
    job.setPartitionerClass(TuplePartitioner.class);
  }
}
