package dev.inlay.job.internal.load;

import static java.util.Objects.requireNonNull;

import dev.inlay.error.CommitConflictException;
import dev.inlay.error.DataException;
import dev.inlay.input.Input;
import dev.inlay.input.internal.listing.ListedFile;
import dev.inlay.input.internal.scan.ListedInput;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.table.LoadRecord;
import dev.inlay.internal.table.TableLayout;
import dev.inlay.internal.table.Target;
import dev.inlay.job.JobListener;
import dev.inlay.job.OnChange;
import dev.inlay.job.internal.run.TableWrite;
import java.io.IOException;
import java.net.URI;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** The files of an input that a table has not yet loaded. */
public final class Arrivals {
  /** What Hadoop, Flume and file transfer programs call a file until it is whole. */
  private static final Pattern UNFINISHED = Pattern.compile("\\.(_COPYING_|tmp|filepart)$");

  private final ListedInput all;
  private final Configuration conf;
  private final Map<String, ListedFile> fresh = new LinkedHashMap<>();
  private final Map<String, LoadRecord.Loaded> changed = new LinkedHashMap<>();

  private Arrivals(ListedInput all, Configuration conf) {
    this.all = all;
    this.conf = conf;
  }

  static Arrivals find(Input input, TableWrite write, OnChange onChange) throws IOException {
    return find(input, write.staging().target(), write.conf(), onChange, write.runner().listener());
  }

  /** Lists the input, and holds it against the target's record. */
  public static Arrivals find(
      Input input, Target target, Configuration conf, OnChange onChange, JobListener listener)
      throws IOException {
    Arrivals arrivals = new Arrivals(ListedInput.ofArrivals(input, conf), conf);
    arrivals.takeFinishedFiles(listener);
    TableLayout layout = target.look().layout();
    if (layout != null && !arrivals.isEmpty()) {
      arrivals.dropLoaded(layout, target, listener);
    }
    arrivals.judgeChanges(onChange, listener);
    return arrivals;
  }

  private void takeFinishedFiles(JobListener listener) throws IOException {
    Map<Path, String> folders = new HashMap<>();
    for (ListedFile listed : all.files()) {
      Path path = listed.file().path();
      if (UNFINISHED.matcher(path.getName()).find()) {
        listener.warning(
            listed.file() + " is not loaded, since its name says that it is still being written.");
      } else if (listed.file().length() > 0) {
        if (!folders.containsKey(path.getParent())) {
          folders.put(path.getParent(), identity(path.getParent()));
        }
        fresh.putIfAbsent(folders.get(path.getParent()) + path.getName(), listed);
      }
    }
  }

  /** The same however the folder is spelled: through symbolic links, and without user or port. */
  private String identity(Path folder) throws IOException {
    URI uri = Store.of(folder, conf).resolve(folder).toUri();
    String host =
        Objects.toString(uri.getAuthority(), "")
            .replaceFirst("^.*@", "")
            .replaceFirst(":\\d+$", "");
    return (uri.getScheme() + "://" + host).toLowerCase(Locale.ROOT)
        + uri.getPath().replaceFirst("/?$", "/");
  }

  private void dropLoaded(TableLayout layout, Target target, JobListener listener)
      throws IOException {
    Path record = layout.loadRecord(target.folder());
    if (record == null) {
      listener.warning(target + " has no record of loaded files yet, so every file counts as new.");
      return;
    }
    try {
      LoadRecord.forEach(
          target.store(),
          record,
          old -> {
            ListedFile now = fresh.get(old.path());
            if (now != null
                && now.file().length() == old.bytes()
                && now.modified() == old.modified()) {
              fresh.remove(old.path());
            } else if (now != null) {
              changed.put(old.path(), old);
            }
          });
    } catch (IOException e) {
      if (record.equals(layout.loadRecord(target.folder()))) {
        throw e;
      }
      throw new CommitConflictException("Another load replaced the record of " + target + ".", e);
    }
  }

  private void judgeChanges(OnChange onChange, JobListener listener) throws DataException {
    if (changed.isEmpty() || onChange == OnChange.LOAD) {
      return;
    }
    LoadRecord.Loaded old = changed.values().iterator().next();
    ListedFile now = requireNonNull(fresh.get(old.path()));
    String news =
        "%s has changed since it was loaded: it had %d bytes at %s, and has %d at %s.%s"
            .formatted(
                now.file(),
                old.bytes(),
                Instant.ofEpochMilli(old.modified()),
                now.file().length(),
                Instant.ofEpochMilli(now.modified()),
                changed.size() == 1 ? "" : " Files that have changed: " + changed.size() + ".");
    if (onChange == OnChange.FAIL) {
      throw new DataException(
          news
              + " WriteOptions.withOnChange(SKIP) passes over such files, and WriteOptions.withOnChange(LOAD) loads them again.");
    }
    listener.warning(news + " Such files are passed over.");
    fresh.keySet().removeAll(changed.keySet());
    changed.clear();
  }

  public boolean isEmpty() {
    return fresh.isEmpty();
  }

  public ListedInput files() {
    return all.only(List.copyOf(fresh.values()));
  }

  public LoadRecord.Addition addition() {
    Map<String, LoadRecord.Loaded> files = new LinkedHashMap<>();
    fresh.forEach(
        (path, listed) ->
            files.put(
                path, new LoadRecord.Loaded(path, listed.file().length(), listed.modified())));
    return new LoadRecord.Addition(files, changed);
  }
}
