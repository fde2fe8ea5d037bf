package dev.inlay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.job.JobResult;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.junit.Test;

public class ProgressTest {
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();
  private long seconds;

  private Progress progress(boolean terminal) {
    Console console =
        new Console(OutputStream.nullOutputStream(), new PrintStream(err, true, UTF_8), terminal);
    return new Progress(console, () -> TimeUnit.SECONDS.toNanos(seconds));
  }

  @Test
  public void shortWorkShowsNothing() {
    try (Progress progress = progress(true)) {
      progress.progress("reading", 0.5);
    }
    assertThat(err.size()).isZero();
  }

  @Test
  public void aLogGetsAPlainLineEveryTenSeconds() {
    try (Progress progress = progress(false)) {
      for (seconds = 0; seconds < 25; seconds++) {
        progress.progress("reading", seconds / 80.0);
      }
    }
    assertThat(err.toString(UTF_8)).isEqualTo("reading: 12%, 1:10 left\nreading: 25%, 1:00 left\n");
  }

  @Test
  public void timeSpentPlanningDoesNotSlowTheEstimate() {
    try (Progress progress = progress(false)) {
      seconds = 9;
      progress.progress("reading", 0);
      seconds = 10;
      progress.progress("reading", 0.25);
    }
    assertThat(err.toString(UTF_8)).isEqualTo("reading: 25%, 0:03 left\n");
  }

  @Test
  public void aTerminalGetsABarThatMakesWayForWarnings() {
    try (Progress progress = progress(true)) {
      seconds = 4000;
      progress.progress("writing", 0.5);
      progress.warning("Mind this.");
    }
    assertThat(err.toString(UTF_8))
        .isEqualTo(
            "\rwriting      │████████████            │ 50%, 1:06:40 left\033[K\r\033[Kwarning: Mind this.\n");
  }

  @Test
  public void theSummaryGivesEveryCountAndTheThroughput() {
    assertThat(
            Foreground.summary(
                new JobResult(
                    2_000_000, 1_999_990, 3, 7, 1, 100 << 20, 30 << 20, Duration.ofSeconds(4))))
        .isEqualTo(
            "2,000,000 rows read, 1,999,990 written, 3 rejected, 7 skipped.\n1 file, 30.0 MiB, in 4.0 s (500,000 rows/s, 25.0 MiB/s read).");
  }
}
