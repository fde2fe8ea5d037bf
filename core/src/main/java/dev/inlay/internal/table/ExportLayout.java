package dev.inlay.internal.table;

import java.io.IOException;
import java.util.Optional;

/** A job's output as Hadoop leaves it: {@code part-*} files of any format, and {@code _SUCCESS}. */
public final class ExportLayout implements TableLayout {
  private static final String SUCCESS = "_SUCCESS";

  @Override
  public String name() {
    return "export";
  }

  @Override
  public boolean recognises(TableFolder folder) throws IOException {
    return folder.names().contains(SUCCESS);
  }

  @Override
  public Optional<TableSnapshot> list(TableFolder folder) {
    return Optional.empty();
  }
}
