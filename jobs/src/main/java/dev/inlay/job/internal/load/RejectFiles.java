package dev.inlay.job.internal.load;


import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.error.DataException;
import dev.inlay.input.internal.rejects.Reject;
import dev.inlay.input.internal.rejects.StoredRejects;
import dev.inlay.internal.compression.Compression;
import dev.inlay.internal.fs.Entry;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.table.Content;
import dev.inlay.internal.table.ExportLayout;
import dev.inlay.internal.text.PathText;
import dev.inlay.job.JobListener;
import dev.inlay.job.JobResult;
import dev.inlay.job.internal.run.TableWrite;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.jspecify.annotations.Nullable;

/** Writes a table's rejected records as files like those that they came from. */
public final class RejectFiles implements TableWrite.Work {
  private final Path table;

  public RejectFiles(Path table) {
    this.table = table;
  }

  @Override
  public TableWrite.@Nullable Staged stage(TableWrite write) throws IOException {
    StoredRejects rejects = StoredRejects.in(table, write.conf());
    Set<String> sources = new HashSet<>();
    rejects.forEach((reject, number) -> sources.add(reject.file()));
    Path folder = new Path(write.staging().folder(), "mend");
    Writer writer = new Writer(write.staging().target().store(), folder, sharedFolders(sources));
    try (writer) {
      rejects.forEach(writer::add);
    }
    JobListener listener = write.runner().listener();
    if (writer.notText > 0) {
      listener.warning("Rejects that are not text, and so are left out: " + writer.notText + ".");
    }
    if (writer.headless) {
      listener.warning(
          "An earlier release of Inlay kept some rejects only as text. They are written in UTF-8, with no header.");
    }
    if (writer.written == 0) {
      listener.notice(PathText.of(table) + " has no rejected text, so nothing is written.");
      return null;
    }
    write
        .staging()
        .target()
        .store()
        .write(new Path(folder, FileOutputCommitter.SUCCEEDED_FILE_NAME), new byte[0]);
    return new TableWrite.Staged(
        Content.ofFolder(new ExportLayout(), folder, List.of()),
        new JobResult(
            writer.written + writer.notText,
            writer.written,
            0,
            writer.notText,
            writer.taken.size(),
            0,
            writer.bytes,
            Duration.ZERO,
            0,
            0,
            0,
            rejects.fileCount()));
  }

  /** How many folders all the paths start with. */
  private static int sharedFolders(Set<String> sources) {
    List<String> first = sources.isEmpty() ? List.of("") : steps(sources.iterator().next());
    int shared = first.size() - 1;
    for (String source : sources) {
      List<String> steps = steps(source);
      int differs = Arrays.mismatch(first.toArray(), steps.toArray());
      shared = Math.min(shared, Math.min(steps.size() - 1, differs < 0 ? shared : differs));
    }
    return shared;
  }

  /** The names in a path. None leads out of a folder, or is one that a listing would skip. */
  private static List<String> steps(String source) {
    List<String> steps =
        Arrays.stream(Compression.stripSuffix(source).split("/", -1))
            .filter(step -> !step.isEmpty())
            .map(step -> (Entry.isHidden(step) ? "x" + step : step).replaceAll("[:\\\\\\x00]", "_"))
            .toList();
    return steps.isEmpty() ? List.of("unnamed") : steps;
  }

  /** One write's rejects of one source come together, so one file is open at a time. */
  private static final class Writer implements Closeable {
    private final Store store;
    private final Path folder;
    private final int sharedFolders;
    private final Set<String> taken = new HashSet<>();
    private OutputStream out = OutputStream.nullOutputStream();
    private String source = "";

    private long written;
    private long bytes;
    private long notText;
    private boolean headless;

    Writer(Store store, Path folder, int sharedFolders) {
      this.store = store;
      this.folder = folder;
      this.sharedFolders = sharedFolders;
    }

    void add(Reject reject, long write) throws IOException {
      if (reject.bytes().isEmpty() && reject.raw().isEmpty()) {
        notText++;
        return;
      }
      if (!source.equals(write + " " + reject.file())) {
        source = write + " " + reject.file();
        open(reject.file());
        put(decode(Objects.requireNonNullElse(reject.head(), "")));
      }
      headless |= reject.bytes().isEmpty();
      put(
          reject.bytes().isEmpty()
              ? (reject.raw() + "\n").getBytes(UTF_8)
              : decode(reject.bytes()));

      written++;
    }

    /** A source that was loaded more than once gets a numbered folder for each later time. */
    private void open(String file) throws IOException {
      List<String> steps = steps(file);
      String relative = String.join("/", steps.subList(sharedFolders, steps.size()));
      String name = relative;
      for (int time = 2; !taken.add(name); time++) {
        name = "load-" + time + "/" + relative;
      }
      close();
      out = new BufferedOutputStream(store.createData(Store.child(folder, name)));
    }

    private static byte[] decode(String base64) throws DataException {
      try {
        return Base64.getDecoder().decode(base64);
      } catch (IllegalArgumentException e) {
        throw new DataException("A reject's bytes are damaged: " + e.getMessage(), e);
      }
    }

    private void put(byte[] some) throws IOException {
      out.write(some);
      bytes += some.length;
    }

    @Override
    public void close() throws IOException {
      out.close();
    }
  }
}
