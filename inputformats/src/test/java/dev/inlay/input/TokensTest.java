package dev.inlay.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.input.internal.scan.ScanPlan;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.security.PrivilegedExceptionAction;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.Token;
import org.junit.After;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Hadoop is told that security is on, and the file systems issue tokens. Nobody logs in. */
public class TokensTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private final Configuration conf = new Configuration();

  /** Local files under any authority. */
  public static final class Guarded extends RawLocalFileSystem {
    private URI uri;

    @Override
    public void initialize(URI name, Configuration conf) throws IOException {
      uri = URI.create("guarded://" + name.getAuthority());
      super.initialize(name, conf);
    }

    @Override
    public URI getUri() {
      return uri == null ? super.getUri() : uri;
    }

    @Override
    public String getCanonicalServiceName() {
      return uri.getAuthority();
    }

    @Override
    public Token<?> getDelegationToken(String renewer) {
      return new Token<>(null, null, new Text("test"), new Text(uri.getAuthority()));
    }
  }

  @Before
  public void turnSecurityOn() {
    conf.set("fs.guarded.impl", Guarded.class.getName());
    conf.set("hadoop.security.authentication", "kerberos");
    conf.set("yarn.resourcemanager.principal", "yarn");
    conf.set("yarn.resourcemanager.address", "localhost:0");
    // Hadoop wants a realm, and Java takes one only together with a server.
    System.setProperty("java.security.krb5.realm", "TEST");
    System.setProperty("java.security.krb5.kdc", "localhost:0");
    UserGroupInformation.setConfiguration(conf);
  }

  @After
  public void turnSecurityOff() {
    UserGroupInformation.setConfiguration(new Configuration());
    System.clearProperty("java.security.krb5.realm");
    System.clearProperty("java.security.krb5.kdc");
  }

  @Test
  public void anyJobGetsTokensForItsInputsAndItsRejects() throws Exception {
    Input input =
        Input.builder(fileOn("north"), fileOn("south"))
            .onError(DataPolicy.CONTROLLED)
            .rejectsDir(folderOn("rejects"))
            .build();

    assertThat(
            tokensAfter(
                job -> {
                  input.applyTo(job);
                  new TupleInputFormat().getSplits(job);
                }))
        .containsExactlyInAnyOrder("north", "south", "rejects");
  }

  @Test
  public void aPlannedJobGetsTokensForItsInputsAndItsScratchFolder() throws Exception {
    Input input = Input.of(fileOn("north"), fileOn("south"));

    assertThat(
            tokensAfter(
                job -> {
                  ScanPlan plan = ScanPlan.of(input, conf);
                  plan.applyTo(job, plan.splits(1000), folderOn("scratch"));
                }))
        .containsExactlyInAnyOrder("north", "south", "scratch");
  }

  private interface Setup {
    void apply(Job job) throws IOException;
  }

  private List<String> tokensAfter(Setup setup) throws Exception {
    PrivilegedExceptionAction<List<String>> action =
        () -> {
          Job job = Job.getInstance(conf);
          setup.apply(job);
          return job.getCredentials().getAllTokens().stream()
              .map(token -> token.getService().toString())
              .toList();
        };
    return UserGroupInformation.createRemoteUser("astronomer").doAs(action);
  }

  private Path folderOn(String authority) {
    return new Path("guarded", authority, folder.getRoot().getPath());
  }

  private Path fileOn(String authority) throws IOException {
    Files.writeString(folder.newFile(authority + ".csv").toPath(), "id\n1\n");
    return new Path(folderOn(authority), authority + ".csv");
  }
}
