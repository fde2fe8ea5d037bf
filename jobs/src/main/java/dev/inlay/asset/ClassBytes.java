package dev.inlay.asset;

import dev.inlay.job.internal.resume.Fingerprint;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.UUID;
import java.util.stream.Stream;

/** Tells when a Java function's code has changed. */
final class ClassBytes {
  private ClassBytes() {}

  /** Covers the top-level class around a class or lambda, and every class inside that. */
  static String fingerprint(Class<?> function) {
    // A lambda's own name differs from run to run.
    Fingerprint fingerprint = new Fingerprint().add(function.isHidden() ? "" : function.getName());
    for (Class<?> type :
        Stream.of(function.getNestMembers())
            .sorted(Comparator.comparing(Class::getName))
            .toList()) {
      try (InputStream bytes =
          type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
        // A class without a file, as in JShell, may have changed at any time.
        fingerprint.add(
            bytes == null ? UUID.randomUUID() : HexFormat.of().formatHex(bytes.readAllBytes()));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return fingerprint.toHex();
  }
}
