package dev.inlay.internal.conf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.error.UsageException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.Test;

public class ByteSizesTest {
  @Test
  public void readsSizesInPowersOf1024() {
    assertThat(Stream.of("4096", "7B", "64k", " 256MB ", "1.5 GiB").map(ByteSizes::parse))
        .containsExactly(4096L, 7L, 64L << 10, 256L << 20, 3L << 29);
  }

  @Test
  public void refusesWhatIsNoSize() {
    for (String text : List.of("", "m", "-1", "1,5g", "12 parsecs", "9000000p")) {
      assertThatThrownBy(() -> ByteSizes.parse(text)).isInstanceOf(UsageException.class);
    }
  }

  @Test
  public void writesSizesForPeople() {
    assertThat(Stream.of(0L, 1023L, 1024L, 3L << 19, Long.MAX_VALUE).map(ByteSizes::format))
        .containsExactly("0 B", "1023 B", "1.0 KiB", "1.5 MiB", "8192.0 PiB");
  }
}
