package dev.inlay.cli;

import java.io.IOException;
import java.nio.file.Files;
import org.apache.hadoop.fs.FileUtil;

/** Runs the usual commands on a few rows, for the launcher to record the classes that they load. */
final class Rehearsal {
  private static final String ROWS =
      """
      id,name,score,seen,at,ok
      2,"Li, Na",2.5,2024-02-29,2024-02-29 12:00:00,true
      1,Zoë,,2024-01-01,2024-01-01T00:00:00.5,false
      """;

  private Rehearsal() {}

  public static void main(String[] args) throws IOException {
    Logs.configure(false);
    java.nio.file.Path folder = Files.createTempDirectory("inlay-rehearsal");
    try {
      String text = Files.writeString(folder.resolve("rows.csv"), ROWS).toString();
      String sorted = folder.resolve("sorted").toString();
      run("import", text, "-o", sorted, "--index", "id,name", "--rows-per-partition", "1");
      run("import", text, "-o", sorted, "--append", "-D", "inlay.threads=1");
      run("import", sorted, "-o", folder.resolve("plain").toString());
      run("info", text);
      run("info", sorted);
      run("info", sorted, "--json");
      run("cat", text, "--limit", "1");
      run("cat", sorted, "--as", "csv");
      run("cat", sorted, "--from", "2", "--as", "jsonl");
      run("verify", sorted);
      run("export", sorted, "-o", folder.resolve("text").toString());
      run("import", "--help");
    } finally {
      FileUtil.fullyDelete(folder.toFile());
    }
  }

  private static void run(String... args) {
    new Inlay(Console.ofProcess()).run(args);
  }
}
