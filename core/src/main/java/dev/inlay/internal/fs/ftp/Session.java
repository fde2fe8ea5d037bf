package dev.inlay.internal.fs.ftp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.net.ftp.FTP;
import org.apache.commons.net.ftp.FTPClient;
import org.apache.commons.net.ftp.FTPClientConfig;
import org.apache.commons.net.ftp.FTPFile;
import org.apache.commons.net.ftp.FTPReply;

/**
 * One connection to a server. A data connection that is cut looks like one that is done, so only
 * the reply after it counts.
 */
final class Session implements Closeable {
  private final FTPClient client = new FTPClient();

  /** How to talk to a server. A timeout of zero is none. */
  record Settings(Login login, Duration timeout, boolean passive, int transferMode) {}

  /** The server answered that it did not do what was asked. */
  static final class Refusal extends IOException {
    private static final long serialVersionUID = 1;

    private final int code;

    Refusal(String what, FTPClient client) {
      super("%s (%s)".formatted(what, client.getReplyString().strip()));
      code = client.getReplyCode();
    }

    /** Servers use the same codes for a name that is missing and for one that is forbidden. */
    boolean mayBeMissing() {
      return code == FTPReply.FILE_ACTION_NOT_TAKEN || code == FTPReply.FILE_UNAVAILABLE;
    }
  }

  Session(Settings settings) throws IOException {
    try {
      connect(settings);
    } catch (IOException | RuntimeException e) {
      close();
      throw e;
    }
  }

  private void connect(Settings settings) throws IOException {
    // With no system named, the client asks the server how its listings look.
    FTPClientConfig listings = new FTPClientConfig("");
    listings.setUnparseableEntries(true);
    client.configure(listings);
    client.setControlEncoding(UTF_8.name());
    int millis = Math.toIntExact(settings.timeout.toMillis());
    client.setConnectTimeout(millis);
    client.setDefaultTimeout(millis);
    client.setDataTimeout(settings.timeout);
    Login login = settings.login;
    int port = login.server.getPort();
    client.connect(login.server.getHost(), port < 0 ? FTP.DEFAULT_PORT : port);
    // This connection idles through a long transfer, and still has to bring the final reply.
    client.setKeepAlive(true);
    require(succeeded(), "The server refused the connection");
    require(client.login(login.user, login.password), "Login failed");
    require(client.setFileType(FTP.BINARY_FILE_TYPE), "The server refused binary mode");
    if (settings.transferMode != FTP.STREAM_TRANSFER_MODE) {
      require(
          client.setFileTransferMode(settings.transferMode),
          "The server refused the transfer mode");
    }
    if (settings.passive) {
      client.enterLocalPassiveMode();
    }
  }

  List<FTPFile> list(String folder) throws IOException {
    FTPFile[] lines = client.listFiles(folder);
    require(succeeded(), "The server refused or broke off the listing of " + folder);
    List<FTPFile> entries = new ArrayList<>();
    for (FTPFile line : lines) {
      if (line.isValid()) {
        entries.add(line);
      } else if (!line.getRawListing().matches("\\s*(\\S+ \\S+)?\\s*")) {
        // Only a heading such as "total 8" is safe to pass over.
        throw new IOException(
            "The listing of %s has a line in an unknown form (%s)"
                .formatted(folder, line.getRawListing()));
      }
    }
    return entries;
  }

  /** Call {@link #finishTransfer} after the stream has ended and is closed. */
  InputStream retrieve(String folder, String name) throws IOException {
    require(client.changeWorkingDirectory(folder), "The server refused to enter " + folder);
    InputStream data = client.retrieveFileStream(name);
    require(data != null, "The server refused to send it");
    return data;
  }

  void finishTransfer() throws IOException {
    require(client.completePendingCommand(), "The server broke off the transfer");
  }

  private boolean succeeded() {
    return FTPReply.isPositiveCompletion(client.getReplyCode());
  }

  private void require(boolean done, String otherwise) throws Refusal {
    if (!done) {
      throw new Refusal(otherwise, client);
    }
  }

  /**
   * Hangs up without QUIT, which a server that has stalled or is still sending would not answer.
   */
  @Override
  public void close() throws IOException {
    client.disconnect();
  }
}
