package dev.inlay.iceberg.internal;

import dev.inlay.error.UsageException;
import java.io.IOException;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.ValidationException;

/** Turns Iceberg's unchecked exceptions into Inlay's. */
final class Failures {
  private Failures() {}

  interface Call<T> {
    T run() throws IOException;
  }

  static <T> T translating(String subject, Call<T> call) throws IOException {
    try {
      return call.run();
    } catch (UsageException e) {
      throw e;
    } catch (IllegalArgumentException
        | ValidationException
        | NoSuchNamespaceException
        | UnsupportedOperationException e) {
      throw new UsageException(subject + ": " + e.getMessage(), e);
    } catch (RuntimeException e) {
      throw new IOException(
          subject
              + ": "
              + e.getMessage()
              + (e.getCause() == null ? "" : " (" + e.getCause().getMessage() + ")"),
          e);
    }
  }
}
