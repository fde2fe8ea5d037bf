package dev.inlay.input.internal.reader;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;

import java.util.regex.Pattern;

/** Tests of how a file starts. */
public final class FirstBytes {
  public static final int MOST = 4 << 10;

  private FirstBytes() {}

  /**
   * Whether they start as this expression says, with a character for each byte and after any byte
   * order mark.
   */
  public static boolean match(byte[] bytes, String expression) {
    return Pattern.compile("(?s)(?:\\xef\\xbb\\xbf)?(?:" + expression + ")")
        .matcher(new String(bytes, ISO_8859_1))
        .lookingAt();
  }

  /** As {@link #match}, with UTF-16 as its characters and every kind of line end as a line feed. */
  public static boolean matchLines(byte[] bytes, String expression) {
    String text = new String(bytes, match(bytes, "\\xff\\xfe|\\xfe\\xff") ? UTF_16 : ISO_8859_1);
    return match(text.replaceAll("\r\n?", "\n").getBytes(ISO_8859_1), expression);
  }
}
