package dev.inlay.dataset;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.index.Inclusive;
import dev.inlay.index.Key;
import dev.inlay.index.KeyRange;
import dev.inlay.input.DataPolicy;
import dev.inlay.input.Formats;
import dev.inlay.input.Input;
import dev.inlay.input.spi.Format;
import dev.inlay.job.internal.verify.Verifier;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.junit.Rule;
import org.junit.Test;

/**
 * Random chains of steps from every format, against the same in DuckDB's SQL. Raise {@code
 * inlay.chains} for more.
 */
public class RandomChainsTest {
  private static final Schema SCHEMA = SampleFormat.SCHEMA;
  private static final List<String> KEY_COLUMNS = List.of("a", "b", "s");
  private static final Map<String, List<Object>> VALUES =
      Map.of(
          "a", Arrays.asList(null, -3, 0, 1, 2, 7, Integer.MAX_VALUE),
          "b", Arrays.asList(null, Double.NEGATIVE_INFINITY, -0.0, 0.0, 0.1, 2.5, Double.NaN),
          "s", Arrays.asList(null, "", "\\N", "a,b", "é", "\uFFFD", "😀"));
  private static final int KINDS_OF_STEP = 11;

  /** Each format, and then four kinds of indexed partitions. */
  private static final int KINDS_OF_START = SampleFormat.values().length + 4;

  @Rule public final Workbench bench = new Workbench();

  private Connection database;
  private Random random;
  private int tables;

  /** A dataset, and the DuckDB table that has to hold the same rows. */
  private record Pair(Dataset dataset, String table) {}

  @Test
  public void everyChainGivesTheRowsThatSqlGives() throws Exception {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:")) {
      database = connection;
      for (int seed = 0; seed < Integer.getInteger("inlay.chains", 2 * KINDS_OF_STEP); seed++) {
        random = new Random(seed * 7919L);
        Pair pair = start(someColumns(), seed % KINDS_OF_START);
        for (int step = 0; step < 4; step++) {
          pair =
              next(
                  pair,
                  step == 2
                      ? (seed + seed / KINDS_OF_STEP) % KINDS_OF_STEP
                      : random.nextInt(KINDS_OF_STEP));
        }
        String story = "seed " + seed + "\n" + pair.dataset.explain();
        Dataset result = seed % 2 == 0 ? written(pair.dataset) : pair.dataset;
        List<Tuple> rows = result.collect().rows();
        assertThat(rows.stream().map(row -> text(row.toList())))
            .as(story)
            .containsExactlyInAnyOrderElementsOf(rowsOf(pair.table));
        if (pair.dataset.isSorted()) {
          int[] index = result.schema().positions(result.indexColumns());
          assertThat(rows.stream().map(row -> Key.from(row, index))).as(story).isSorted();
        }
      }
    }
  }

  @Test
  public void chainsStartFromEveryFormat() {
    assertThat(Arrays.stream(SampleFormat.values()).map(SampleFormat::formatName))
        .containsExactlyInAnyOrderElementsOf(
            Formats.all(getClass().getClassLoader()).stream().map(Format::name).toList());
  }

  private Pair start(List<String> index) throws Exception {
    return start(index, random.nextInt(KINDS_OF_START));
  }

  private Pair start(List<String> index, int kind) throws Exception {
    int style = kind - SampleFormat.values().length;
    if (style >= 0) {
      return fromPartitions(index, style);
    }
    SampleFormat format = SampleFormat.values()[kind];
    List<Tuple> rows = someRows(60, format);
    Input input =
        format.write(
            rows, Workbench.file(bench.path("."), "in" + tables + "." + format.formatName()));
    Configuration conf = new Configuration(bench.conf);
    conf.setLong(FileInputFormat.SPLIT_MAXSIZE, 500 + random.nextInt(4000));
    input = input.with("on-error", DataPolicy.values()[random.nextInt(3)].name());
    return new Pair(
        Dataset.open(conf, input).withIndex(index), derive("select a, b, s, v from " + load(rows)));
  }

  private List<Tuple> someRows(int count, SampleFormat format) {
    List<Tuple> rows = new ArrayList<>();
    while (rows.size() < count) {
      Long value = random.nextInt(6) == 0 ? null : (long) random.nextInt(1000);
      Tuple row = Tuple.of(SCHEMA, any("a"), any("b"), any("s"), value);
      if (KEY_COLUMNS.stream().allMatch(name -> format.holds(name, row.get(name)))) {
        rows.add(row);
      }
    }
    return rows;
  }

  /** Sorted files, or partitions that overlap and may be unsorted. */
  private Pair fromPartitions(List<String> index, int style) throws Exception {
    List<Tuple> rows = someRows(random.nextInt(10) == 0 ? 0 : 60, SampleFormat.PARQUET);
    if (style > 0) {
      rows.sort(Comparator.comparing(row -> Key.from(row, SCHEMA.positions(index))));
    }
    List<Dataset> parts = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      List<Tuple> some = rows.subList(i * rows.size() / 4, (i + 1) * rows.size() / 4);
      parts.add(Dataset.of(bench.conf, Table.of(SCHEMA, some), index.toArray(String[]::new)));
    }
    if (style == 1) {
      Collections.shuffle(parts, random);
    }
    Dataset all = parts.get(0).concat(parts.subList(1, 4));
    return new Pair(
        style == 2 ? written(all) : all, derive("select a, b, s, v from " + load(rows)));
  }

  private Pair next(Pair pair, int kind) throws Exception {
    Dataset data = pair.dataset;
    String table = pair.table;
    return switch (kind) {
      case 0 -> slice(pair);
      case 1 ->
          new Pair(
              data.filter(row -> row.isNull("v") || row.getLong("v") % 3 != 0),
              derive("from " + table + " where v is null or v % 3 <> 0"));
      case 2 ->
          new Pair(
              random.nextBoolean() ? data.reindex(someColumns()) : data.withIndex(someColumns()),
              table);
      case 3 -> new Pair(data.repartition(8 + random.nextInt(30)), table);
      case 4 -> new Pair(data.collate(1 + random.nextInt(40)), table);
      case 5 -> {
        Pair other = start(data.indexColumns());
        yield new Pair(
            data.concat(other.dataset), derive("from " + table + " union all from " + other.table));
      }
      case 6 -> join(pair, start(data.indexColumns()));
      case 7 -> group(pair);
      case 8 -> shift(pair);
      case 9 -> new Pair(written(data), table);
      default -> {
        Preserves claim = Preserves.values()[random.nextInt(4)];
        yield new Pair(
            data.map(RandomChainsTest::reversed, MapOptions.defaults().withPreserves(claim)),
            table);
      }
    };
  }

  private static RowCursor reversed(RowCursor rows, PartitionContext partition) throws IOException {
    List<Tuple> all = new ArrayList<>(Table.from(partition.inputSchema(), rows).rows());
    Collections.reverse(all);
    return Table.of(partition.outputSchema(), all).cursor();
  }

  private Pair slice(Pair pair) throws SQLException {
    List<String> index = pair.dataset.indexColumns();
    List<Key> ends = new ArrayList<>();
    for (int i = 0; i < 2; i++) {
      ends.add(
          Key.of(index.stream().limit(1 + random.nextInt(index.size())).map(this::any).toArray()));
    }
    Collections.sort(ends);
    Key from = random.nextInt(4) == 0 ? null : ends.get(0);
    Key to = random.nextInt(4) == 0 ? null : ends.get(1);
    Inclusive inclusive = Inclusive.values()[random.nextInt(4)];
    String lower =
        from == null ? "true" : order(index, from) + (inclusive.lower() ? " >= 0" : " > 0");
    String upper = to == null ? "true" : order(index, to) + (inclusive.upper() ? " <= 0" : " < 0");
    return new Pair(
        pair.dataset.slice(new KeyRange(from, to, inclusive)),
        derive("from %s where %s and %s".formatted(pair.table, lower, upper)));
  }

  /** The sign of a row's key against a bound, with null first. */
  private static String order(List<String> index, Key bound) {
    StringBuilder sql = new StringBuilder("case");
    for (int i = 0; i < bound.size(); i++) {
      sql.append(
          bound.get(i) == null
              ? " when %s is not null then 1".formatted(index.get(i))
              : " when %1$s is null or %1$s < %2$s then -1 when %1$s > %2$s then 1"
                  .formatted(index.get(i), literal(bound.get(i))));
    }
    return sql + " else 0 end";
  }

  private Pair join(Pair left, Pair right) throws SQLException {
    JoinType type = JoinType.values()[random.nextInt(3)];
    List<String> index = left.dataset.indexColumns();
    Dataset joined =
        left.dataset
            .join(right.dataset, type)
            .withColumn("v", Type.LONG, row -> 2 * orElse(row, "v") + orElse(row, "v_right"))
            .select(SCHEMA.names());
    String keys =
        KEY_COLUMNS.stream()
            .map(name -> index.contains(name) ? name : "l." + name)
            .collect(Collectors.joining(", "));
    return new Pair(
        joined,
        derive(
            "select %s, 2 * coalesce(l.v, -1) + coalesce(r.v, -1) as v from %s l %s join %s r using (%s)"
                .formatted(
                    keys,
                    left.table,
                    type == JoinType.OUTER ? "full" : type,
                    right.table,
                    String.join(", ", index))));
  }

  private static long orElse(Tuple row, String column) {
    return row.isNull(column) ? -1 : row.getLong(column);
  }

  private Pair group(Pair pair) throws SQLException {
    List<String> index = pair.dataset.indexColumns();
    List<String> by =
        random.nextInt(3) == 0 ? someColumns() : index.subList(0, 1 + random.nextInt(index.size()));
    List<Aggregate> aggregates =
        new ArrayList<>(
            List.of(
                Aggregate.count(), Aggregate.count("v"), Aggregate.sum("v"), Aggregate.mean("v")));
    StringBuilder columns = new StringBuilder();
    for (String name : KEY_COLUMNS) {
      boolean least = random.nextBoolean();
      if (!by.contains(name)) {
        aggregates.add((least ? Aggregate.min(name) : Aggregate.max(name)).as(name));
      }
      columns
          .append(
              by.contains(name) ? name : "%s(%s) as %2$s".formatted(least ? "min" : "max", name))
          .append(", ");
    }
    Dataset grouped =
        pair.dataset
            .groupBy(by, aggregates)
            .withColumn(
                "v",
                Type.LONG,
                row ->
                    7 * row.getLong("count")
                        + 3 * row.getLong("count_v")
                        + orElse(row, "sum_v")
                        + (row.isNull("mean_v") ? -1 : (long) Math.floor(row.getDouble("mean_v"))))
            .select(SCHEMA.names());
    return new Pair(
        grouped,
        derive(
            "select %s (7 * count(*) + 3 * count(v) + coalesce(sum(v), -1) + coalesce(floor(avg(v)), -1))::bigint as v from %s group by %s"
                .formatted(columns, pair.table, String.join(", ", by))));
  }

  /** SQL has no order for ties, so it is given the rows' order before the step. */
  private Pair shift(Pair pair) throws Exception {
    List<Tuple> before = pair.dataset.collect().rows();
    assertThat(before.stream().map(row -> text(row.toList())))
        .containsExactlyInAnyOrderElementsOf(rowsOf(pair.table));
    int distance = random.nextBoolean() ? 1 : 1 + random.nextInt(35);
    boolean ahead = random.nextBoolean();
    Dataset shifted =
        ahead ? pair.dataset.lead("v", distance, "w") : pair.dataset.lag("v", distance, "w");
    String order =
        String.join(" nulls first, ", pair.dataset.indexColumns()) + " nulls first, place";
    return new Pair(
        shifted.select("a", "b", "s", "w").rename(Map.of("w", "v")),
        derive(
            "select a, b, s, %s(v, %d) over (order by %s) as v from %s"
                .formatted(ahead ? "lead" : "lag", distance, order, load(before))));
  }

  private Dataset written(Dataset dataset) throws IOException {
    Path folder = bench.fresh();
    Dataset written = dataset.write(folder);
    assertThat(Verifier.verify(folder, bench.conf, done -> {}).faults()).isEmpty();
    return written;
  }

  private List<String> someColumns() {
    List<String> columns = new ArrayList<>(KEY_COLUMNS);
    Collections.shuffle(columns, random);
    return columns.subList(0, 1 + random.nextInt(3));
  }

  private Object any(String column) {
    return VALUES.get(column).get(random.nextInt(VALUES.get(column).size()));
  }

  private static String literal(Object value) {
    return value instanceof Double
        ? "'" + value + "'::double"
        : value instanceof String ? "'" + value + "'" : "" + value;
  }

  private String load(List<Tuple> rows) throws SQLException {
    String table = "t" + tables++;
    execute("create table " + table + " (a int, b double, s varchar, v bigint, place int)");
    List<String> values = new ArrayList<>();
    for (Tuple row : rows) {
      String fields =
          row.toList().stream().map(RandomChainsTest::literal).collect(Collectors.joining(", "));
      values.add("(" + fields + ", " + values.size() + ")");
    }
    if (!rows.isEmpty()) {
      execute("insert into " + table + " values " + String.join(", ", values));
    }
    return table;
  }

  private String derive(String query) throws SQLException {
    String table = "t" + tables++;
    execute("create table " + table + " as " + query);
    return table;
  }

  private void execute(String sql) throws SQLException {
    try (Statement statement = database.createStatement()) {
      statement.execute(sql);
    }
  }

  private List<String> rowsOf(String table) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Statement statement = database.createStatement();
        ResultSet found = statement.executeQuery("select a, b, s, v from " + table)) {
      while (found.next()) {
        rows.add(
            text(
                Arrays.asList(
                    found.getObject(1),
                    found.getObject(2),
                    found.getObject(3),
                    found.getObject(4))));
      }
    }
    return rows;
  }

  /** Either zero may stand for a key that has both. */
  private static String text(List<Object> values) {
    return values.stream()
        .map(value -> value instanceof Double real ? literal(real + 0.0) : literal(value))
        .toList()
        .toString();
  }
}
