package dev.inlay.remote;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import org.apache.ftpserver.ConnectionConfigFactory;
import org.apache.ftpserver.DataConnectionConfigurationFactory;
import org.apache.ftpserver.FtpServer;
import org.apache.ftpserver.FtpServerFactory;
import org.apache.ftpserver.ftplet.DefaultFtplet;
import org.apache.ftpserver.ftplet.FtpException;
import org.apache.ftpserver.ftplet.FtpRequest;
import org.apache.ftpserver.ftplet.FtpSession;
import org.apache.ftpserver.ftplet.FtpletResult;
import org.apache.ftpserver.listener.Listener;
import org.apache.ftpserver.listener.ListenerFactory;
import org.apache.ftpserver.usermanager.impl.BaseUser;

/** Apache FtpServer, serving a folder to one user. */
final class LoopbackFtp implements AutoCloseable {
  /** A file at the root that loses its second half between being listed and being sent. */
  static final String SHRINKING = "shrinking.csv";

  private static final String HOST = "127.0.0.1";

  private final FtpServer server;
  private final Listener listener;

  LoopbackFtp(Path root, String name, String password) throws FtpException {
    DataConnectionConfigurationFactory data = new DataConnectionConfigurationFactory();
    data.setPassiveAddress(HOST);
    // As from behind a firewall.
    data.setActiveEnabled(false);
    ListenerFactory listeners = new ListenerFactory();
    listeners.setServerAddress(HOST);
    listeners.setPort(0);
    listeners.setDataConnectionConfiguration(data.createDataConnectionConfiguration());
    listener = listeners.createListener();

    ConnectionConfigFactory connections = new ConnectionConfigFactory();
    connections.setLoginFailureDelay(0);
    BaseUser user = new BaseUser();
    user.setName(name);
    user.setPassword(password);
    user.setHomeDirectory(root.toString());

    FtpServerFactory factory = new FtpServerFactory();
    factory.addListener("default", listener);
    factory.setConnectionConfig(connections.createConnectionConfig());
    factory.getUserManager().save(user);
    factory.getFtplets().put("shrink", new Shrinker(root.resolve(SHRINKING)));
    server = factory.createServer();
    server.start();
  }

  String address() {
    return HOST + ":" + listener.getPort();
  }

  @Override
  public void close() {
    server.stop();
  }

  private static final class Shrinker extends DefaultFtplet {
    private final Path file;

    Shrinker(Path file) {
      this.file = file;
    }

    @Override
    public FtpletResult onDownloadStart(FtpSession session, FtpRequest request) throws IOException {
      if (request.getArgument().equals(SHRINKING)) {
        try (RandomAccessFile content = new RandomAccessFile(file.toFile(), "rw")) {
          content.setLength(content.length() / 2);
        }
      }
      return FtpletResult.DEFAULT;
    }
  }
}
