package dev.inlay.cli;

import dev.inlay.job.JobListener;
import java.time.Duration;
import java.util.function.LongSupplier;

/** Shows how far long work has come: a bar on a terminal, and otherwise a line now and then. */
final class Progress implements JobListener, AutoCloseable {
  private static final Duration BEFORE_FIRST_BAR = Duration.ofSeconds(1);
  private static final Duration BETWEEN_BARS = Duration.ofMillis(100);
  private static final Duration BETWEEN_LINES = Duration.ofSeconds(10);
  private static final double ENOUGH_TO_ESTIMATE = 0.05;
  private static final int BAR_CELLS = 24;
  private static final String CLEAR_TO_LINE_END = "\033[K";

  private final Console console;
  private final LongSupplier nanoClock;
  private final long began;
  private Duration nextReport;
  private double done;
  private Duration pacedFrom = Duration.ZERO;
  private double doneBefore;
  private boolean barIsShown;

  Progress(Console console) {
    this(console, System::nanoTime);
  }

  Progress(Console console, LongSupplier nanoClock) {
    this.console = console;
    this.nanoClock = nanoClock;
    began = nanoClock.getAsLong();
    nextReport = console.isTerminal() ? BEFORE_FIRST_BAR : BETWEEN_LINES;
  }

  @Override
  public synchronized void progress(String stage, double fraction) {
    Duration elapsed = Duration.ofNanos(nanoClock.getAsLong() - began);
    if (!(fraction > 0) || fraction < done) {
      // Neither planning nor an abandoned attempt says how fast the rest will go.
      pacedFrom = elapsed;
      doneBefore = fraction > 0 ? fraction : 0;
    }
    done = fraction > 0 ? Math.min(1, fraction) : 0;
    if (elapsed.compareTo(nextReport) < 0) {
      return;
    }
    String state = (int) (100 * done) + "%" + remaining(elapsed);
    if (console.isTerminal()) {
      console
          .err()
          .print(
              "\r%-12s │%s│ %s%s"
                  .formatted(stage, Display.bar(done, BAR_CELLS), state, CLEAR_TO_LINE_END));
      barIsShown = true;
    } else {
      console.tell(stage + ": " + state);
    }
    nextReport = elapsed.plus(console.isTerminal() ? BETWEEN_BARS : BETWEEN_LINES);
  }

  private String remaining(Duration elapsed) {
    double paced = done - doneBefore;
    if (paced < ENOUGH_TO_ESTIMATE) {
      return "";
    }
    long seconds =
        (long) Math.ceil(elapsed.minus(pacedFrom).toMillis() * (1 - done) / paced / 1000);
    return ", " + Display.clock(Duration.ofSeconds(seconds)) + " left";
  }

  @Override
  public synchronized void warning(String message) {
    close();
    console.warn(message);
  }

  @Override
  public synchronized void notice(String message) {
    close();
    console.tell(message);
  }

  /** Takes the bar away. */
  @Override
  public synchronized void close() {
    if (barIsShown) {
      console.err().print("\r" + CLEAR_TO_LINE_END);
      barIsShown = false;
    }
  }
}
