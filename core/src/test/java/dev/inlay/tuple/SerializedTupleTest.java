package dev.inlay.tuple;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.inlay.testing.RandomRows;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.List;
import org.junit.Test;

public class SerializedTupleTest {
  private static byte[] java(Object value) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    }
    return bytes.toByteArray();
  }

  private static byte[] kryo(Object value) {
    Output out = new Output(1024, -1);
    new Kryo().writeClassAndObject(out, value);
    return out.toBytes();
  }

  @Test
  public void rowsOfEveryTypeComeBackWithTheirSchemas() throws Exception {
    RandomRows random = new RandomRows(1);
    List<Tuple> rows = new ArrayList<>();
    Schema noted = Schema.parse("\"a, é\":double unit \"km\" description \"far\"");
    for (int i = 0; i < 100; i++) {
      for (Schema schema : List.of(RandomRows.SCALARS, RandomRows.NESTED, noted, Schema.of())) {
        rows.add(random.row(schema));
      }
    }
    Tuple[] sent = rows.toArray(Tuple[]::new);
    for (Object back :
        List.of(
            new ObjectInputStream(new ByteArrayInputStream(java(sent))).readObject(),
            new Kryo().readClassAndObject(new Input(kryo(sent))))) {
      assertThat((Tuple[]) back).containsExactly(sent);
      assertThat((Tuple[]) back)
          .extracting(Tuple::schema)
          .isEqualTo(rows.stream().map(Tuple::schema).toList());
    }
  }

  @Test
  public void neitherTheSchemaNorAReadersBufferGoesWithEachRow() throws IOException {
    Schema schema = Schema.parse("text:string description \"" + "long ".repeat(200) + "\"");
    byte[] buffer = new byte[1000];
    Tuple[] rows = new Tuple[1000];
    for (int i = 0; i < rows.length; i++) {
      rows[i] = new Tuple(schema);
      rows[i].borrowBytes(0, buffer.clone(), i / 2, 3);
    }
    assertThat(java(rows).length).isLessThan(30 * rows.length);
    assertThat(kryo(rows).length).isLessThan(15 * rows.length);
  }

  @Test
  public void aMissingValueIsRefusedByName() {
    Tuple row = new Tuple(Schema.parse("id:long not null"));
    assertThatThrownBy(() -> java(row)).hasMessageContaining("\"id\" is declared not null");
    assertThatThrownBy(() -> kryo(row)).hasMessageContaining("\"id\" is declared not null");
  }
}
