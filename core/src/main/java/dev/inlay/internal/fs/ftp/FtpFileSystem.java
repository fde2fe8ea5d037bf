package dev.inlay.internal.fs.ftp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.internal.text.PathText;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.ftp.FTPException;
import org.apache.hadoop.fs.ftp.FTPFileSystem;
import org.apache.hadoop.fs.ftp.FTPInputStream;

/**
 * Hadoop's FTP file system, made fit for reading. Hadoop's keeps the server and password in the
 * caller's configuration, so a second server replaces the first; it also garbles names beyond
 * ASCII, and defaults to modes that firewalls and most servers refuse.
 */
public final class FtpFileSystem extends FTPFileSystem {
  /** The scheme of its paths. */
  public static final String SCHEME = "ftp";

  private static final String KEYS = "fs.ftp.";
  private static final Pattern WILDCARD = Pattern.compile("[*?\\[]");

  private interface Request<T> {
    T send() throws IOException;
  }

  @Override
  public void initialize(URI url, Configuration given) throws IOException {
    Login login = new Login(url, given);
    Configuration own = new Configuration(false);
    own.set(FS_FTP_DATA_CONNECTION_MODE, "PASSIVE_LOCAL_DATA_CONNECTION_MODE");
    own.set(FS_FTP_TRANSFER_MODE, "STREAM_TRANSFER_MODE");
    for (String key : List.of(FS_FTP_DATA_CONNECTION_MODE, FS_FTP_TRANSFER_MODE, FS_FTP_TIMEOUT)) {
      if (given.get(key) != null && !isDefault(key, given)) {
        own.set(key, given.get(key));
      }
    }
    super.initialize(login.server, own);
    own.set(FS_FTP_USER_PREFIX + login.server.getHost(), asSent(login.user));
    own.set(FS_FTP_PASSWORD_PREFIX + login.server.getHost(), asSent(login.password));
  }

  private static boolean isDefault(String key, Configuration conf) {
    String[] sources = conf.getPropertySources(key);
    return sources != null && sources[0].endsWith("-default.xml");
  }

  /** Checks an FTP path, and makes this its class unless the user has chosen one. */
  public static void prepare(Path path, Configuration conf) {
    String chosen = conf.get(KEYS + "impl", FTPFileSystem.class.getName());
    if (chosen.equals(FTPFileSystem.class.getName())
        || chosen.equals(FtpFileSystem.class.getName())) {
      // If this failed in initialize, Hadoop would log the whole URL.
      Login.server(path.toUri());
      conf.set(KEYS + "impl", FtpFileSystem.class.getName());
      // The cache may hold Hadoop's, or one with another login. No connection is kept anyway.
      conf.setBoolean(KEYS + "impl.disable.cache", true);
    }
  }

  /** Hadoop's would log in to ask for the working directory, and drop the password. */
  @Override
  public Path makeQualified(Path path) {
    return path.toUri().getAuthority() != null ? path : new Path(new Path(getUri() + "/"), path);
  }

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    if (!path.isRoot()) {
      requireListable(path.getParent());
    }
    FileStatus status = ask(path, () -> super.getFileStatus(asSent(path)));
    status.setPath(path);
    return status;
  }

  @Override
  public FileStatus[] listStatus(Path folder) throws IOException {
    requireListable(folder);
    Path sent = asSent(folder);
    List<FileStatus> entries = new ArrayList<>();
    for (FileStatus entry : ask(folder, () -> super.listStatus(sent))) {
      // Some servers list . and .. too.
      if (entry.isFile() || entry.getPath().depth() > sent.depth()) {
        String name = new String(entry.getPath().toUri().getPath().getBytes(ISO_8859_1), UTF_8);
        entry.setPath(new Path(SCHEME, folder.toUri().getAuthority(), name));
        entries.add(entry);
      }
    }
    if (entries.isEmpty()) {
      // Hadoop drops the server's refusal, and passing over such a folder would lose its rows.
      throw new IOException(
          PathText.of(folder)
              + " is empty, or the server refuses to list it. Leave it out, with a glob or InputBuilder.fileList().");
    }
    return entries.toArray(FileStatus[]::new);
  }

  /** Servers take the name in a request to list for a pattern, and answer for other folders. */
  private void requireListable(Path folder) throws IOException {
    if (WILDCARD.matcher(folder.toUri().getPath()).find() && getFileStatus(folder).isDirectory()) {
      throw new IOException(
          PathText.of(folder)
              + " cannot be read over FTP, as its name holds *, ? or [. Download it first.");
    }
  }

  @Override
  public FSDataInputStream open(Path file, int bufferSize) throws IOException {
    FSDataInputStream in = ask(file, () -> super.open(asSent(file), bufferSize));
    return new FSDataInputStream(new Download((FTPInputStream) in.getWrappedStream()));
  }

  private static <T> T ask(Path path, Request<T> request) throws IOException {
    try {
      return request.send();
    } catch (FileNotFoundException e) {
      throw new FileNotFoundException(PathText.of(path) + " does not exist.");
    } catch (IOException | FTPException e) {
      throw new IOException(PathText.of(path) + " cannot be read: " + e.getMessage() + ".", e);
    } catch (IllegalArgumentException e) {
      throw new IOException(
          PathText.of(path)
              + " cannot be read: the server refuses to send it, or a name in it holds a colon.",
          e);
    }
  }

  private static Path asSent(Path path) {
    String name = path.toUri().getPath();
    return new Path(null, null, name.isEmpty() ? "/" : asSent(name));
  }

  /** Servers speak UTF-8, and the client sends each character as one byte. */
  private static String asSent(String text) {
    return new String(text.getBytes(UTF_8), ISO_8859_1);
  }
}
