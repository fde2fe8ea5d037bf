package dev.inlay.job.internal.run;

import static java.util.Objects.requireNonNull;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Splits that one task reads in turn. A container costs seconds to start, so a task should have
 * many blocks; and it should have those on its own node, which do not follow each other in the
 * input. So each split keeps its own place in input order, and is mapped as if by a task of its
 * own.
 */
public final class SplitRun extends InputSplit implements Writable, Configurable {
  private final List<InputSplit> splits = new ArrayList<>();
  private String[] hosts = {};
  private @Nullable Configuration conf;
  private int position;

  /** For Hadoop, which calls {@link #readFields} next. */
  public SplitRun() {}

  /** Deals splits out to at most so many tasks of equal size, on nodes that have their splits. */
  static List<InputSplit> deal(List<InputSplit> splits, int tasks)
      throws IOException, InterruptedException {
    Map<String, Long> stored = new TreeMap<>();
    long total = 0;
    for (InputSplit split : splits) {
      total += split.getLength() + 1;
      for (String host : hostsOf(split)) {
        stored.merge(host, split.getLength() + 1, Long::sum);
      }
    }
    // With fewer tasks than nodes, those that store most take the others' splits too.
    Map<String, Long> load = new TreeMap<>();
    stored.entrySet().stream()
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .limit(tasks)
        .forEach(host -> load.put(host.getKey(), 0L));
    long most = stored.size() > tasks ? total / tasks : Long.MAX_VALUE;
    Comparator<String> byLoad = Comparator.comparingLong(host -> load.getOrDefault(host, 0L));
    Map<String, List<InputSplit>> byHost = new TreeMap<>();
    for (InputSplit split : splits) {
      String host =
          hostsOf(split).stream()
              .filter(each -> load.getOrDefault(each, most) < most)
              .min(byLoad)
              .orElseGet(() -> Collections.min(load.keySet(), byLoad));
      byHost.computeIfAbsent(host, first -> new ArrayList<>()).add(split);
      load.merge(host, split.getLength() + 1, Long::sum);
    }
    load.keySet().retainAll(byHost.keySet());
    Map<String, Integer> shares = shares(load, tasks);
    List<InputSplit> runs = new ArrayList<>();
    for (Map.Entry<String, List<InputSplit>> host : byHost.entrySet()) {
      List<InputSplit> own = host.getValue();
      int count = Math.min(own.size(), shares.getOrDefault(host.getKey(), 1));
      for (long i = 0; i < count; i++) {
        SplitRun run = new SplitRun();
        run.splits.addAll(
            own.subList((int) (i * own.size() / count), (int) ((i + 1) * own.size() / count)));
        run.hosts = host.getKey().isEmpty() ? new String[0] : new String[] {host.getKey()};
        runs.add(run);
      }
    }
    return runs;
  }

  private static List<String> hostsOf(InputSplit split) throws IOException, InterruptedException {
    String[] hosts = split.getLocations();
    return hosts.length == 0 ? List.of("") : List.of(hosts);
  }

  /** One task for each host, and each further one for the host whose tasks are longest. */
  private static Map<String, Integer> shares(Map<String, Long> load, int tasks) {
    Map<String, Integer> shares = new HashMap<>();
    PriorityQueue<String> longest =
        new PriorityQueue<>(
            Comparator.<String>comparingLong(
                    host -> -load.getOrDefault(host, 0L) / shares.getOrDefault(host, 1))
                .thenComparing(Comparator.naturalOrder()));
    longest.addAll(load.keySet());
    for (int dealt = load.size(); dealt < tasks && !longest.isEmpty(); dealt++) {
      String host = longest.remove();
      shares.put(host, shares.getOrDefault(host, 1) + 1);
      longest.add(host);
    }
    return shares;
  }

  /** The split that the task has come to. */
  InputSplit current() {
    return splits.get(position);
  }

  /** Goes on to the next split, if there is one. */
  boolean advance() {
    boolean more = position + 1 < splits.size();
    position += more ? 1 : 0;
    return more;
  }

  /** How far the task has come, given how much of the current split it has read. */
  float progress(float ofCurrent) {
    return (position + ofCurrent) / splits.size();
  }

  @Override
  public long getLength() throws IOException, InterruptedException {
    long length = 0;
    for (InputSplit split : splits) {
      length += split.getLength();
    }
    return length;
  }

  @Override
  public String[] getLocations() {
    return hosts.clone();
  }

  @Override
  public void write(DataOutput out) throws IOException {
    Text.writeString(out, splits.get(0).getClass().getName());
    out.writeInt(splits.size());
    for (InputSplit split : splits) {
      ((Writable) split).write(out);
    }
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    Class<?> type = requireNonNull(getConf().getClassByNameOrNull(Text.readString(in)));
    for (int left = in.readInt(); left > 0; left--) {
      InputSplit split = (InputSplit) ReflectionUtils.newInstance(type, conf);
      ((Writable) split).readFields(in);
      splits.add(split);
    }
  }

  @Override
  public void setConf(Configuration conf) {
    this.conf = conf;
  }

  @Override
  public Configuration getConf() {
    return requireNonNull(conf);
  }
}
