package dev.inlay.tuple;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.error.UsageException;
import dev.inlay.testing.RandomRows;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.Test;

public class SchemaTest {
  private static final String[] PIECES = {
    "a",
    "B",
    " ",
    "\t",
    "\n",
    ",",
    ":",
    "\"",
    "<",
    ">",
    "(",
    ")",
    "é",
    "😀",
    "not null",
    "unit",
    "\u2003",
    "\0"
  };

  private final Random random = new Random(1);

  @Test
  public void textRoundTripsWhateverTheNames() {
    for (int i = 0; i < 2000; i++) {
      Schema schema = randomSchema(3);
      assertThat(Schema.parse(schema.toString())).isEqualTo(schema).hasSameHashCodeAs(schema);
    }
  }

  private Schema randomSchema(int depth) {
    return Schema.of(
        texts().stream()
            .map(
                name ->
                    Column.of(name, randomType(depth))
                        .withNullable(random.nextBoolean())
                        .withUnit(text())
                        .withDescription(text()))
            .toList());
  }

  private Type randomType(int depth) {
    return switch (random.nextInt(depth == 0 ? 5 : 8)) {
      case 0 -> Type.enumOf(texts());
      case 1 -> Type.NULL;
      case 5 -> Type.list(randomType(depth - 1), random.nextBoolean());
      case 6 -> Type.map(randomType(0), randomType(depth - 1), random.nextBoolean());
      case 7 -> Type.struct(randomSchema(depth - 1));
      default -> RandomRows.SCALARS.column(random.nextInt(RandomRows.SCALARS.size())).type();
    };
  }

  private List<String> texts() {
    return Stream.generate(this::text).limit(1 + random.nextInt(3)).distinct().toList();
  }

  private String text() {
    return random
        .ints(random.nextInt(4), 0, PIECES.length)
        .mapToObj(i -> PIECES[i])
        .collect(Collectors.joining());
  }

  @Test
  public void readsWhatPeopleType() {
    assertThat(
            Schema.parse(
                " g mag : FLOAT64 , id:BigInt NOT NULL,p:Decimal( 9 , 2 ),t:timestamp(NS)\n"))
        .hasToString("g mag:double,id:long not null,p:decimal(9,2),t:timestamp(ns)");
    assertThat(Schema.parse(" ").size()).isZero();
  }

  @Test
  public void saysWhatIsWrongWithASchema() {
    Map.of(
            "a",
            "Expected ':'",
            "a:lng",
            "\"lng\" is not a type",
            "a:int,a:int",
            "Two columns are named \"a\"",
            "a:int,",
            "Expected a name",
            "a:decimal(2,3)",
            "decimal(2,3)",
            "a:list<int",
            "Expected '>'",
            "\"a:int",
            "closing quote",
            "a:time(s)",
            "ms, us or ns",
            "a:enum(x,x)",
            "none twice",
            "a:" + "list<".repeat(100_000),
            "at most 64 deep")
        .forEach(
            (text, message) ->
                assertThatThrownBy(() -> Schema.parse(text))
                    .isInstanceOf(UsageException.class)
                    .hasMessageContaining(message));
  }

  @Test
  public void aNameMatchesExactlyOrElseInAnyCaseIfOnlyOneFits() {
    Schema schema = Schema.parse("ra:double,RA:double,Dec:double");
    assertThat(schema.positions(List.of("ra", "RA", "dec"))).containsExactly(0, 1, 2);
    assertThat(schema.select(List.of("DEC", "ra")).names()).containsExactly("Dec", "ra");
    assertThatThrownBy(() -> schema.position("Ra"))
        .hasMessageContainingAll("\"Ra\"", "ra, RA, Dec");
  }

  @Test
  public void survivesJavaSerialization() throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(RandomRows.NESTED);
    }
    Schema read =
        (Schema) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    assertThat(new RandomRows(1).row(read)).isEqualTo(new RandomRows(1).row(RandomRows.NESTED));
  }
}
