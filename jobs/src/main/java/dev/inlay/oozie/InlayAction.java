package dev.inlay.oozie;

import dev.inlay.cli.Inlay;
import dev.inlay.job.JobResult;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * The main class for a Java action. Its arguments are those of the {@code inlay} command. It takes
 * the action's configuration and delegation tokens, and its captured output has {@code rows},
 * {@code files}, {@code bytes}, {@code rowsRead}, {@code rowsRejected}, {@code rowsSkipped}, {@code
 * rowsFiltered}, {@code rowsSuperseded}, {@code rowsReplaced} and {@code filesRead}.
 */
public final class InlayAction {
  private static final String ACTION_FILE = "oozie.action.conf.xml";
  private static final String OUTPUT_FILE = "oozie.action.output.properties";

  private static final Map<String, ToLongFunction<JobResult>> FIGURES =
      Map.of(
          "rows",
          JobResult::rowsWritten,
          "files",
          JobResult::files,
          "bytes",
          JobResult::bytesWritten,
          "rowsRead",
          JobResult::rowsRead,
          "rowsRejected",
          JobResult::rowsRejected,
          "rowsSkipped",
          JobResult::rowsSkipped,
          "rowsFiltered",
          JobResult::rowsFiltered,
          "rowsSuperseded",
          JobResult::rowsSuperseded,
          "rowsReplaced",
          JobResult::rowsReplaced,
          "filesRead",
          JobResult::filesRead);

  private InlayAction() {}

  /** Never exits the JVM. A failure is thrown, so that its message becomes the action's. */
  public static void main(String[] args) throws IOException {
    Inlay inlay = new Inlay();
    inlay.setConf(configuration(System::getProperty, System::getenv));
    List<JobResult> results = inlay.call(List.of(args));
    String output = System.getProperty(OUTPUT_FILE);
    if (output != null) {
      capture(results, java.nio.file.Path.of(output));
    }
  }

  static Configuration configuration(
      UnaryOperator<String> systemProperty, UnaryOperator<String> environment) {
    Configuration conf = new JobConf();
    String action = systemProperty.apply(ACTION_FILE);
    if (action != null) {
      conf.addResource(new Path("file", null, action));
    }
    // The launcher has no Kerberos ticket, so its jobs have to share its tokens.
    String tokens = environment.apply(UserGroupInformation.HADOOP_TOKEN_FILE_LOCATION);
    if (tokens != null) {
      conf.set(MRJobConfig.MAPREDUCE_JOB_CREDENTIALS_BINARY, tokens);
      // Or the first job to end would cancel them for the rest.
      conf.setBoolean(MRJobConfig.JOB_CANCEL_DELEGATION_TOKEN, false);
    }
    return conf;
  }

  /** Sums over the outputs, since a pipeline writes several. */
  private static void capture(List<JobResult> results, java.nio.file.Path file) throws IOException {
    Properties captured = new Properties();
    FIGURES.forEach(
        (name, figure) ->
            captured.setProperty(name, String.valueOf(results.stream().mapToLong(figure).sum())));
    try (OutputStream out = Files.newOutputStream(file)) {
      captured.store(out, null);
    }
  }
}
