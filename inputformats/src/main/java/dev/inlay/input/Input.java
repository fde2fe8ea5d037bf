package dev.inlay.input;

import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.internal.conf.ConfText;
import dev.inlay.internal.text.PathText;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import org.jspecify.annotations.Nullable;

/**
 * What to read: files, folders or globs, with the options to read them by. Immutable.
 *
 * <pre>{@code
 * Input sales = Input.builder(new Path("sales/*.csv")).columns("day", "amount").build();
 * sales.applyTo(job);
 * }</pre>
 *
 * <p>The option {@code x} is the configuration key {@code inlay.input.x}. Such keys in a
 * configuration are defaults, and an input's own options win over them.
 */
public final class Input implements Serializable {
  private static final long serialVersionUID = 1;

  private final List<Path> paths;
  private final Map<String, String> stored;

  Input(List<Path> paths, Map<String, String> stored) {
    this.paths = List.copyOf(paths);
    this.stored = new TreeMap<>(stored);
  }

  /** These paths, each file in the format that its extension names. */
  public static Input of(Path... paths) {
    return new Input(List.of(paths), Map.of());
  }

  /** Starts an input with the options that all formats share. */
  public static Builder builder(Path... paths) {
    return new Builder(paths);
  }

  /** Starts another input from this one's paths and options. */
  public Builder toBuilder() {
    return new Builder(this);
  }

  /** The files, folders and globs, in order. */
  public List<Path> paths() {
    return paths;
  }

  /** This input's options, over the defaults that a configuration holds. */
  public ReadOptions options(Configuration conf) {
    Map<String, String> all = new TreeMap<>(ReadOptions.from(conf).stored());
    all.putAll(stored);
    return ReadOptions.of(conf, all);
  }

  /** A copy with an option set. */
  public Input with(String name, String value) {
    return withStored(Map.of(name, ConfText.escape(value)));
  }

  /** A copy with an option set to a list. */
  public Input withList(String name, List<String> values) {
    return withStored(Map.of(name, ConfText.escapeList(values)));
  }

  /** Makes this the job's input: sets {@link TupleInputFormat}, the paths and the options' keys. */
  public void applyTo(Job job) throws IOException {
    job.setInputFormatClass(TupleInputFormat.class);
    JobInputs.store(this, job.getConfiguration());
  }

  /**
   * Adds this to the job's {@link MultipleInputs}, with a mapper and options of its own. The mapper
   * takes a {@link Tuple} and a {@link NullWritable}.
   */
  public void addTo(Job job, Class<? extends Mapper<Tuple, NullWritable, ?, ?>> mapper)
      throws IOException {
    Path standIn = JobInputs.add(this, job.getConfiguration());
    MultipleInputs.addInputPath(job, standIn, TupleInputFormat.class, mapper);
  }

  /** Lists the files, and reads or infers the columns that they share. */
  public Scan scan(Configuration conf) throws IOException {
    return ScanPlan.of(this, conf);
  }

  /** The columns of a {@link #scan}. */
  public Schema schema(Configuration conf) throws IOException {
    return scan(conf).schema();
  }

  /** Reads the rows in this process, with no MapReduce job. */
  public TupleReader open(Configuration conf) throws IOException {
    return scan(conf).open();
  }

  Map<String, String> stored() {
    return stored;
  }

  Input withStored(Map<String, String> options) {
    Input copy = new Input(paths, stored);
    copy.stored.putAll(options);
    return copy;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Input that && paths.equals(that.paths) && stored.equals(that.stored);
  }

  @Override
  public int hashCode() {
    return Objects.hash(paths, stored);
  }

  /** The paths, without any password. */
  @Override
  public String toString() {
    return paths.stream().map(PathText::of).collect(Collectors.joining(", "));
  }

  /** Builds an input of any format. */
  public static final class Builder extends InputBuilder<Builder> {
    private Builder(Input start) {
      super(start);
    }

    private Builder(Path... paths) {
      super(paths);
    }
  }
}
