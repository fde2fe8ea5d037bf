package dev.inlay.testing;

import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import dev.inlay.tuple.ValueList;
import dev.inlay.tuple.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;

/** Seeded rows for property tests, rich in nulls, ties and extremes. */
public final class RandomRows {
  /** A column of every type that can be part of an index. */
  public static final Schema SCALARS =
      Schema.parse(
          "bool:boolean,i8:byte,i16:short,i32:int,i64:long,u8:ubyte,u16:ushort,u32:uint,u64:ulong,"
              + "f32:float,f64:double,d9:decimal(9,2),d18:decimal(18,4),d38:decimal(38,10),"
              + "text:string,colour:enum(red,green,blue),doc:json,raw:bytes,id:uuid,day:date,"
              + "time_us:time,time_ms:time(ms),at_us:timestamp,at_ns:timestamp(ns),"
              + "at_ms:timestamp(ms),instant:timestamptz,took:duration,required:long not null");

  /** Lists, structs and maps inside each other. */
  public static final Schema NESTED =
      Schema.parse(
          "numbers:list<double>,strict:list<int not null> not null,grid:list<list<string>>,"
              + "point:struct<x:float not null,tags:list<boolean>>,counts:map<int,string>,"
              + "deep:list<struct<m:map<string,list<date>>,price:decimal(30,2)>>");

  private static final String[] PIECES = {
    "a", "b", "z", " ", ",", "\"", "\n", "\0", "\1", "é", "\uffee", "😀", "shared prefix "
  };
  private static final double[] SPECIAL = {
    0.0, -0.0, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.MIN_VALUE, 1.5
  };
  private static final long TWO_CENTURIES_IN_SECONDS = 6_300_000_000L;

  private final Random random;

  public RandomRows(long seed) {
    random = new Random(seed);
  }

  public List<Tuple> rows(Schema schema, int count) {
    List<Tuple> rows = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      rows.add(row(schema));
    }
    return rows;
  }

  public Tuple row(Schema schema) {
    return fill(new Tuple(schema));
  }

  private Tuple fill(Tuple row) {
    for (int i = 0; i < row.size(); i++) {
      fill(row, i);
    }
    return row;
  }

  private void fill(Values to, int at) {
    Column column = to.column(at);
    if (column.nullable() && random.nextInt(6) == 0) {
      return;
    }
    Type type = column.type();
    long perSecond = type.resolution().perSecond();
    switch (type.kind()) {
      case NULL -> to.setNull(at);
      case BOOLEAN -> to.setBoolean(at, random.nextBoolean());
      case BYTE -> to.setLong(at, (byte) integer());
      case SHORT -> to.setLong(at, (short) integer());
      case INT -> to.setLong(at, (int) integer());
      case UBYTE -> to.setLong(at, integer() & 0xFF);
      case USHORT -> to.setLong(at, integer() & 0xFFFF);
      case UINT -> to.setLong(at, integer() & 0xFFFF_FFFFL);
      case LONG, ULONG -> to.setLong(at, integer());
      case FLOAT -> to.setDouble(at, (float) real());
      case DOUBLE -> to.setDouble(at, real());
      case DECIMAL -> to.set(at, decimal(type));
      case STRING -> to.setString(at, text());
      case ENUM -> to.setString(at, type.symbols().get(random.nextInt(type.symbols().size())));
      case JSON -> to.setString(at, "{\"n\":" + random.nextInt(9) + "}");
      case BYTES -> to.set(at, BigInteger.valueOf(integer()).toByteArray());
      case UUID -> to.set(at, new UUID(integer(), integer()));
      case DATE -> to.setLong(at, integer() % 700_000);
      case TIME -> to.setLong(at, Math.floorMod(integer(), 86_400 * perSecond));
      case TIMESTAMP, TIMESTAMPTZ, DURATION ->
          to.setLong(at, integer() % (TWO_CENTURIES_IN_SECONDS * perSecond));
      case STRUCT -> fill(to.startStruct(at));
      case LIST -> {
        ValueList list = to.startList(at);
        for (int left = random.nextInt(4); left > 0; left--) {
          fill(list, list.add());
        }
      }
      case MAP -> fillMap(to.startList(at));
    }
  }

  private void fillMap(ValueList entries) {
    List<Object> keys = new ArrayList<>();
    for (int left = random.nextInt(4); left > 0; left--) {
      Tuple entry = row(entries.column(0).type().fields());
      if (!keys.contains(entry.get(0))) {
        keys.add(entry.get(0));
        entries.set(entries.add(), entry);
      }
    }
  }

  private long integer() {
    return switch (random.nextInt(8)) {
      case 0 -> Long.MIN_VALUE;
      case 1 -> Long.MAX_VALUE;
      case 2, 3 -> random.nextInt(7) - 3;
      default -> random.nextLong() >> random.nextInt(64);
    };
  }

  private double real() {
    return random.nextInt(3) == 0
        ? SPECIAL[random.nextInt(SPECIAL.length)]
        : random.nextGaussian() * Math.pow(10, random.nextInt(20) - 10);
  }

  private BigDecimal decimal(Type type) {
    BigInteger unscaled =
        new BigInteger(random.nextInt(4 * type.precision()), random)
            .mod(BigInteger.TEN.pow(type.precision()));
    return new BigDecimal(random.nextBoolean() ? unscaled : unscaled.negate(), type.scale());
  }

  private String text() {
    StringBuilder text = new StringBuilder();
    for (int left = random.nextInt(5); left > 0; left--) {
      text.append(PIECES[random.nextInt(PIECES.length)]);
    }
    return text.toString();
  }
}
