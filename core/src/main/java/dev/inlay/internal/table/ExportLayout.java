package dev.inlay.internal.table;

import java.io.IOException;
import java.util.Optional;
import java.util.Set;

/** A job's output as Hadoop leaves it: {@code part-*} files of any format, and {@code _SUCCESS}. */
public final class ExportLayout implements TableLayout {
  private static final String SUCCESS = "_SUCCESS";

  @Override
  public String name() {
    return "export";
  }

  @Override
  public boolean recognises(TableFolder folder) throws IOException {
    return folder.names().contains(SUCCESS)
        && folder.names().stream().allMatch(ExportLayout::belongs);
  }

  private static boolean belongs(String name) {
    return name.startsWith("part-")
        || name.endsWith(".crc")
        || Set.of(SUCCESS, REJECTS, Target.INCOMPLETE).contains(name);
  }

  @Override
  public boolean isSeal(String name) {
    return name.equals(SUCCESS);
  }

  @Override
  public String version(TableFolder folder) throws IOException {
    return String.valueOf(
        folder.store().fileSystem().getFileStatus(folder.child(SUCCESS)).getModificationTime());
  }

  @Override
  public Optional<TableSnapshot> list(TableFolder folder) {
    return Optional.empty();
  }
}
