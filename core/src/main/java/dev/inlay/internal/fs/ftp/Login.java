package dev.inlay.internal.fs.ftp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.hadoop.fs.ftp.FTPFileSystem.FS_FTP_PASSWORD_PREFIX;
import static org.apache.hadoop.fs.ftp.FTPFileSystem.FS_FTP_USER_PREFIX;

import dev.inlay.error.UsageException;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import org.apache.hadoop.conf.Configuration;

/** A server, and the account to use there. Not a record, which would print the password. */
final class Login {
  private static final String ANONYMOUS = "anonymous";

  final URI server;
  final String user;
  final String password;

  /** From the URL, or else from Hadoop's keys for the host, or else anonymous. */
  Login(URI url, Configuration conf) throws IOException {
    String authority = url.getAuthority() == null ? "" : url.getAuthority();
    int at = authority.lastIndexOf('@');
    server = server(url);
    String[] given = authority.substring(0, Math.max(at, 0)).split(":", 2);
    user = at > 0 ? decode(given[0]) : conf.get(FS_FTP_USER_PREFIX + server.getHost(), ANONYMOUS);
    if (given.length == 2) {
      password = decode(given[1]);
    } else {
      char[] stored = conf.getPassword(FS_FTP_PASSWORD_PREFIX + server.getHost());
      password = stored == null ? ANONYMOUS + "@" : new String(stored);
    }
  }

  static URI server(URI url) {
    String authority = url.getAuthority() == null ? "" : url.getAuthority();
    String hostAndPort = authority.substring(authority.lastIndexOf('@') + 1);
    try {
      return new URI("ftp://" + hostAndPort).parseServerAuthority();
    } catch (URISyntaxException mayQuoteAPassword) {
      throw new UsageException(
          "An FTP address is ftp://USER:PASSWORD@HOST:PORT/PATH, where only HOST is required."
              + " Write a / in a password as %2F.");
    }
  }

  /** A plus is only a plus here, and so is a percent sign that begins no escape. */
  private static String decode(String text) {
    return URLDecoder.decode(
        text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
  }
}
