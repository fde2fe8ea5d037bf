package dev.inlay.internal.table;

import dev.inlay.internal.compression.Compression;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** A job's output as Hadoop leaves it: {@code part-*} files of any format, and {@code _SUCCESS}. */
public final class ExportLayout implements TableLayout {
  private static final String SUCCESS = "_SUCCESS";

  /** Spark and Hadoop's own formats name their parts otherwise. */
  private static final Pattern OWN =
      Pattern.compile(SUCCESS + "|part-\\d{5,}\\.(csv|tsv|txt|jsonl|avro|fits|ecsv)");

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
  public Predicate<String> ownFiles(TableFolder folder) {
    return path -> OWN.matcher(Compression.stripSuffix(path)).matches();
  }

  @Override
  public boolean listsItsFiles() {
    return false;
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
