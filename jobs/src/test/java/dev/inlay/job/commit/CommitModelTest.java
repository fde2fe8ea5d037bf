package dev.inlay.job.commit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.job.commit.History.Command;
import dev.inlay.job.commit.History.Event;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

/**
 * After any history, a dataset is what some serial order of its commands gives. For a longer search
 * set the properties {@code seed} and {@code histories}.
 */
@RunWith(Parameterized.class)
public class CommitModelTest {
  private static final long SEED = Long.getLong("seed", 13);
  private static final int HISTORIES = Integer.getInteger("histories", 30);
  private static final int MOST_STEPS = 45;

  @Rule public final TemporaryFolder temporary = new TemporaryFolder();
  @Parameterized.Parameter public String scheme;

  private final Random random = new Random(SEED);

  @Parameterized.Parameters(name = "{0}")
  public static List<String> schemes() {
    return List.of(Disks.LOCAL, Disks.COPYING);
  }

  @Test
  public void eachWriteIsKilledAtEachStep() throws IOException {
    for (Write write : Write.values()) {
      atEachStep(
          step ->
              List.of(
                  Command.of(Write.APPEND),
                  new Command(write, step, Event.KILL, null),
                  Command.of(
                      write == Write.APPEND
                          ? Write.RESUME
                          : write == Write.LOAD ? write : anyWrite())));
    }
  }

  @Test
  public void theFirstWriteIsKilledOrOvertakenAtEachStep() throws IOException {
    for (Event event : Event.values()) {
      atEachStep(
          step ->
              List.of(
                  new Command(Write.APPEND, step, event, Command.of(Write.APPEND)),
                  Command.of(Write.RESUME)));
    }
  }

  @Test
  public void eachWriteIsOvertakenAtEachStep() throws IOException {
    // A resumed append, an edit and a compaction take the same steps as the others.
    for (Write write : EnumSet.complementOf(EnumSet.of(Write.RESUME, Write.EDIT, Write.COMPACT))) {
      atEachStep(
          step ->
              List.of(
                  Command.of(Write.OVERWRITE),
                  new Command(
                      write,
                      step,
                      random.nextBoolean() ? Event.PAUSE : Event.STALL,
                      Command.of(
                          write == Write.LOAD && random.nextBoolean() ? write : anyWrite()))));
    }
  }

  @Test
  public void randomHistories() throws IOException {
    for (int i = 0; i < HISTORIES; i++) {
      run(Stream.generate(() -> anyCommand(2)).limit(4).toList());
    }
  }

  private void atEachStep(IntFunction<List<Command>> history) throws IOException {
    int step = 0;
    while (run(history.apply(step))) {
      step++;
    }
    assertThat(step).as("steps").isGreaterThan(5);
  }

  private boolean run(List<Command> commands) throws IOException {
    return new History(scheme, temporary.newFolder()).run(commands);
  }

  private Command anyCommand(int rivals) {
    Event event = rivals == 0 ? Event.KILL : Event.values()[random.nextInt(Event.values().length)];
    return new Command(
        anyWrite(),
        random.nextInt(MOST_STEPS),
        event,
        event == Event.KILL ? null : anyCommand(rivals - 1));
  }

  private Write anyWrite() {
    return Write.values()[random.nextInt(Write.values().length)];
  }
}
