package dev.inlay.remote;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/**
 * PostgreSQL and MariaDB load what Inlay writes, and write what it reads. Each runs a script and
 * opens no socket.
 */
public class DatabasesClusterTest {
  private static final String SCHEMA =
      "--schema=n:int,s:string,b:bytes,f:boolean,t:timestamp,d:decimal(9,2),l:list<string>";

  /** Spelled by hand, and made by each database from its own literals too. */
  private static final String ROWS =
      """
      {"n":1,"s":"a\\\\nb\\n\\t\\r\\b\\"é\\\\","b":"\\\\x000a5cff","f":true,"t":"2020-01-02T03:04:05.5","d":1.50,"l":["a,\\"b",null,"NULL"]}
      {"n":2,"s":"","b":"\\\\x","f":false,"t":null,"d":null,"l":[]}
      {"n":3,"s":"\\\\N","b":null,"f":null,"t":null,"d":null,"l":null}
      """;

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private String at(String text) {
    return text.replace("@", folder.getRoot() + "/");
  }

  private void roundTrip(String dialect, String script, String command) throws Exception {
    Files.setPosixFilePermissions(
        folder.getRoot().toPath(), PosixFilePermissions.fromString("rwxrwxrwx"));
    Files.writeString(Path.of(at("@rows.jsonl")), ROWS);
    Files.writeString(Path.of(at("@script.sql")), at(script));
    Run.inlay("export", at("@rows.jsonl"), SCHEMA, "-o", at("@out"), "--out-dialect", dialect)
        .succeeded();
    Run.of(Map.of(), List.of("sh", "-ec", at("cd @; " + command + " <script.sql"))).succeeded();
    for (String dump : List.of("@made", "@loaded")) {
      assertThat(
              Run.inlay(
                      "export", at(dump), "--dialect", dialect, SCHEMA, "-o", "-", "--as", "jsonl")
                  .succeeded()
                  .out())
          .as(dump)
          .isEqualTo(ROWS);
    }
  }

  @Test
  public void postgres() throws Exception {
    // It refuses to run as root.
    String run =
        (System.getProperty("user.name").equals("root") ? "runuser -u postgres -- " : "")
            + "$(ls -d /usr/lib/postgresql/*/bin | tail -1)/";
    roundTrip(
        "postgres",
        """
        CREATE TABLE a (n int, s text, b bytea, f boolean, t timestamp, d numeric(9,2), l text[])
        CREATE TABLE b (LIKE a)
        INSERT INTO a VALUES (1, 'a\\nb' || chr(10) || chr(9) || chr(13) || chr(8) || '"é\\', '\\x000a5cff', true, '2020-01-02 03:04:05.5', 1.5, ARRAY['a,"b', NULL, 'NULL'])
        INSERT INTO a (n, s, b, f, l) VALUES (2, '', '', false, '{}'), (3, '\\N', NULL, NULL, NULL)
        COPY b FROM '@out/part-00000.tsv'
        COPY a TO '@made'
        COPY b TO '@loaded'
        """,
        run
            + "initdb -N -E UTF8 --no-locale data; "
            + run
            + "postgres --single -D data -c exit_on_error=on postgres");
  }

  @Test
  public void mariadb() throws Exception {
    roundTrip(
        "mysql",
        """
        CREATE DATABASE d CHARACTER SET utf8mb4;
        USE d;
        SET NAMES utf8mb4;
        CREATE TABLE a (n int, s text, b blob, f boolean, t datetime(1), d decimal(9,2), l text);
        CREATE TABLE b LIKE a;
        INSERT INTO a VALUES (1, 'a\\\\nb\\n\\t\\r\\b"é\\\\', x'000a5cff', true, '2020-01-02 03:04:05.5', 1.5, '["a,\\\\"b",null,"NULL"]');
        INSERT INTO a (n, s, b, f, l) VALUES (2, '', '', false, '[]'), (3, '\\\\N', NULL, NULL, NULL);
        LOAD DATA INFILE '@out/part-00000.tsv' INTO TABLE b CHARACTER SET binary;
        SELECT * FROM a INTO OUTFILE '@made';
        SELECT * FROM b INTO OUTFILE '@loaded';
        """,
        "mkdir data; /usr/sbin/mariadbd --no-defaults --bootstrap --user=$(id -un) --datadir=@data --skip-innodb --default-storage-engine=MyISAM");
  }
}
