package dev.inlay.internal.fs.ftp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.internal.fs.Entry;
import dev.inlay.internal.fs.Store;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.junit.After;
import org.junit.Before;
import org.junit.Test;

public class FtpFileSystemTest {
  private static final String FILE = "-rw-r--r-- 1 a b 4 Jan 02 2020 é:1.csv\r\n";
  private static final String FOLDER = "drwxr-xr-x 1 a b 0 Jan 02 2020 in\r\n";

  private final Configuration conf = new Configuration(false);
  private ScriptedFtp server;

  @Before
  public void start() throws IOException {
    server = new ScriptedFtp();
    server.on("LIST /", FOLDER, "226 Done");
    server.on("LIST /in", "insgesamt 8\r\n" + FILE, "226 Done");
    server.on("RETR é:1.csv", "1\n2\n", "226 Done");
  }

  @After
  public void stop() throws IOException {
    server.close();
  }

  private Store store() throws IOException {
    return Store.of(server.path("/"), conf);
  }

  private List<Entry> list() throws IOException {
    return store().entries(server.path("/in"), name -> true);
  }

  private byte[] read(String name) throws IOException {
    try (InputStream in = store().open(server.path("/in/" + name), 4)) {
      return in.readAllBytes();
    }
  }

  @Test
  public void whatTheServerConfirmsIsRead() throws IOException {
    assertThat(list()).extracting(Entry::name).containsExactly("é:1.csv");
    assertThat(read("é:1.csv")).asString().isEqualTo("1\n2\n");
  }

  @Test
  public void aListingThatIsCutOrRefusedIsAnError() {
    for (String reply : List.of("426 Cut", "425 No connection", "550 Forbidden")) {
      server.on("LIST /in", reply.startsWith("426") ? FILE : null, reply);
      assertThatThrownBy(this::list).hasMessageContainingAll("/in cannot be read", reply);
      assertThatThrownBy(() -> store().find(server.path("/in/b.csv"))).hasMessageContaining(reply);
    }
  }

  @Test
  public void aLineThatCannotBeParsedIsNotDropped() {
    server.on("LIST /in", FILE + "b.csv has 4 bytes\r\n", "226 Done");
    assertThatThrownBy(this::list).hasMessageContaining("unknown form (b.csv has 4 bytes)");
  }

  @Test
  public void whatIsMissingIsToldFromWhatIsRefused() throws IOException {
    assertThat(store().find(server.path("/other/deeper/a.csv"))).isNull();
    assertThatThrownBy(() -> read("b.csv")).isInstanceOf(FileNotFoundException.class);
    server.on("RETR é:1.csv", null, "550 Forbidden");
    assertThatThrownBy(() -> read("é:1.csv")).hasMessageContaining("550 Forbidden");
  }

  @Test
  public void aTransferCountsOnlyIfItIsConfirmed() {
    server.on("RETR é:1.csv", "1\n2\n", "426 Cut");
    assertThatThrownBy(() -> read("é:1.csv")).hasMessageContainingAll("é:1.csv", "426 Cut");
    server.on("RETR é:1.csv", null, "425 No connection");
    assertThatThrownBy(() -> read("é:1.csv")).hasMessageContainingAll("é:1.csv", "425 No");
  }

  @Test
  public void aSilentServerIsGivenUpOn() {
    conf.set("inlay.ftp.timeout-seconds", "1");
    for (String data : new String[] {null, "1\n"}) {
      server.on("RETR é:1.csv", data, null);
      assertThatThrownBy(() -> read("é:1.csv"))
          .isNotInstanceOf(InterruptedIOException.class)
          .hasMessageContaining("inlay.ftp.timeout-seconds");
    }
  }
}
