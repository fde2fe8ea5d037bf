package dev.inlay.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.Test;

public class WordsTest {
  @Test
  public void everyByteOfTheLengthCountsAndNoOther() {
    byte[] bytes = new byte[100];
    new Random(1).nextBytes(bytes);
    for (int length = 1; length < 50; length++) {
      for (int changed = 0; changed < 60; changed++) {
        byte[] wanted = Arrays.copyOfRange(bytes, 3, bytes.length);
        wanted[changed]++;
        assertThat(Words.areEqual(bytes, 3, wanted, length)).isEqualTo(changed >= length);
      }
    }
  }
}
