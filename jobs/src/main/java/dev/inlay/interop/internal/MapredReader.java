package dev.inlay.interop.internal;

import dev.inlay.input.internal.task.TupleSplit;
import java.io.IOException;
import java.io.InterruptedIOException;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;

/** A reader of the newer API, as one of the older, whose caller owns the key and the value. */
public abstract class MapredReader<K, V> implements RecordReader<K, V> {
  private final org.apache.hadoop.mapreduce.RecordReader<K, V> source;
  private final long length;

  private interface Call<T> {
    T get() throws IOException, InterruptedException;
  }

  protected MapredReader(
      org.apache.hadoop.mapreduce.RecordReader<K, V> source,
      InputSplit split,
      JobConf conf,
      Reporter reporter)
      throws IOException {
    this.source = source;
    TupleSplit own = ((MapredSplit) split).split();
    length = own.getLength();
    call(
        () -> {
          source.initialize(own, Contexts.mapper(conf, own, reporter));
          return source;
        });
  }

  /** Copies the source's current record. */
  protected abstract void fill(K key, V value);

  @Override
  public final boolean next(K key, V value) throws IOException {
    boolean found = call(source::nextKeyValue);
    if (found) {
      fill(key, value);
    }
    return found;
  }

  @Override
  public final long getPos() throws IOException {
    return (long) ((double) getProgress() * length);
  }

  @Override
  public final float getProgress() throws IOException {
    return call(source::getProgress);
  }

  @Override
  public final void close() throws IOException {
    source.close();
  }

  private static <T> T call(Call<T> call) throws IOException {
    try {
      return call.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("The read was interrupted.");
    }
  }
}
