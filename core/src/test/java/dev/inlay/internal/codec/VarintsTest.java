package dev.inlay.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.avro.io.BinaryData;
import org.junit.Test;

public class VarintsTest {
  private static long[] everyLength() {
    Random random = new Random(1);
    return IntStream.range(0, Long.SIZE)
        .mapToObj(
            bit ->
                LongStream.of(
                    (1L << bit) - 1,
                    1L << bit,
                    -(1L << bit),
                    -(1L << bit) - 1,
                    random.nextLong() >> bit))
        .flatMapToLong(values -> values)
        .toArray();
  }

  @Test
  public void numbersAreWrittenAsAvroWritesThem() {
    for (long value : everyLength()) {
      byte[] avro = new byte[Varints.LONGEST];
      avro = Arrays.copyOf(avro, BinaryData.encodeLong(value, avro, 0));
      ByteSink out = new ByteSink(0);
      out.putZigzag(value);
      assertThat(out.toArray()).as("%s", value).isEqualTo(avro);
      assertThat(new ByteSource().reset(avro, 0).nextZigzag()).isEqualTo(value);
    }
  }

  @Test
  public void aSinkKeepsItsSlackAsItGrows() {
    ByteSink out = new ByteSink(0);
    for (int i = 0; i < 500; i++) {
      out.putBigEndian(0x010203, 3);
      assertThat(out.array().length - out.size()).isGreaterThanOrEqualTo(ByteSink.SLACK);
    }
    assertThat(out.toArray()).hasSize(1500).startsWith(1, 2, 3, 1).endsWith(1, 2, 3);
  }
}
