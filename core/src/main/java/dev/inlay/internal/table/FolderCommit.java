package dev.inlay.internal.table;

import dev.inlay.internal.fs.Store;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/** Makes the target hold exactly the given files and folders. The caller has the lock. */
public final class FolderCommit {
  private static final String OLD = "old";
  private static final String NEW = "new";

  /** A staged file or folder, and its name in the target. */
  public record Entry(Path source, String name) {}

  private record Move(Path from, Path to) {}

  private final Store store;
  private final Target target;
  private final Workspace workspace;

  private final Commit commit;

  public FolderCommit(Commit commit) {
    this.commit = commit;
    this.workspace = commit.workspace();
    this.target = workspace.target();
    this.store = target.store();
  }

  /** Puts the old output back if a writer stopped between the two renames of a swap. */
  static void undoHalfSwap(Store store, Path workspace, Path target) throws IOException {
    Path old = new Path(workspace, OLD);
    if (store.exists(old) && store.exists(new Path(workspace, NEW)) && !store.exists(target)) {
      store.move(old, target);
    }
  }

  /** Publishes the content's folder, with its rejects. */
  void publishFolder() throws IOException {
    Path folder = Objects.requireNonNull(commit.content().folder());
    List<Path> rejects = commit.content().rejects();
    for (int i = 0; i < rejects.size(); i++) {
      Path file =
          new Path(
              folder, String.format(Locale.ROOT, "%s/part-%05d.jsonl", TableLayout.REJECTS, i));
      store.makeFolder(file.getParent());
      store.move(rejects.get(i), file);
    }
    store.deleteChecksumsBelow(folder);
    publish(entriesOf(store, folder));
  }

  public void publish(List<Entry> entries) throws IOException {
    commit.checkBase();
    Target.State state = commit.found().state();
    if (state == Target.State.VACANT || !store.renamesAtomically()) {
      fill(entries, state);
      return;
    }
    Path whole = workspace.path("whole");
    store.makeFolder(whole);
    for (Entry entry : entries) {
      store.move(entry.source(), Store.child(whole, entry.name()));
    }
    workspace.checkOwned();
    if (state == Target.State.ABSENT) {
      store.move(whole, target.path());
    } else if (!swap(whole)) {
      fill(entriesOf(store, whole), state);
    }
  }

  private static List<Entry> entriesOf(Store store, Path folder) throws IOException {
    return store.list(folder).stream().map(entry -> new Entry(entry, entry.getName())).toList();
  }

  /** False if the target cannot be swapped, being a mount or in a folder that is read-only. */
  private boolean swap(Path whole) throws IOException {
    Path folder = target.workspaceBeside(Workspace.newId());
    Workspace beside;
    try {
      beside = Workspace.open(target, folder);
    } catch (IOException e) {
      return false;
    }
    try {
      // The writer's own flag may leave with the old folder.
      beside.raiseFlag();
      store.move(whole, beside.path(NEW));
    } catch (IOException e) {
      beside.close();
      return false;
    }
    try {
      store.move(target.path(), beside.path(OLD));
      store.move(beside.path(NEW), target.path());
    } catch (IOException e) {
      // If the old output cannot be put back now, it must stay for the next writer to put back.
      beside.abandon();
      undoHalfSwap(store, folder, target.path());
      beside.close();
      throw e;
    }
    beside.close();
    return true;
  }

  /** Entry by entry: the old seal goes first, and the new one comes last. */
  private void fill(List<Entry> entries, Target.State state) throws IOException {
    Path marker = target.child(Target.INCOMPLETE);
    List<Path> old =
        target.contents().stream()
            .filter(entry -> !entry.getName().equals(Target.INCOMPLETE))
            .sorted(Comparator.comparing(entry -> !isSeal(entry.getName())))
            .toList();
    String names =
        Stream.concat(old.stream().map(Path::getName), entries.stream().map(Entry::name))
            .collect(Collectors.joining("\n"));
    Path aside = workspace.path("replaced");
    Deque<Move> done = new ArrayDeque<>();
    try {
      store.makeFolder(aside);
      store.makeFolder(target.path());
      store.replace(workspace.stage("names", names.getBytes(StandardCharsets.UTF_8)), marker);
      for (Path entry : old) {
        move(entry, Store.child(aside, entry.getName()), done);
      }
      for (Entry entry : sealsLast(entries)) {
        workspace.checkOwned();
        move(entry.source(), target.child(entry.name()), done);
      }
    } catch (IOException e) {
      undo(done, state, e);
      throw e;
    }
    store.tryDelete(marker);
  }

  private static List<Entry> sealsLast(List<Entry> entries) {
    return entries.stream().sorted(Comparator.comparing(entry -> isSeal(entry.name()))).toList();
  }

  private static boolean isSeal(String name) {
    return TableLayout.all().stream().anyMatch(layout -> layout.isSeal(name));
  }

  private void move(Path from, Path to, Deque<Move> done) throws IOException {
    done.push(new Move(from, to));
    store.move(from, to);
  }

  private void undo(Deque<Move> done, Target.State before, IOException failure) {
    try {
      workspace.checkOwned();
      for (Move move : done) {
        if (store.exists(move.from())) {
          // A rename that is a copy may have got half-way.
          store.delete(move.to());
        } else {
          store.move(move.to(), move.from());
        }
      }
      if (before == Target.State.VACANT) {
        for (Path leftover : target.contents()) {
          store.delete(leftover);
        }
      }
      store.delete(target.child(Target.INCOMPLETE));
      if (before == Target.State.ABSENT) {
        store.tryDeleteEmpty(target.path());
      }
    } catch (IOException e) {
      failure.addSuppressed(e);
    }
  }
}
