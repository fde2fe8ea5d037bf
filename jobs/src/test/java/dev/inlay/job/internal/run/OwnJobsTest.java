package dev.inlay.job.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.input.Input;
import dev.inlay.job.ExportJob;
import dev.inlay.job.ImportJob;
import dev.inlay.job.WriteOptions;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.security.PrivilegedExceptionAction;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitterFactory;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.Token;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class OwnJobsTest {
  private static final String CANCEL = MRJobConfig.JOB_CANCEL_DELEGATION_TOKEN;
  private static final Text SERVICE = new Text("namenode");

  @Rule public final TemporaryFolder folder = new TemporaryFolder();
  private final JobConf conf = new JobConf();

  /** Stands for a site's committer. */
  public static final class Refusing extends PathOutputCommitterFactory {
    @Override
    public PathOutputCommitter createOutputCommitter(Path output, TaskAttemptContext task)
        throws IOException {
      throw new IOException("The site's committer was asked for.");
    }
  }

  @Test
  public void aJobsTokensAreItsOwnAndEndWithIt() throws IOException {
    newJob().getCredentials().addToken(SERVICE, new Token<>());

    Job next = newJob();

    assertThat(next.getCredentials().getAllTokens()).isEmpty();
    assertThat(cancels(next)).isTrue();
  }

  @Test
  public void theCallersTokensReachEveryJobAndOutliveIt() throws Exception {
    UserGroupInformation user = UserGroupInformation.createRemoteUser("launcher");
    user.addToken(SERVICE, new Token<>());
    Job byLogin = user.doAs((PrivilegedExceptionAction<Job>) this::newJob);
    assertThat(conf.getCredentials().getAllTokens()).isEmpty();
    conf.getCredentials().addToken(SERVICE, new Token<>());

    for (Job job : List.of(byLogin, newJob())) {
      assertThat(job.getCredentials().getAllTokens()).hasSize(1);
      assertThat(cancels(job)).isFalse();
    }
  }

  @Test
  public void tokensFromAFileOutliveAJobUnlessTheUserSaysOtherwise() throws IOException {
    conf.set(MRJobConfig.MAPREDUCE_JOB_CREDENTIALS_BINARY, "tokens");
    assertThat(cancels(newJob())).isFalse();
    conf.setBoolean(CANCEL, true);
    assertThat(cancels(newJob())).isTrue();
  }

  @Test
  public void aSampledAndStagedImportAndAnExportIgnoreHowTheSiteWrites() throws IOException {
    conf.set("mapreduce.outputcommitter.factory.scheme.file", Refusing.class.getName());
    conf.set("mapreduce.outputcommitter.factory.class", Refusing.class.getName());
    conf.set("mapreduce.output.basename", "site");
    conf.set("mapreduce.output.fileoutputformat.compress", "true");
    conf.set("mapreduce.output.fileoutputformat.compress.codec", "no.such.Codec");
    conf.set("mapreduce.fileoutputcommitter.cleanup.skipped", "true");
    conf.set("inlay.sample.client-bytes", "0");
    conf.set("inlay.sort.range-bytes", "1k");
    conf.set("inlay.resume.batch-bytes", "1k");
    conf.set(FileInputFormat.SPLIT_MAXSIZE, "1000");
    File text = folder.newFile("a.csv");
    Files.writeString(text.toPath(), keys(IntStream.range(0, 400).map(n -> n * 7 % 400)));
    Path dataset = new Path(folder.getRoot() + "/dataset");
    File export = new File(folder.getRoot(), "export");
    WriteOptions sorted = WriteOptions.defaults().withIndex(List.of("k"));

    ImportJob.of(Input.of(new Path(text.toString())), dataset, sorted).run(conf);
    ExportJob.toText(Input.of(dataset), new Path(export.toString()), same -> same).run(conf);

    assertThat(export.list()).containsExactlyInAnyOrder("_SUCCESS", "part-00000.csv");
    assertThat(new File(export, "part-00000.csv")).hasContent(keys(IntStream.range(0, 400)));
  }

  private static String keys(IntStream keys) {
    return keys.mapToObj(key -> key + "\n").collect(Collectors.joining("", "k\n", ""));
  }

  private Job newJob() throws IOException {
    return OwnJobs.create(conf, "test");
  }

  private static boolean cancels(Job job) {
    return job.getConfiguration().getBoolean(CANCEL, true);
  }
}
