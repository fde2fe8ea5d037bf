package dev.inlay.job.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.Test;

public class DiagnosticsTest {
  @Test
  public void aKillForMemoryLosesItsProcessTree() {
    String account =
        """
        [2026-01-02 03:04:05.678]Container [pid=7] is running 9B beyond the 'PHYSICAL' memory limit.
        Dump of the process-tree for container_1 :
        \t|- PID PPID PGRPID
        \t|- 7 1 7 java -Xmx800m

        [2026-01-02 03:04:05.700]Container killed on request. Exit code is 143
        [2026-01-02 03:04:05.701]Container killed on request. Exit code is 143
        """;

    assertThat(Diagnostics.brief(account).lines())
        .containsExactly(
            "Container [pid=7] is running 9B beyond the 'PHYSICAL' memory limit.",
            "Container killed on request. Exit code is 143");
  }

  @Test
  public void aLongAccountKeepsItsEnds() {
    String account = "1\n2\n3\n4\n5\n6\n7\n8\n9\n" + "x".repeat(1000);

    assertThat(Diagnostics.brief(account).lines())
        .containsExactly("1", "2", "3", "4", "...", "7", "8", "9", "x".repeat(300) + "...");
  }
}
