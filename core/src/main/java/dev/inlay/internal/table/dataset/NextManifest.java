package dev.inlay.internal.table.dataset;

import static java.util.Objects.requireNonNull;

import dev.inlay.error.CommitConflictException;
import dev.inlay.error.DataException;
import dev.inlay.internal.table.Amendment;
import dev.inlay.internal.table.Commit;
import dev.inlay.internal.table.Content;
import dev.inlay.internal.table.FileGroup;
import dev.inlay.internal.table.Limits;
import dev.inlay.internal.table.PartitionFolders;
import dev.inlay.internal.table.StagedPartition;
import dev.inlay.internal.table.TableSnapshot;
import dev.inlay.internal.value.Bounds;
import dev.inlay.manifest.Manifest;
import dev.inlay.manifest.Partition;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out the manifest that a commit leaves, or that another writer has got in its way. */
final class NextManifest {
  /** A resumed append comes soon after the killed one, and every reader parses this list. */
  private static final int REMEMBERED_APPENDS = 1000;

  private static final Manifest EMPTY = Manifest.of(List.of(), List.of());

  private final Commit commit;
  private final Content content;
  private final long first;
  private final PartitionFolders folders;
  private final List<Partition> added = new ArrayList<>();
  private final Map<String, List<Partition>> addedByFolder = new LinkedHashMap<>();

  /** The commit's files are numbered from {@code first}. */
  NextManifest(Commit commit, long first) {
    this.commit = commit;
    this.content = commit.content();
    this.first = first;
    folders = new PartitionFolders(content.schema().select(content.partitionBy()));
    for (StagedPartition staged : content.partitions()) {
      added.add(folders.listed(staged.partition(), PartNames.partition(first + added.size())));
    }
    added.forEach(
        file -> addedByFolder.computeIfAbsent(folderOf(file), name -> new ArrayList<>()).add(file));
    if (addedByFolder.size() > PartitionFolders.MOST_FOLDERS) {
      throw PartitionFolders.tooMany();
    }
  }

  /** The content's files, as the manifest lists them. */
  List<Partition> added() {
    return added;
  }

  private static String folderOf(Partition file) {
    return PartitionFolders.folderOf(file.file());
  }

  /** For a dataset that keeps nothing of what was there, and whose numbers start at {@code min}. */
  Manifest fresh(long min) {
    return following(EMPTY.withPartitionIndexes(min, -1), added).withSchema(content.schema());
  }

  /**
   * For a rewrite in place. The rejects stay, and so the range of numbers goes on covering them.
   */
  Manifest rewriting(@Nullable Manifest old) throws IOException {
    List<Partition> files = new ArrayList<>(added);
    files.addAll(commit.isBaseCurrent() ? List.of() : addedSinceBase(old));
    return following(old == null ? EMPTY : old, files).withSchema(content.schema());
  }

  Manifest appending(Manifest old) throws IOException {
    Amendment.Merge merge = content.amendment().merge();
    List<Partition> files =
        merge == null
            ? Stream.concat(old.partitions().stream(), added.stream()).toList()
            : merged(old, merge);
    if (content.amendment().replacesFolders()) {
      Set<String> own = added.stream().map(Partition::file).collect(Collectors.toSet());
      files =
          files.stream()
              .filter(
                  file -> own.contains(file.file()) || !addedByFolder.containsKey(folderOf(file)))
              .toList();
    }
    if (content.amendment().evolves()) {
      Set<String> all = old.partitions().stream().map(Partition::file).collect(Collectors.toSet());
      return following(old, files).withSchema(content.schema()).withOutdatedFiles(all);
    }
    Manifest next = following(old, files).withOutdatedFiles(old.outdatedFiles());
    // A dataset that padawan wrote keeps its own schema file as the authority.
    return old.schema().map(next::withSchema).orElse(next);
  }

  private Manifest following(Manifest old, List<Partition> files) {
    Amendment amendment = content.amendment();
    // What comes with no rows beside it still needs a number of its own.
    boolean needsNumber =
        !content.rejects().isEmpty() || amendment.loaded() != null || amendment.merge() != null;
    List<String> appends =
        Stream.concat(old.appendIds().stream(), Stream.ofNullable(commit.id())).toList();
    Limits limits =
        amendment.limits().or(new Limits(old.rowsPerPartition(), old.bytesPerPartition()));
    return Manifest.of(content.index(), content.partitionBy(), files)
        .withPartitionIndexes(
            old.minPartitionIndex(), first - 1 + Math.max(added.size(), needsNumber ? 1 : 0))
        .withAppendIds(
            appends.subList(Math.max(0, appends.size() - REMEMBERED_APPENDS), appends.size()))
        .withLimits(limits.rows(), limits.bytes())
        .withLoadRecord(
            amendment.loaded() != null
                ? PartNames.loadRecord(first)
                : old.loadRecord().orElse(null));
  }

  /**
   * The new files stand where the first that they replace in their folder stood, so equal keys keep
   * their order.
   */
  private List<Partition> merged(Manifest old, Amendment.Merge merge) throws IOException {
    Map<String, Partition> read = new HashMap<>();
    merge.basis().files().forEach(file -> read.put(file.file(), file));
    Schema keys = content.schema().select(content.index());
    List<Partition> files = new ArrayList<>();
    Map<String, List<Partition>> unplaced = new LinkedHashMap<>(addedByFolder);
    int replaced = 0;
    for (Partition file : old.partitions()) {
      Partition seen = read.get(file.file());
      boolean isNew = seen == null || !isSame(file, seen);
      if (isNew
          && (merge.evolves()
              || (merge.ownsKeys()
                  && addedByFolder.getOrDefault(folderOf(file), List.of()).stream()
                      .anyMatch(own -> overlap(own, file))))) {
        throw commit.conflict();
      }
      if (isNew || !merge.replaced().contains(file.file())) {
        files.add(merge.evolves() ? file.withBounds(bound -> Bounds.fit(bound, keys)) : file);
      } else {
        replaced++;
        files.addAll(Objects.requireNonNullElse(unplaced.remove(folderOf(file)), List.of()));
      }
    }
    if (replaced < merge.replaced().size()) {
      throw commit.conflict();
    }
    unplaced.values().forEach(files::addAll);
    return content.index().isEmpty() || !(merge.ownsKeys() || replaced > 0)
        ? files
        : inKeyOrderIfApart(files);
  }

  private List<Partition> inKeyOrderIfApart(List<Partition> files) throws DataException {
    IdentityHashMap<Partition, Partition> listed = new IdentityHashMap<>();
    for (Partition file : files) {
      listed.put(folders.withValuesInBounds(file), file);
    }
    List<FileGroup> groups = FileGroup.of(List.copyOf(listed.keySet()));
    return groups.size() == files.size()
        ? groups.stream().map(group -> requireNonNull(listed.get(group.files().get(0)))).toList()
        : files;
  }

  private static boolean overlap(Partition one, Partition other) {
    return FileGroup.of(List.of(one, other)).size() == 1;
  }

  /**
   * The files that appends added while this write held all the older rows. Any other change is a
   * conflict.
   */
  private List<Partition> addedSinceBase(@Nullable Manifest now) throws CommitConflictException {
    TableSnapshot read = Objects.requireNonNull(commit.base()).rewritten();
    int keys = content.index().size();
    if (read == null
        || now == null
        || !content.schema().equals(now.schema().orElse(read.schema()))
        || !now.partitionColumns().equals(content.partitionBy())
        || now.indexColumns().size() < keys
        || !now.indexColumns().subList(0, keys).equals(content.index())
        || now.partitions().size() < read.files().size()) {
      throw commit.conflict();
    }
    List<Partition> since = new ArrayList<>();
    for (int i = 0; i < now.partitions().size(); i++) {
      Partition file = now.partitions().get(i);
      // Only a file that Inlay wrote has a checksum, and with it exact bounds and checked columns.
      if (i < read.files().size() ? !isSame(file, read.files().get(i)) : file.crc32c() == null) {
        throw commit.conflict();
      }
      if (i >= read.files().size()) {
        since.add(file.withBounds(bound -> bound.prefix(keys)));
      }
    }
    return since;
  }

  private static boolean isSame(Partition one, Partition other) {
    return one.file().equals(other.file())
        && Objects.equals(one.rows(), other.rows())
        && Objects.equals(one.crc32c(), other.crc32c());
  }
}
