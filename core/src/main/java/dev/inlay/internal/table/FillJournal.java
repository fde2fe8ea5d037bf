package dev.inlay.internal.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.internal.fs.Store;
import java.io.IOException;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * Replaces entries of the target one by one, in a way that any later holder of the lock can take
 * back. The target's {@link Target#INCOMPLETE} file names the writer's folder, the entries that
 * leave and those that arrive. The last arrival is the commit.
 */
record FillJournal(Target target, Path workspace, List<String> leaving, List<String> arriving) {
  /** Holds the entries that have left, by their number. */
  private static final String ASIDE = "aside";

  /** Exists once all have left, when a name in the target no longer means the old entry. */
  private static final String CLEARED = "cleared";

  /** Stands between an arrival's path and the number of the entry that left to become it. */
  private static final String FROM = "\t";

  /** What to list among the arrivals for an entry that leaves, to come back under another path. */
  static String moved(int leavingNumber, String path) {
    return path + FROM + leavingNumber;
  }

  /** The paths that an unfinished fill of the target names; none if there is none. */
  static List<String> listedIn(Target target) throws IOException {
    Path marker = target.child(Target.INCOMPLETE);
    return target.store().exists(marker)
        ? new String(target.store().read(marker), UTF_8).lines().toList()
        : List.of();
  }

  /** Finishes or takes back the fill that a dead writer began, if it began one. */
  static void recover(Target target, Path workspace) throws IOException {
    List<String> lines = listedIn(target);
    int gap = lines.indexOf("");
    boolean inside = lines.stream().noneMatch(line -> List.of(line.split("/", -1)).contains(".."));
    if (gap > 0 && gap < lines.size() - 1 && lines.get(0).equals(workspace.getName()) && inside) {
      FillJournal journal =
          new FillJournal(
              target, workspace, lines.subList(1, gap), lines.subList(gap + 1, lines.size()));
      if (!journal.hasLanded()) {
        journal.takeBack();
      }
      journal.end();
    }
  }

  /** Takes the staged entry for each one that arrives, but for those that are {@link #moved}. */
  void run(Workspace writer, List<Path> sources) throws IOException {
    Store store = target.store();
    String text =
        Stream.of(List.of(workspace.getName()), leaving, List.of(""), arriving)
            .flatMap(List::stream)
            .collect(Collectors.joining("\n"));
    store.makeFolder(new Path(workspace, ASIDE));
    store.makeFolder(target.path());
    writer.replace(
        writer.stageDurably("journal", text.getBytes(UTF_8)), target.child(Target.INCOMPLETE));
    store.sync(target.path());
    for (int i = 0; i < leaving.size(); i++) {
      writer.move(target.child(leaving.get(i)), aside(i));
    }
    store.sync(new Path(workspace, ASIDE));
    store.sync(target.path());
    writer.stage(CLEARED, new byte[0]);
    store.sync(workspace);
    Set<Path> changed = new HashSet<>();
    Iterator<Path> staged = sources.iterator();
    for (int i = 0; i < arriving.size(); i++) {
      if (i == arriving.size() - 1) {
        for (Path folder : changed) {
          store.sync(folder);
        }
      }
      String[] arrival = arriving.get(i).split(FROM, -1);
      Path destination = target.child(arrival[0]);
      writer.move(
          arrival.length > 1 ? aside(Integer.parseInt(arrival[1])) : staged.next(), destination);
      changed.add(destination.getParent());
    }
  }

  boolean hasLanded() throws IOException {
    return target.store().exists(new Path(workspace, CLEARED))
        && target.store().exists(target.child(arriving.get(arriving.size() - 1)));
  }

  /** Puts the old entries back, seals last. It can be repeated after a failure. */
  void takeBack() throws IOException {
    Store store = target.store();
    if (store.exists(new Path(workspace, CLEARED))) {
      // From the last, so that what was moved is out of a new folder before that goes.
      for (int i = arriving.size() - 1; i >= 0; i--) {
        String[] arrival = arriving.get(i).split(FROM, -1);
        if (arrival.length > 1) {
          restore(target.child(arrival[0]), aside(Integer.parseInt(arrival[1])));
        }
        store.delete(target.child(arrival[0]));
      }
      store.delete(new Path(workspace, CLEARED));
    }
    for (int i = leaving.size() - 1; i >= 0; i--) {
      restore(aside(i), target.child(leaving.get(i)));
    }
    store.sync(target.path());
  }

  void end() throws IOException {
    target.store().delete(target.child(Target.INCOMPLETE));
  }

  /** A rename that is a copy may have got half-way, and left some files on each side. */
  private void restore(Path from, Path to) throws IOException {
    Store store = target.store();
    FileStatus moved = store.status(from);
    if (moved != null && !store.exists(to)) {
      store.move(from, to);
    } else if (moved != null && moved.isDirectory()) {
      for (Path entry : store.list(from)) {
        restore(entry, Store.child(to, entry.getName()));
      }
    }
  }

  private Path aside(int number) {
    return new Path(workspace, ASIDE + "/" + number);
  }
}
