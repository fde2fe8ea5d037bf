package dev.inlay.internal.table;

import static java.util.Objects.requireNonNull;

import dev.inlay.index.Key;
import dev.inlay.manifest.Partition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Files whose ranges of keys reach into each other, and into no other file's.
 *
 * @param lower null, as is {@code upper}, if some file's bounds are not known
 */
public record FileGroup(List<Partition> files, @Nullable Key lower, @Nullable Key upper) {
  /** The groups in key order. In a sorted table each has one file. */
  public static List<FileGroup> of(List<Partition> files) {
    if (files.stream().anyMatch(file -> file.lower() == null || file.upper() == null)) {
      return List.of(new FileGroup(files, null, null));
    }
    List<FileGroup> groups = new ArrayList<>();
    for (Partition file :
        files.stream()
            .sorted(Comparator.comparing(each -> requireNonNull(each.lower())))
            .toList()) {
      Key upper = requireNonNull(file.upper());
      FileGroup last = groups.isEmpty() ? null : groups.get(groups.size() - 1);
      if (last == null || last.endsBefore(requireNonNull(file.lower()))) {
        groups.add(new FileGroup(new ArrayList<>(List.of(file)), file.lower(), upper));
      } else {
        last.files.add(file);
        groups.set(
            groups.size() - 1,
            new FileGroup(last.files, last.lower, last.endsBefore(upper) ? upper : last.upper));
      }
    }
    return groups;
  }

  public boolean endsBefore(Key key) {
    return upper != null && upper.compareTo(key) < 0;
  }

  public boolean startsAfter(Key key) {
    return lower != null && lower.compareTo(key) > 0;
  }
}
