package dev.inlay.internal.value;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.internal.value.Conversions.Conversion;
import dev.inlay.testing.RandomRows;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.util.List;
import java.util.stream.Stream;
import org.junit.Test;

public class CommonTypeTest {
  @Test
  public void eachPolicyHasItsOwnAnswer() {
    // Two types, and then their common type: lossless, if exact, and rounded.
    for (String line :
        List.of(
            "long double none double double",
            "ulong float none double double",
            "short float float float double",
            "byte short short short long",
            "int null int int long",
            "decimal(9,2) double none none double",
            "string bytes bytes bytes none",
            "date timestamptz none none timestamptz",
            "time(ms) time(ns) time(ns) time(ns) time(ns)",
            "list<int> list<long> list<long> list<long> none")) {
      List<String> words = List.of(line.split(" "));
      Type a = Type.parse(words.get(0));
      Type b = Type.parse(words.get(1));
      assertThat(
              Stream.of(CommonType.values())
                  .map(policy -> policy.of(a, b).map(Type::toString).orElse("none")))
          .as(line)
          .containsExactlyElementsOf(words.subList(2, 5));
    }
  }

  @Test
  public void aLongThatNoDoubleHoldsIsRefusedOrRounded() {
    Tuple odd = Tuple.of(Schema.parse("n:long"), (1L << 53) + 1);
    Tuple result = new Tuple(Schema.parse("x:double"));
    assertThat(CommonType.IF_EXACT.conversion(Type.LONG, Type.DOUBLE).convert(odd, 0, result, 0))
        .isFalse();
    assertThat(CommonType.ROUNDED.conversion(Type.LONG, Type.DOUBLE).convert(odd, 0, result, 0))
        .isTrue();
    assertThat(result.getDouble(0)).isEqualTo(0x1p53);
  }

  @Test
  public void everyValueConvertsToALosslessOrRoundedCommonType() {
    List<Tuple> rows = new RandomRows(7).rows(RandomRows.SCALARS, 20);
    for (CommonType policy : List.of(CommonType.LOSSLESS, CommonType.ROUNDED)) {
      for (Column source : RandomRows.SCALARS.columns()) {
        RandomRows.SCALARS.columns().stream()
            .flatMap(other -> policy.of(source.type(), other.type()).stream())
            // Nanoseconds reach only from 1677 to 2262.
            .filter(common -> !source.name().equals("day") || !common.toString().endsWith("(ns)"))
            .forEach(common -> assertConverts(rows, source, common, policy));
      }
    }
  }

  private static void assertConverts(
      List<Tuple> rows, Column source, Type common, CommonType policy) {
    Conversion conversion = policy.conversion(source.type(), common);
    Tuple result = new Tuple(Schema.of(source.withType(common)));
    int at = RandomRows.SCALARS.position(source.name());
    assertThat(rows)
        .as("%s as %s", source, common)
        .allMatch(row -> row.isNull(at) || conversion.convert(row, at, result, 0));
  }
}
