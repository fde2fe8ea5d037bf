package dev.inlay.job.commit;

import static java.util.stream.Collectors.toCollection;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.error.CommitUnknownException;
import dev.inlay.error.UsageException;
import dev.inlay.internal.table.TableLayout;
import dev.inlay.internal.table.Workspace;
import dev.inlay.job.commit.Model.Outcome;
import dev.inlay.manifest.Manifest;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Runs commands on one dataset, and holds it against the {@link Model} before each change to the
 * disk. A command is overtaken by running another inside one of its calls, so a history needs no
 * threads and is the same every time.
 */
final class History {
  /** What happens to a command just before one of its changes. */
  enum Event {
    KILL,
    /** The rival runs. */
    PAUSE,
    /** The rival runs, and finds this one's heartbeat long silent. */
    STALL
  }

  /** A write, and what happens before its change with this number. */
  record Command(Write write, int step, Event event, Command rival) {
    static Command of(Write write) {
      return new Command(write, -1, Event.KILL, null);
    }

    @Override
    public String toString() {
      return step < 0 ? write.toString() : "%s %s at %d (%s)".formatted(write, event, step, rival);
    }
  }

  private static final Configuration CONF = Disks.configuration();
  private static final FileTime LONG_AGO = FileTime.fromMillis(1000);

  private final java.nio.file.Path root;
  private final java.nio.file.Path folder;
  private final Path output;
  private final Model model = new Model();
  private final List<String> log = new ArrayList<>();
  private char nextName = 'a';
  private String latestAppend = "z";

  History(String scheme, File emptyFolder) {
    root = emptyFolder.toPath();
    folder = root.resolve("out");
    output = new Path(scheme + "://" + folder);
  }

  /** Says whether the first command that has an event got as far as that. */
  boolean run(List<Command> commands) throws IOException {
    try {
      List<Boolean> reached = new ArrayList<>();
      for (Command command : commands) {
        Run run = new Run(command, /* alone= */ true);
        run.toEnd();
        if (command.step >= 0) {
          reached.add(run.steps > command.step);
        }
      }
      new Run(Command.of(Write.APPEND), /* alone= */ true).toEnd();
      assertNothingIsLeftOver();
      return reached.indexOf(true) == 0;
    } catch (AssertionError | IOException | RuntimeException e) {
      throw new AssertionError(
          "%s %s%n%s%n%s".formatted(output, commands, String.join("\n", log), e), e);
    }
  }

  private void assertNothingIsLeftOver() throws IOException {
    model.seeRejects(lines(entries(folder.resolve(TableLayout.REJECTS))));
    assertThat(entries(root)).containsExactly(folder);
    assertThat(entries(folder))
        .containsExactlyInAnyOrderElementsOf(
            Stream.concat(
                    listedFiles().stream(),
                    Stream.concat(
                            Stream.of(Manifest.FILE, Manifest.SCHEMA_FILE, TableLayout.REJECTS),
                            Manifest.read(output.getFileSystem(CONF), output).loadRecord().stream())
                        .map(folder::resolve))
                .toList());
  }

  private List<java.nio.file.Path> listedFiles() throws IOException {
    FileSystem fs = output.getFileSystem(CONF);
    return Manifest.existsIn(fs, output)
        ? Manifest.read(fs, output).partitions().stream()
            .map(file -> folder.resolve(file.file()))
            .toList()
        : List.of();
  }

  private static List<String> lines(List<java.nio.file.Path> files) throws IOException {
    List<String> lines = new ArrayList<>();
    for (java.nio.file.Path file : files) {
      lines.addAll(Files.readAllLines(file));
    }
    return lines.stream().sorted().toList();
  }

  private static List<java.nio.file.Path> entries(java.nio.file.Path parent) {
    File[] found = parent.toFile().listFiles();
    return found == null ? List.of() : Stream.of(found).map(File::toPath).toList();
  }

  private List<java.nio.file.Path> workspaces() {
    return Stream.concat(entries(root).stream(), entries(folder).stream())
        .filter(entry -> entry.getFileName().toString().startsWith(".inlay-"))
        .collect(toCollection(ArrayList::new));
  }

  private static void setSignsOfLife(List<java.nio.file.Path> workspaces, FileTime time)
      throws IOException {
    for (java.nio.file.Path workspace : workspaces) {
      for (java.nio.file.Path sign : List.of(workspace, workspace.resolve("heartbeat"))) {
        if (Files.exists(sign)) {
          Files.setLastModifiedTime(sign, time);
        }
      }
    }
  }

  /** One command's process. */
  private final class Run implements Disks.Watcher {
    private final Command command;
    private final boolean alone;
    private final List<java.nio.file.Path> others = workspaces();
    private int steps;
    private boolean killed;
    private boolean halfway;

    Run(Command command, boolean alone) {
      this.command = command;
      this.alone = alone;
    }

    void toEnd() throws IOException {
      String name = command.write == Write.RESUME ? latestAppend : String.valueOf(nextName++);
      latestAppend = command.write == Write.APPEND ? name : latestAppend;
      boolean hasInput = !command.write.readsOutput() || !listedFiles().isEmpty();
      UnaryOperator<State> effect = state -> command.write.apply(state, name);
      model.begin(effect);
      Exception failure = null;
      Disks.WATCHER.set(this);
      try {
        command.write.run(CONF, output, name);
      } catch (IOException | UsageException | CancellationException e) {
        failure = e;
      } finally {
        Disks.WATCHER.remove();
      }
      log.add("%s %s: %s".formatted(command.write, name, failure == null ? "done" : failure));
      boolean unknown = killed || failure instanceof CommitUnknownException;
      model.end(
          effect, unknown ? Outcome.UNKNOWN : failure == null ? Outcome.DONE : Outcome.FAILED);
      model.seeRows(lines(listedFiles()));
      boolean overtaken = command.step >= 0 && steps > command.step;
      boolean mayConflict = command.write.mayConflict() || command.event == Event.STALL;
      if (failure != null && !killed && hasInput && !(overtaken && mayConflict)) {
        throw new AssertionError("Nothing stood in the way of " + name, failure);
      }
      List<java.nio.file.Path> own = workspaces();
      own.removeAll(others);
      setSignsOfLife(own, LONG_AGO);
    }

    @Override
    public void beforeCall() {
      if (killed) {
        throw new CancellationException("killed");
      }
    }

    @Override
    public void beforeChange() {
      beforeCall();
      Disks.WATCHER.remove();
      try {
        if (command.step >= 0 || !alone) {
          model.seeRows(lines(listedFiles()));
        }
        boolean due = steps++ == command.step;
        // The holder of the lock cannot go on before this one has ended.
        killed = (due && command.event == Event.KILL) || (!alone && isWaitingForLock());
        if (due && !killed) {
          letRivalRun();
        }
      } catch (IOException e) {
        throw new AssertionError("A reader failed.", e);
      } finally {
        Disks.WATCHER.set(this);
      }
    }

    @Override
    public void setHalfway(boolean halfway) {
      this.halfway = halfway;
    }

    private void letRivalRun() throws IOException {
      List<java.nio.file.Path> own = workspaces();
      own.removeAll(others);
      // Nothing can stop the second half of a rename. The manual states that limit.
      if (command.event == Event.STALL && !halfway) {
        setSignsOfLife(own, LONG_AGO);
      }
      new Run(command.rival, /* alone= */ false).toEnd();
      setSignsOfLife(own, FileTime.from(Instant.now()));
    }

    /** Looks only at this command's own calls, which are the innermost. */
    private boolean isWaitingForLock() {
      return StackWalker.getInstance()
          .walk(
              callers ->
                  callers
                      .takeWhile(caller -> !caller.getMethodName().equals("toEnd"))
                      .filter(caller -> caller.getClassName().equals(Workspace.class.getName()))
                      .map(StackWalker.StackFrame::getMethodName)
                      .toList())
          .equals(List.of("unlock", "lock"));
    }
  }
}
