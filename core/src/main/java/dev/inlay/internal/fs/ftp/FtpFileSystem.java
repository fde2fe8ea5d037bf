package dev.inlay.internal.fs.ftp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.inlay.internal.conf.ConfValues;
import dev.inlay.internal.text.PathText;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.net.ftp.FTP;
import org.apache.commons.net.ftp.FTPFile;
import org.apache.commons.net.ftp.parser.ParserInitializationException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.ftp.FTPFileSystem;
import org.apache.hadoop.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Hadoop's FTP file system, with reading done anew. Hadoop's takes a listing that was cut for a
 * whole one and has no timeout. It also keeps the server and password in the caller's
 * configuration, so a second server replaces the first, and garbles names beyond ASCII.
 */
public final class FtpFileSystem extends FTPFileSystem {
  /** The scheme of its paths. */
  public static final String SCHEME = "ftp";

  private static final String TIMEOUT = "inlay.ftp.timeout-seconds";
  private static final long DEFAULT_TIMEOUT_SECONDS = 120;
  private static final String KEYS = "fs.ftp.";
  private static final Pattern WILDCARD = Pattern.compile("[*?\\[]");

  private Session.@Nullable Settings settings;

  @Override
  public void initialize(URI url, Configuration given) throws IOException {
    Login login = new Login(url, given);
    // Hadoop defaults to modes that firewalls and most servers refuse.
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
    long seconds =
        ConfValues.get(given, TIMEOUT, text -> ConfValues.count(text, Integer.MAX_VALUE / 1000))
            .orElse(DEFAULT_TIMEOUT_SECONDS);
    boolean passive =
        own.get(FS_FTP_DATA_CONNECTION_MODE).toUpperCase(Locale.ROOT).startsWith("PASSIVE");
    int transferMode =
        switch (own.get(FS_FTP_TRANSFER_MODE).toUpperCase(Locale.ROOT)) {
          case "BLOCK_TRANSFER_MODE" -> FTP.BLOCK_TRANSFER_MODE;
          case "COMPRESSED_TRANSFER_MODE" -> FTP.COMPRESSED_TRANSFER_MODE;
          default -> FTP.STREAM_TRANSFER_MODE;
        };
    settings = new Session.Settings(login, Duration.ofSeconds(seconds), passive, transferMode);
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
    Path folder = path.getParent();
    if (folder == null) {
      return new FileStatus(0, true, 1, DEFAULT_BLOCK_SIZE, 0, path);
    }
    for (FileStatus entry : list(folder)) {
      if (entry.getPath().getName().equals(path.getName())) {
        entry.setPath(path);
        return entry;
      }
    }
    throw new FileNotFoundException(PathText.of(path) + " does not exist.");
  }

  @Override
  public FileStatus[] listStatus(Path folder) throws IOException {
    FileStatus status = getFileStatus(folder);
    List<FileStatus> entries = status.isFile() ? List.of(status) : list(folder);
    if (entries.isEmpty()) {
      // Some servers report success for a folder that they cannot open.
      throw new IOException(
          PathText.of(folder)
              + " is empty, or the server refuses to list it. Leave it out, with a glob or InputBuilder.fileList().");
    }
    return entries.toArray(FileStatus[]::new);
  }

  /** No entries for what is not a folder. */
  private List<FileStatus> list(Path folder) throws IOException {
    if (WILDCARD.matcher(onServer(folder)).find()) {
      refuseIfFolder(folder);
      return List.of();
    }
    List<FTPFile> lines;
    try (Session session = connect()) {
      lines = session.list(onServer(folder));
    } catch (IOException | ParserInitializationException e) {
      if (e instanceof Session.Refusal refusal && refusal.mayBeMissing() && !isFolder(folder)) {
        return List.of();
      }
      throw failure(folder, e);
    }
    List<FileStatus> entries = new ArrayList<>();
    for (FTPFile line : lines) {
      String name = line.getName().substring(line.getName().lastIndexOf('/') + 1);
      if (!List.of("", ".", "..").contains(name)) {
        long time = line.getTimestamp() == null ? 0 : line.getTimestamp().getTimeInMillis();
        Path path = new Path(SCHEME, folder.toUri().getAuthority(), onServer(folder) + "/" + name);
        entries.add(
            new FileStatus(line.getSize(), line.isDirectory(), 1, DEFAULT_BLOCK_SIZE, time, path));
      }
    }
    return entries;
  }

  private boolean isFolder(Path path) throws IOException {
    try {
      return getFileStatus(path).isDirectory();
    } catch (FileNotFoundException absent) {
      return false;
    }
  }

  /** Servers take the name in a request to list for a pattern, and answer for other folders. */
  private void refuseIfFolder(Path folder) throws IOException {
    if (isFolder(folder)) {
      throw new IOException(
          PathText.of(folder)
              + " cannot be read over FTP, as its name holds *, ? or [. Download it first.");
    }
  }

  @Override
  public FSDataInputStream open(Path file, int bufferSize) throws IOException {
    Session session = null;
    try {
      session = connect();
      InputStream data =
          session.retrieve(onServer(file.isRoot() ? file : file.getParent()), file.getName());
      return new FSDataInputStream(new Download(file, session, data));
    } catch (IOException e) {
      IOUtils.closeStream(session);
      // The look-up also throws if the file is missing.
      if (e instanceof Session.Refusal refusal
          && refusal.mayBeMissing()
          && getFileStatus(file).isDirectory()) {
        throw new FileNotFoundException(PathText.of(file) + " is a folder.");
      }
      throw failure(file, e);
    }
  }

  private Session connect() throws IOException {
    return new Session(requireNonNull(settings));
  }

  /** Never an InterruptedIOException, as a timeout is, which would pass for a job being stopped. */
  static IOException failure(Path path, Exception cause) {
    String reason =
        cause instanceof SocketTimeoutException
            ? "The server has stalled. To wait longer, raise " + TIMEOUT
            : String.valueOf(cause.getMessage()).replaceFirst("\\.$", "");
    return new IOException(PathText.of(path) + " cannot be read. " + reason + ".", cause);
  }

  private static String onServer(Path path) {
    String name = path.toUri().getPath();
    return name.isEmpty() ? "/" : name;
  }

  /**
   * Servers speak UTF-8, and Hadoop's client, which still does any writing, sends each character as
   * one byte.
   */
  private static String asSent(String text) {
    return new String(text.getBytes(UTF_8), ISO_8859_1);
  }
}
