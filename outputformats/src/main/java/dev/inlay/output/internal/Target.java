package dev.inlay.output.internal;

import dev.inlay.error.UsageException;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.text.PathText;
import dev.inlay.manifest.Manifest;
import dev.inlay.output.WriteMode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.zip.CRC32C;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.security.AccessControlException;

/** The folder that a write is for: what it holds now, and where its writers work. */
final class Target {
  static final String REJECTS = "_rejects";

  /** Holds the named outputs of the job that wrote a dataset. */
  static final String NAMED = "_named";

  /** Marks a folder that is being filled file by file. */
  static final String INCOMPLETE = "_inlay_incomplete";

  private static final String CATALOG = "hats.properties";
  private static final String COLLECTION = "collection.properties";

  /** The files that say that a folder is whole. */
  static final Set<String> SEALS = Set.of(Manifest.FILE, "_SUCCESS", CATALOG, COLLECTION);

  /** What tasks write straight into the folder while their job runs. */
  private static final Set<String> LOOSE = Set.of(REJECTS, FileOutputCommitter.PENDING_DIR_NAME);

  private static final String HIDDEN = ".inlay-";
  private static final String INSIDE = HIDDEN + "staging-";
  private static final Set<String> SYSTEM_FILES = Set.of("lost+found", ".DS_Store");

  enum State {
    ABSENT,
    /** A folder with nothing in it that anyone would miss. */
    VACANT,
    DATASET,
    /** An export or a catalog. */
    OTHER_OUTPUT,
    FOREIGN
  }

  private final Store store;
  private final Path path;
  private final String shown;

  Target(Store store, Path given) throws IOException {
    this.store = store;
    this.path = store.resolve(given);
    this.shown = PathText.of(given);
  }

  Path path() {
    return path;
  }

  Path child(String name) {
    return Store.child(path, name);
  }

  /** Says what is there, or refuses it if the mode does not allow for it. */
  State check(WriteMode mode) throws IOException {
    FileStatus status = store.status(path);
    if (status != null && !status.isDirectory()) {
      throw new UsageException(
          "The output %s is a file, which --overwrite does not replace. Name a folder."
              .formatted(this));
    }
    State state = status == null ? State.ABSENT : classify();
    if (state == State.ABSENT || state == State.VACANT) {
      return state;
    }
    if (state == State.FOREIGN) {
      throw new UsageException(
          ("The output %s already exists, and holds files that are not a dataset, an export or a"
                  + " catalog, so neither --overwrite nor --append will touch it. Name another"
                  + " folder.")
              .formatted(this));
    }
    if (mode == WriteMode.CREATE) {
      throw new UsageException(
          "The output %s already exists. Give --overwrite to replace it%s."
              .formatted(this, state == State.DATASET ? ", or --append to add to it" : ""));
    }
    if (mode == WriteMode.APPEND && state != State.DATASET) {
      throw new UsageException(
          "The output %s is not a dataset, so --append cannot add to it. --overwrite replaces it."
              .formatted(this));
    }
    return state;
  }

  /** Its entries, less writers' folders and the operating system's own files. */
  List<Path> contents() throws IOException {
    return store.list(path).stream()
        .filter(entry -> !entry.getName().startsWith(HIDDEN))
        .filter(entry -> !SYSTEM_FILES.contains(entry.getName()))
        .toList();
  }

  /** A writer's folder when the target exists, which may be a mount or in a read-only parent. */
  Path workspaceInside(String id) {
    return new Path(path, INSIDE + id);
  }

  /** A writer's folder when the target is yet to appear. */
  Path workspaceBeside(String id) {
    return new Path(path.isRoot() ? path : path.getParent(), besidePrefix() + id);
  }

  /** The folders of all its writers, alive or dead. */
  List<Path> workspaces() throws IOException {
    List<Path> found = new ArrayList<>(startingWith(path, INSIDE));
    try {
      if (!path.isRoot()) {
        found.addAll(startingWith(path.getParent(), besidePrefix()));
      }
    } catch (AccessDeniedException | AccessControlException e) {
      if (!store.exists(path)) {
        throw e;
      }
    }
    return found;
  }

  @Override
  public String toString() {
    return shown;
  }

  private List<Path> startingWith(Path folder, String prefix) throws IOException {
    return store.list(folder).stream().filter(entry -> entry.getName().startsWith(prefix)).toList();
  }

  /** The target's own name may be as long as a name can be. */
  private String besidePrefix() {
    CRC32C hash = new CRC32C();
    hash.update(path.getName().getBytes(StandardCharsets.UTF_8));
    return HIDDEN + Long.toHexString(hash.getValue()) + "-";
  }

  private State classify() throws IOException {
    List<String> names = contents().stream().map(Path::getName).toList();
    if (names.contains(Manifest.FILE)) {
      return State.DATASET;
    }
    if (names.contains(CATALOG)
        || names.contains(COLLECTION)
        || names.containsAll(List.of("properties", "dataset", "partition_info.csv"))
        || (names.contains("_SUCCESS") && names.stream().allMatch(Target::belongsInExport))) {
      return State.OTHER_OUTPUT;
    }
    boolean leftover = names.contains(INCOMPLETE) && listedAsIncomplete().containsAll(names);
    return leftover || LOOSE.containsAll(names) ? State.VACANT : State.FOREIGN;
  }

  private Set<String> listedAsIncomplete() throws IOException {
    String listed = new String(store.read(child(INCOMPLETE)), StandardCharsets.UTF_8);
    return Set.copyOf((INCOMPLETE + "\n" + REJECTS + "\n" + listed).lines().toList());
  }

  private static boolean belongsInExport(String name) {
    return name.startsWith("part-")
        || name.endsWith(".crc")
        || Set.of("_SUCCESS", REJECTS, INCOMPLETE).contains(name);
  }
}
