package dev.inlay.cluster;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import nom.tam.fits.BinaryTableHDU;
import nom.tam.fits.Fits;

/** Inputs of a few hundred kilobytes, each with {@link #ROWS} records. */
final class Samples {
  static final int ROWS = 12_000;
  static final int BAD_ROWS = 12;
  static final String TEXT_SCHEMA = "id:long,station:string,level:double,note:string";

  private Samples() {}

  /** Stations repeat, and notes have line breaks and commas inside quotes. */
  static Path text(Path file, boolean withBadRows) throws IOException {
    Random random = new Random(1);
    StringBuilder text = new StringBuilder("id,station,level,note\n");
    for (int id = 0; id < ROWS; id++) {
      boolean bad = withBadRows && id % (ROWS / BAD_ROWS) == 500;
      String level = bad ? "high" : random.nextInt(1000) + ".5";
      text.append("%d,é%d,%s,\"one\n%d,two\"\n".formatted(id, random.nextInt(900), level, id));
    }
    return Files.writeString(file, text);
  }

  static Path fits(Path file) throws Exception {
    Random random = new Random(2);
    Object[] columns = {
      LongStream.range(0, ROWS).toArray(),
      random.doubles(ROWS, 0, 360).toArray(),
      random.doubles(ROWS, -90, 90).toArray(),
      IntStream.range(0, ROWS).mapToObj(row -> "star " + row % 97).toArray(String[]::new)
    };
    BinaryTableHDU table = (BinaryTableHDU) Fits.makeHDU(columns);
    String[] names = {"id", "ra", "dec", "name"};
    for (int i = 0; i < names.length; i++) {
      table.setColumnName(i, names[i], null);
    }
    try (Fits fits = new Fits()) {
      fits.addHDU(table);
      fits.write(file.toFile());
    }
    return file;
  }

  /** Several row groups, with nulls and nested columns. */
  static Path parquet(Path file) throws SQLException {
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duck.createStatement()) {
      sql.execute(
          """
          COPY (SELECT i * 7919 %% 10007 AS id, md5(i::text) AS digest, [i, NULL] AS pair,
                       {'day': DATE '2024-01-01' + (i %% 300)::int} AS seen,
                       nullif(i %% 5, 0)::decimal(9, 2) AS price
                FROM range(%d) AS numbers(i)) TO '%s' (ROW_GROUP_SIZE 2048)
          """
              .formatted(ROWS, file.toString().replace("'", "''")));
    }
    return file;
  }
}
