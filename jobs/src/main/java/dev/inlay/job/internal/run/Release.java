package dev.inlay.job.internal.run;

import java.util.ResourceBundle;

/** Which Inlay this is. */
public final class Release {
  private Release() {}

  /**
   * Not from the jar's manifest, which {@code hadoop jar} leaves behind when it unpacks the
   * classes.
   */
  public static String version() {
    return ResourceBundle.getBundle(Release.class.getPackageName() + ".version")
        .getString("version");
  }
}
