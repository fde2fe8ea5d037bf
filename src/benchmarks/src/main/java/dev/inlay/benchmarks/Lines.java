package dev.inlay.benchmarks;

import dev.inlay.tuple.Kind;
import io.trino.tpch.Distributions;
import io.trino.tpch.LineItem;
import io.trino.tpch.LineItemGenerator;
import io.trino.tpch.TextPool;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes the records of each shape, the same ones every time. */
final class Lines {
  private static final List<String> WORDS =
      List.of(
          "amber", "birch", "cobalt", "dune", "ember", "fjord", "garnet", "heath", "iris",
          "juniper", "kelp", "lichen", "moss", "nickel", "onyx", "pine");
  private static final long KEYS = 1_000_000_000;
  private static final long LINEITEM_BYTES_PER_SCALE = 600_000_000;

  /** The generator's own pool, of 300 MB, takes longer to make than a small table. */
  private static final int TEXT_POOL_BYTES = 16 << 20;

  private final SplittableRandom random = new SplittableRandom(1);

  private Lines() {}

  /** There are enough for a file of so many bytes. */
  static Supplier<String> of(Shape shape, long bytes) {
    Lines lines = new Lines();
    Kind[] kinds = shape.kinds();
    return switch (shape) {
      case LINEITEM -> lineitem(bytes);
      case NARROW, WIDE -> () -> lines.plain(kinds);
      case REALS -> () -> lines.reals(kinds.length - 1);
      case QUOTED -> lines::quoted;
      case SKEWED -> lines::skewed;
    };
  }

  private static Supplier<String> lineitem(long bytes) {
    Distributions distributions = Distributions.getDefaultDistributions();
    TextPool text = new TextPool(TEXT_POOL_BYTES, distributions);
    long scale = 1 + bytes / LINEITEM_BYTES_PER_SCALE;
    Iterator<LineItem> items =
        new LineItemGenerator((double) scale, 1, 1, distributions, text).iterator();
    return () -> {
      String line = items.next().toLine();
      return Arrays.stream(line.substring(0, line.length() - 1).split("\\|", -1))
          .map(field -> field.contains(",") ? quote(field) : field)
          .collect(Collectors.joining(","));
    };
  }

  private String plain(Kind[] kinds) {
    return Arrays.stream(kinds).map(this::value).collect(Collectors.joining(","));
  }

  private String reals(int count) {
    return random
        .doubles(count, 1, 20)
        .mapToObj(String::valueOf)
        .collect(Collectors.joining(",", value(Kind.LONG) + ",", ""));
  }

  private String quoted() {
    String title = word() + ", " + word();
    String body =
        IntStream.range(0, random.nextInt(2, 12))
            .mapToObj(i -> word() + " \"" + word() + "\"")
            .collect(Collectors.joining(", "));
    return Stream.of(value(Kind.LONG), title, body, value(Kind.DOUBLE))
        .map(Lines::quote)
        .collect(Collectors.joining(","));
  }

  private String skewed() {
    long key = random.nextBoolean() ? 1000 : (long) Math.pow((double) KEYS, random.nextDouble());
    String body =
        Stream.generate(this::word).limit(random.nextInt(2, 16)).collect(Collectors.joining(" "));
    return key + "," + value(Kind.DATE) + "," + value(Kind.DOUBLE) + "," + body;
  }

  private String value(Kind kind) {
    return switch (kind) {
      case LONG -> String.valueOf(random.nextLong(KEYS));
      case INT -> String.valueOf(random.nextInt(10_000));
      case DOUBLE -> String.valueOf(random.nextInt(1_000_000) / 100.0);
      case DATE -> LocalDate.ofEpochDay(random.nextInt(10_000, 20_000)).toString();
      default -> word();
    };
  }

  private String word() {
    return WORDS.get(random.nextInt(WORDS.size()));
  }

  private static String quote(String field) {
    return "\"" + field.replace("\"", "\"\"") + "\"";
  }
}
