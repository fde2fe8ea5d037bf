package dev.inlay.benchmarks;

import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A kind of table. Each is CSV with a header, in ASCII, with no nulls and one record a line. */
public enum Shape {
  /** TPC-H's largest table. */
  LINEITEM,
  /** Four short columns. */
  NARROW,
  /** A thousand columns. */
  WIDE,
  /** A survey's table: 150 columns of reals with all their digits. */
  REALS,
  /** Every field quoted, and text full of commas and doubled quotes. */
  QUOTED,
  /** Half of the rows have one key, and the other keys crowd towards zero. */
  SKEWED;

  private static final List<String> WIDE_TYPES = List.of("int", "double", "string");

  Schema schema() {
    return Schema.parse(
        switch (this) {
          case LINEITEM ->
              "orderkey:long,partkey:long,suppkey:long,linenumber:int,quantity:long,"
                  + "price:double,discount:double,tax:double,returnflag:string,linestatus:string,"
                  + "shipdate:date,commitdate:date,receiptdate:date,instruction:string,mode:string,"
                  + "remark:string";
          case NARROW -> "id:long,day:date,amount:double,label:string";
          case WIDE ->
              IntStream.range(1, 1000)
                  .mapToObj(i -> "c" + i + ":" + WIDE_TYPES.get(i % 3))
                  .collect(Collectors.joining(",", "id:long,", ""));
          case REALS ->
              IntStream.rangeClosed(1, 150)
                  .mapToObj(i -> "c" + i + ":double")
                  .collect(Collectors.joining(",", "id:long,", ""));
          case QUOTED -> "id:long,title:string,body:string,amount:double";
          case SKEWED -> "id:long,day:date,amount:double,body:string";
        });
  }

  Kind[] kinds() {
    return schema().columns().stream().map(column -> column.type().kind()).toArray(Kind[]::new);
  }

  /** Whole jobs sort by this column of longs. Lineitem is already in the order of its first. */
  int keyPosition() {
    return this == LINEITEM ? 1 : 0;
  }

  String key() {
    return schema().column(keyPosition()).name();
  }

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
