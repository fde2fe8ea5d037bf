package dev.inlay.input;

/** What a bad record does to a job. An I/O error or a damaged file stops it under every policy. */
public enum DataPolicy {
  /** The first bad record stops the job. */
  STRICT,
  /** Bad records are set aside in reject files, up to a limit for the whole job. */
  CONTROLLED,
  /** Bad records are skipped and counted. */
  LENIENT
}
