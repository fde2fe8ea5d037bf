package dev.inlay.internal.conf;

import org.apache.hadoop.conf.Configuration;

/** Tells a key that a site or a user set from one that has Hadoop's default. */
public final class SiteKeys {
  private SiteKeys() {}

  public static boolean isSet(Configuration conf, String key) {
    String[] sources = conf.getPropertySources(key);
    return sources != null && !sources[0].endsWith("-default.xml");
  }

  /** Sets a key that nobody has set. */
  public static void suggest(Configuration conf, String key, String value) {
    if (!isSet(conf, key)) {
      conf.set(key, value);
    }
  }
}
