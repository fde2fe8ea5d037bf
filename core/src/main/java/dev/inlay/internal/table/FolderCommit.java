package dev.inlay.internal.table;

import dev.inlay.error.UsageException;
import dev.inlay.internal.fs.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Puts files and folders in the place of whatever table the target holds. A folder that exists is
 * never replaced itself, so it keeps its permissions and the user's files.
 */
public final class FolderCommit {
  /** A staged file or folder, and its path from the target. */
  public record Arrival(Path source, String path) {}

  /**
   * A commit after which the table's files are still there, but for the seals that the content has
   * anew.
   *
   * @param dropped seals that go too
   * @param moved entries that move, each to its path in a folder of the content's
   */
  public record Extension(List<String> dropped, Map<String, String> moved) {}

  /** Files, then the seals of a collection's members, then the table's own. */
  private static final Comparator<String> SEALS_LAST =
      Comparator.comparing(
              (String path) -> TableLayout.isAnySeal(path.substring(path.lastIndexOf('/') + 1)))
          .thenComparing(path -> !path.contains("/"))
          .thenComparing(Comparator.naturalOrder());

  private final Commit commit;
  private final @Nullable Extension extension;
  private final Workspace workspace;
  private final Target target;
  private final Store store;

  public FolderCommit(Commit commit) {
    this(commit, null);
  }

  /** Takes an extension if the table stays. */
  public FolderCommit(Commit commit, @Nullable Extension extension) {
    this.extension = extension;
    this.commit = commit;
    this.workspace = commit.workspace();
    this.target = workspace.target();
    this.store = target.store();
  }

  /** Publishes the content's folder, with its rejects. */
  public void publishFolder() throws IOException {
    Path folder = Objects.requireNonNull(commit.content().folder());
    Set<String> taken = new HashSet<>();
    if (commit.base() != null) {
      store.list(target.child(TableLayout.REJECTS)).forEach(kept -> taken.add(kept.getName()));
    }
    Iterator<String> free =
        IntStream.iterate(0, n -> n + 1)
            .mapToObj(n -> String.format(Locale.ROOT, "part-%05d.jsonl", n))
            .filter(name -> !taken.contains(name))
            .iterator();
    Path rejects = new Path(folder, TableLayout.REJECTS);
    for (Path file : commit.content().rejects()) {
      store.makeFolder(rejects);
      store.move(file, new Path(rejects, free.next()));
    }
    if (!commit.content().rejects().isEmpty()) {
      store.sync(rejects);
    }
    store.deleteChecksumsBelow(folder);
    publish(store.list(folder).stream().map(entry -> new Arrival(entry, entry.getName())).toList());
  }

  /** One of the arrivals has to be a seal. */
  public void publish(List<Arrival> arrivals) throws IOException {
    if (!commit.isBaseCurrent() || (extension != null && commit.found().layout() == null)) {
      throw commit.conflict();
    }
    if (commit.found().state() == Target.State.ABSENT && store.renamesFolders()) {
      renameWhole(arrivals);
      commit.makeDurable(target.path().getParent());
    } else {
      fill(arrivals);
    }
  }

  private void renameWhole(List<Arrival> arrivals) throws IOException {
    Path whole = workspace.path("whole");
    store.makeFolder(whole);
    for (Arrival arrival : arrivals) {
      store.move(arrival.source(), Store.child(whole, arrival.path()));
    }
    store.sync(whole);
    workspace.checkOwned();
    try {
      store.move(whole, target.path());
      // If the source was cleared, a move that did nothing looks like one that worked.
      workspace.checkOwned();
    } catch (IOException e) {
      throw workspace.withdraw(whole) ? e : commit.unknown(e);
    }
  }

  private void fill(List<Arrival> arrivals) throws IOException {
    target.checkRoomFor(commit.content().layout(), commit.found());
    List<String> leaving = extension != null ? findReplacedSeals(arrivals) : findLeaving();
    Map<String, Path> arriving = new TreeMap<>(SEALS_LAST);
    Set<String> freed = Set.copyOf(leaving);
    for (Arrival arrival : arrivals) {
      findRoom(arrival.source(), arrival.path(), freed, arriving);
    }
    List<String> paths = new ArrayList<>(arriving.keySet());
    if (extension != null) {
      leaving.addAll(0, extension.dropped());
      extension
          .moved()
          .forEach(
              (from, to) -> {
                paths.add(paths.size() - 1, FillJournal.moved(leaving.size(), to));
                leaving.add(from);
              });
    }
    FillJournal journal = new FillJournal(target, workspace.folder(), leaving, paths);
    try {
      journal.run(workspace, List.copyOf(arriving.values()));
      workspace.checkOwned();
    } catch (IOException e) {
      takeBackUnlessLanded(journal, e);
    } catch (RuntimeException | Error e) {
      // The old entries may be in this writer's folder, for the next one to put back.
      workspace.abandon();
      throw e;
    }
    try {
      commit.makeDurable(target.path());
    } finally {
      tryEnd(journal);
    }
  }

  /** Returns only if the commit landed after all. */
  private void takeBackUnlessLanded(FillJournal journal, IOException failure) throws IOException {
    boolean known = false;
    try {
      workspace.checkOwned();
      if (journal.hasLanded()) {
        return;
      }
      known = true;
      journal.takeBack();
      journal.end();
      if (commit.found().state() == Target.State.ABSENT) {
        store.tryDeleteEmpty(target.path());
      }
    } catch (IOException e) {
      // The old entries are in this writer's folder, for the next one to put back.
      workspace.abandon();
      failure.addSuppressed(e);
    }
    throw known ? failure : commit.unknown(failure);
  }

  private void tryEnd(FillJournal journal) {
    try {
      workspace.checkOwned();
      journal.end();
    } catch (IOException e) {
      workspace.abandon();
    }
  }

  private List<String> findReplacedSeals(List<Arrival> arrivals) throws IOException {
    List<String> seals = new ArrayList<>();
    for (Arrival arrival : arrivals) {
      FileStatus there = store.status(target.child(arrival.path()));
      if (there != null && there.isDirectory()) {
        seals.addAll(
            findReplacedSeals(
                store.list(arrival.source()).stream()
                    .map(entry -> new Arrival(entry, arrival.path() + "/" + entry.getName()))
                    .toList()));
      } else if (there != null && TableLayout.isAnySeal(arrival.source().getName())) {
        seals.add(arrival.path());
      }
    }
    seals.sort(SEALS_LAST.reversed());
    return seals;
  }

  /** The fewest entries that hold all of the old table and nothing else, seals first. */
  private List<String> findLeaving() throws IOException {
    Predicate<String> own = target.ownFiles(commit.found());
    // A rewrite in place has not read the bad records, and so does not replace them.
    Predicate<String> goes =
        commit.base() == null ? own : own.and(path -> !path.startsWith(TableLayout.REJECTS + "/"));
    List<String> leaving = new ArrayList<>();
    if (commit.found().state() != Target.State.ABSENT) {
      collect(target.path(), "", goes, leaving);
    }
    leaving.sort(SEALS_LAST.reversed());
    return leaving;
  }

  /** Adds what goes from a folder, and says whether that is all of it. */
  private boolean collect(Path folder, String prefix, Predicate<String> goes, List<String> found)
      throws IOException {
    boolean all = true;
    for (FileStatus entry : store.fileSystem().listStatus(folder)) {
      String path = prefix + entry.getPath().getName();
      List<String> inside = new ArrayList<>();
      boolean whole =
          entry.isDirectory()
              ? goes.test(path + "/") && collect(entry.getPath(), path + "/", goes, inside)
              : goes.test(path);
      found.addAll(whole ? List.of(path) : inside);
      all &= whole;
    }
    return all;
  }

  /** A folder that stays takes the new files among its own. */
  private void findRoom(Path source, String path, Set<String> freed, Map<String, Path> arriving)
      throws IOException {
    boolean free = commit.found().state() == Target.State.ABSENT || freed.contains(path);
    FileStatus there = free ? null : store.status(target.child(path));
    if (there == null) {
      arriving.put(path, source);
    } else if (there.isDirectory() && store.fileSystem().getFileStatus(source).isDirectory()) {
      for (Path entry : store.list(source)) {
        findRoom(entry, path + "/" + entry.getName(), freed, arriving);
      }
    } else {
      throw new UsageException(
          "Nothing was written to %s: it holds %s, which Inlay did not write, and the new %s needs that name. Move it away."
              .formatted(target, path, commit.content().layout().name()));
    }
  }
}
