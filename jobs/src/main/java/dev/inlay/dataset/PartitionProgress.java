package dev.inlay.dataset;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;

/**
 * How far one job has come through the partitions that it reads.
 *
 * @param completed the partitions done, at least 1
 * @param total all of them
 * @param start when the job began
 * @param now when this was noted
 */
public record PartitionProgress(int completed, int total, Instant start, Instant now) {
  /** When the rest will be done, at the pace so far. */
  public Instant expectedFinish() {
    return start.plus(Duration.between(start, now).multipliedBy(total).dividedBy(completed));
  }

  /**
   * Fills in <code>{completed} {total} {remaining} {percent} {start} {now} {finish} {telapsed}
   * {tremaining} {ttotal}</code>. Other text stays as it is.
   */
  public String format(String template) {
    Instant finish = expectedFinish();
    return template
        .replace("{completed}", String.valueOf(completed))
        .replace("{total}", String.valueOf(total))
        .replace("{remaining}", String.valueOf(total - completed))
        .replace("{percent}", String.valueOf(100L * completed / total))
        .replace("{start}", moment(start))
        .replace("{now}", moment(now))
        .replace("{finish}", moment(finish))
        .replace("{telapsed}", span(start, now))
        .replace("{tremaining}", span(now, finish))
        .replace("{ttotal}", span(start, finish));
  }

  private static String moment(Instant time) {
    return time.truncatedTo(ChronoUnit.SECONDS).toString();
  }

  private static String span(Instant from, Instant to) {
    Duration time = Duration.between(from, to);
    return String.format(
        Locale.ROOT, "%d:%02d:%02d", time.toHours(), time.toMinutesPart(), time.toSecondsPart());
  }
}
