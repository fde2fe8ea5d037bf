package dev.inlay.input.spi;

import dev.inlay.error.UsageException;
import dev.inlay.internal.conf.ConfText;
import dev.inlay.internal.conf.ConfValues;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;

/**
 * The options of one input. The option {@code separator} is the configuration key {@code
 * inlay.input.separator} and the flag {@code --separator}. Immutable.
 */
public final class ReadOptions {
  /** What every option's configuration key starts with. */
  public static final String PREFIX = "inlay.input.";

  private static final String SAMPLING = "sampling";

  private final Configuration conf;
  private final Map<String, String> stored;
  private final Map<String, String> notes;

  private ReadOptions(Configuration conf, Map<String, String> stored, Map<String, String> notes) {
    this.conf = conf;
    this.stored = stored;
    this.notes = notes;
  }

  /** The options that a configuration holds. */
  public static ReadOptions from(Configuration conf) {
    return of(conf, conf.getPropsWithPrefix(PREFIX));
  }

  /** These options, by name and with values as a configuration stores them, and no others. */
  public static ReadOptions of(Configuration conf, Map<String, String> stored) {
    return new ReadOptions(conf, new TreeMap<>(stored), Map.of());
  }

  /** The job's configuration, for opening files. */
  public Configuration configuration() {
    return conf;
  }

  /** Every option by name, with its value as a configuration stores it. */
  public Map<String, String> stored() {
    return Collections.unmodifiableMap(stored);
  }

  /**
   * A declared option's value, or else its default.
   *
   * @throws UsageException if the value is malformed, or there is neither
   */
  public <T> T get(Option<T> option) {
    return find(option)
        .or(() -> option.defaultText().map(option::parse))
        .orElseThrow(() -> new UsageException("This input needs " + option + "."));
  }

  /** A declared option's value, if it is set. Its default does not count. */
  public <T> Optional<T> find(Option<T> option) {
    return Optional.ofNullable(stored.get(option.name())).map(option::parse);
  }

  /** An option's text, if it is set. */
  public Optional<String> get(String name) {
    return Optional.ofNullable(stored.get(name)).map(ConfText::unescape);
  }

  /** An option that holds values with commas between them; none if it is not set. */
  public List<String> getList(String name) {
    return ConfText.unescapeList(stored.getOrDefault(name, ""));
  }

  /** An option that is {@code true} or {@code false}. */
  public boolean getBoolean(String name, boolean otherwise) {
    return find(Option.flag(name, "")).orElse(otherwise);
  }

  /** An option that is a whole number. */
  public long getLong(String name, long otherwise) {
    return find(Option.of(name, Long.class, "", "", ConfValues::wholeNumber)).orElse(otherwise);
  }

  /** A copy with an option set. */
  public ReadOptions with(String name, String value) {
    return withStored(name, ConfText.escape(value));
  }

  /** A copy with an option set to a list. */
  public ReadOptions withList(String name, List<String> values) {
    return withStored(name, ConfText.escapeList(values));
  }

  /**
   * What planning worked out for the readers, such as inferred types. Notes travel to the tasks
   * with the options, but no user sets them.
   */
  public ReadOptions notes() {
    return new ReadOptions(conf, notes, Map.of());
  }

  /** A copy with these {@link #notes}. */
  public ReadOptions withNotes(ReadOptions changed) {
    return new ReadOptions(conf, stored, changed.stored);
  }

  /** Whether the rows are only for a sample, so that a reader may guess where a record starts. */
  public boolean isSampling() {
    return notes.containsKey(SAMPLING);
  }

  /** A copy for which {@link #isSampling} holds. */
  public ReadOptions forSampling() {
    return withNotes(notes().with(SAMPLING, "true"));
  }

  private ReadOptions withStored(String name, String value) {
    ReadOptions copy = new ReadOptions(conf, new TreeMap<>(stored), notes);
    copy.stored.put(name, value);
    return copy;
  }
}
