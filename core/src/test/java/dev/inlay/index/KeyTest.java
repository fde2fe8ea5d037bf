package dev.inlay.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.error.UsageException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.Test;

public class KeyTest {
  private static void assertAscending(Object... values) {
    for (int i = 0; i < values.length; i++) {
      for (int j = 0; j < values.length; j++) {
        assertThat(Integer.signum(Key.of(values[i]).compareTo(Key.of(values[j]))))
            .as("%s and %s", values[i], values[j])
            .isEqualTo(Integer.compare(i, j));
      }
    }
  }

  @Test
  public void numbersCompareByValueWhateverTheirClass() {
    assertAscending(
        null,
        Double.NEGATIVE_INFINITY,
        new BigDecimal("-1e400"),
        Long.MIN_VALUE,
        -0.5f,
        0,
        new BigDecimal("0.1"),
        0.1,
        0x1p53,
        (1L << 53) + 1,
        BigInteger.TWO.pow(64),
        new BigDecimal("1e400"),
        Float.POSITIVE_INFINITY,
        Double.NaN);
  }

  @Test
  public void textIsByCodePointAndBytesAreUnsigned() {
    assertAscending(null, "", "Z", "a", "a\0", "é", "\uffee", "😀", "😁");
    assertAscending(new byte[0], new byte[] {1}, new byte[] {-1});
    assertAscending(new UUID(0, 1), new UUID(0, -1), new UUID(-1, 0));
  }

  @Test
  public void keysThatTieAreEqualAndHashAlike() {
    assertThat(Key.of(-0.0, 1, Float.NaN, new byte[] {1}))
        .isEqualTo(Key.of(0L, new BigDecimal("1.00"), Double.NaN, new byte[] {1}))
        .hasSameHashCodeAs(Key.of(0L, new BigDecimal("1.00"), Double.NaN, new byte[] {1}));
    assertThat(Key.of("1")).isNotEqualTo(Key.of(1));
    assertThatThrownBy(() -> Key.of("1").compareTo(Key.of(1))).isInstanceOf(UsageException.class);
  }

  @Test
  public void aShortBoundComparesOnItsPrefix() {
    List<Key> keys =
        List.of(
            Key.of(1, "z"),
            Key.of(2, null),
            Key.of(2, "b"),
            Key.of(3, "a"),
            Key.of(4, "a"),
            Key.of(5, null));
    Map.of(
            Inclusive.NONE,
            keys.subList(3, 4),
            Inclusive.LOWER,
            keys.subList(1, 4),
            Inclusive.UPPER,
            keys.subList(3, 5),
            Inclusive.BOTH,
            keys.subList(1, 5))
        .forEach(
            (inclusive, inside) ->
                assertThat(
                        keys.stream()
                            .filter(new KeyRange(Key.of(2), Key.of(4), inclusive)::contains))
                    .isEqualTo(inside));
    assertThat(keys).allMatch(KeyRange.ALL::contains);
  }

  @Test
  public void pruningByBoundsNeverContradictsTheRows() {
    Random random = new Random(1);
    for (int round = 0; round < 5000; round++) {
      List<Key> keys =
          Stream.generate(() -> Key.of(random.nextInt(4), random.nextInt(4)))
              .limit(3)
              .sorted()
              .toList();
      KeyRange range =
          new KeyRange(
              Key.of(random.nextInt(4), random.nextInt(4)).prefix(1 + random.nextInt(2)),
              Key.of(random.nextInt(4), random.nextInt(4)).prefix(1 + random.nextInt(2)),
              Inclusive.values()[random.nextInt(4)]);
      if (keys.stream().anyMatch(range::contains)) {
        assertThat(range.overlaps(keys.get(0), keys.get(2))).isTrue();
      }
      assertThat(range.encloses(keys.get(0), keys.get(2)))
          .isEqualTo(keys.stream().allMatch(range::contains));
    }
    assertThat(KeyRange.of(Key.of(1), Key.of(2)).overlaps(Key.of(2, 0), Key.of(3, 0))).isFalse();
  }
}
