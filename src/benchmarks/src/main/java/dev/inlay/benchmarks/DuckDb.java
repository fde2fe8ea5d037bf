package dev.inlay.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** DuckDB, as a contender and as the reader that checks everyone's Parquet. */
final class DuckDb {
  /** What a table holds, whatever the order of its rows. */
  record Contents(long rows, String sumOfRowHashes) {}

  private DuckDb() {}

  /** Takes a shape, a CSV file and a folder, and sorts the file into the folder. */
  public static void main(String[] arguments) throws IOException, SQLException {
    Sample sample = new Sample(Shape.valueOf(arguments[0]), Path.of(arguments[1]));
    Path output = Files.createDirectories(Path.of(arguments[2])).resolve("part.parquet");
    execute(
        "COPY (FROM %s ORDER BY %s) TO %s (FORMAT parquet, COMPRESSION zstd)"
            .formatted(csv(sample), sample.shape().key(), literal(output)));
  }

  static Contents contents(Sample sample) throws SQLException {
    return contentsOf(sample.shape(), csv(sample));
  }

  static Contents contents(Shape shape, List<Path> files) throws SQLException {
    return contentsOf(shape, parquet(files));
  }

  /** Of the Parquet or CSV files in a folder. */
  static Contents contents(Path folder, String extension) throws SQLException {
    List<String> row =
        firstRow(
            "SELECT count(*), sum(hash(concat_ws('|', *columns(*)))) FROM "
                + literal(folder.resolve("*." + extension)));
    return new Contents(Long.parseLong(row.get(0)), row.get(1));
  }

  static void execute(String sql) throws SQLException {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /** Whether no key is less than the one before it, through all the files in turn. */
  static boolean isSorted(Shape shape, List<Path> files) throws SQLException {
    String query =
        "SELECT count(*) FROM (SELECT %1$s < lag(%1$s) OVER () AS falls FROM %2$s) WHERE falls"
            .formatted(shape.key(), parquet(files));
    return firstRow(query).get(0).equals("0");
  }

  private static Contents contentsOf(Shape shape, String table) throws SQLException {
    String columns = String.join(",", shape.schema().names());
    List<String> row = firstRow("SELECT count(*), sum(hash(%s)) FROM %s".formatted(columns, table));
    return new Contents(Long.parseLong(row.get(0)), row.get(1));
  }

  private static List<String> firstRow(String query) throws SQLException {
    try (Connection connection = connect();
        Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      result.next();
      List<String> values = new ArrayList<>();
      for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
        values.add(result.getString(i));
      }
      return values;
    }
  }

  private static Connection connect() throws SQLException {
    return DriverManager.getConnection("jdbc:duckdb:");
  }

  /** DuckDB knows these types by Inlay's names for them. */
  static String csv(Sample sample) {
    String columns =
        sample.shape().schema().columns().stream()
            .map(column -> "'%s':'%s'".formatted(column.name(), column.type()))
            .collect(Collectors.joining(","));
    return "read_csv(%s, auto_detect=false, header=true, quote='\"', escape='\"', columns={%s})"
        .formatted(literal(sample.file()), columns);
  }

  private static String parquet(List<Path> files) {
    return files.stream()
        .map(DuckDb::literal)
        .collect(Collectors.joining(",", "read_parquet([", "])"));
  }

  static String literal(Path path) {
    return "'" + path.toString().replace("'", "''") + "'";
  }
}
