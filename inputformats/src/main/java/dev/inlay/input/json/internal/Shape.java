package dev.inlay.input.json.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.inlay.input.internal.cells.Excerpt;
import dev.inlay.input.internal.infer.JsonEvidence;
import dev.inlay.input.spi.BadRecordException;
import dev.inlay.internal.conf.ConfText;
import dev.inlay.internal.value.JsonGuard;
import dev.inlay.internal.value.JsonText;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that has been seen at one place of some JSON documents. Shapes merge in any order to the same
 * types, so it makes no difference whether the sample met a value or a task did.
 */
final class Shape {
  /** An object inside a row that has had more names is a map. */
  private static final int MOST_FIELDS = 256;

  private static final int EXAMPLE_BYTES = 240;

  private int evidence;
  private String example = "";

  /** Whether other text was met than the example. */
  private boolean varied;

  private @Nullable Shape elements;
  private @Nullable Map<String, Shape> members;

  /** What the members of a map have shown, in place of the {@link #members}. */
  private @Nullable Shape values;

  /** The shape of the value at the current token, which it moves past. */
  static Shape of(JsonParser json, JsonText text, JsonEvidence classifier, int depth)
      throws IOException {
    Shape shape = new Shape();
    JsonToken token = json.currentToken();
    if (token.isStructStart() && depth == JsonText.MOST_DEPTH) {
      throw new BadRecordException(1, "The line nests more than " + JsonText.MOST_DEPTH + " deep.");
    } else if (token == JsonToken.START_ARRAY) {
      shape.elements = new Shape();
      while (json.nextToken() != JsonToken.END_ARRAY) {
        shape.elements.merge(of(json, text, classifier, depth + 1));
      }
    } else if (token == JsonToken.START_OBJECT) {
      shape.members = new LinkedHashMap<>();
      Set<String> names = new HashSet<>();
      while (json.nextToken() != JsonToken.END_OBJECT) {
        String name = json.currentName();
        json.nextToken();
        if (!names.add(name)) {
          throw new BadRecordException(1, "An object has two values for " + Excerpt.of(name) + ".");
        }
        shape.add(name, of(json, text, classifier, depth + 1), depth == 0);
      }
    } else if (!text.isNull(json)) {
      if (!text.loadScalar(json)) {
        throw new BadRecordException(
            1, "A string has half of a surrogate pair, which is no character.");
      }
      shape.evidence = classifier.of(token, text.bytes(), text.from(), text.to());
      if (JsonEvidence.isBetterExample(shape.evidence, 0)) {
        shape.example =
            new String(
                text.bytes(), text.from(), Math.min(text.to() - text.from(), EXAMPLE_BYTES), UTF_8);
      }
    }
    return shape;
  }

  /** A shape that has this type, if inference can give it. */
  static Optional<Shape> of(Type type) {
    Shape shape = new Shape();
    if (type.kind() == Kind.LIST) {
      shape.elements = of(type.element().type()).orElse(null);
    } else if (type.kind() == Kind.STRUCT) {
      shape.members = new LinkedHashMap<>();
      type.fields()
          .columns()
          .forEach(field -> shape.add(field.name(), of(field.type()).orElseGet(Shape::new), false));
    } else {
      shape.evidence = JsonEvidence.typical(type);
    }
    return Optional.of(shape).filter(made -> made.type().equals(type));
  }

  /** The members of a row. */
  Map<String, Shape> members() {
    return members == null ? Map.of() : members;
  }

  /** How many places it has in all. */
  int size() {
    return 1
        + Stream.concat(
                Stream.of(elements, values).filter(Objects::nonNull), members().values().stream())
            .mapToInt(Shape::size)
            .sum();
  }

  /** Takes over another row's shape, which is not to be used again. */
  void mergeRow(Shape row) {
    members = members == null ? new LinkedHashMap<>() : members;
    row.members().forEach((name, shape) -> add(name, shape, true));
  }

  Shape merge(Shape other) {
    boolean isBetter = JsonEvidence.isBetterExample(other.evidence, evidence);
    varied |=
        other.varied || (!isBetter && !other.example.isEmpty() && !other.example.equals(example));
    example = isBetter ? other.example : example;
    evidence |= other.evidence;
    if (other.elements != null) {
      elements = elements == null ? other.elements : elements.merge(other.elements);
    }
    if (other.values != null) {
      becomeMap().merge(other.values);
    } else if (other.members != null) {
      members = members == null && values == null ? new LinkedHashMap<>() : members;
      other.members.forEach((name, shape) -> add(name, shape, false));
    }
    return this;
  }

  private void add(String name, Shape shape, boolean inRow) {
    if (members == null) {
      becomeMap().merge(shape);
    } else {
      members.merge(name, shape, Shape::merge);
      if (members.size() > MOST_FIELDS && !inRow) {
        becomeMap();
      }
    }
  }

  private Shape becomeMap() {
    Shape all = values == null ? new Shape() : values;
    members().values().forEach(all::merge);
    members = null;
    values = all;
    return all;
  }

  private boolean isMixed() {
    return (evidence != 0 ? 1 : 0)
            + (elements != null ? 1 : 0)
            + (members != null || values != null ? 1 : 0)
        > 1;
  }

  /** Whether it has only ever been an object with no members, which no struct can be. */
  boolean isEmptyObject() {
    return members != null && members.isEmpty() && !isMixed();
  }

  /** Whether no string could change its type. */
  boolean isTextForGood() {
    return JsonEvidence.isText(evidence);
  }

  Type type() {
    if (isMixed() || isEmptyObject()) {
      return Type.JSON;
    } else if (elements != null) {
      return Type.list(elements.type());
    } else if (values != null) {
      return Type.map(Type.STRING, values.type());
    } else if (members != null) {
      return Type.struct(
          Schema.of(
              members.entrySet().stream()
                  .map(member -> Column.of(member.getKey(), member.getValue().type()))
                  .toList()));
    }
    return JsonEvidence.type(evidence);
  }

  /** Adds a warning for each place at or below this one that may surprise. */
  void addDoubts(String path, List<String> warnings) {
    Optional<String> doubt =
        isMixed()
            ? Optional.of(
                "is kept as JSON, because it has several of objects, arrays and plain values.")
            : JsonEvidence.doubt(evidence, example.isEmpty() ? "" : Excerpt.of(example), varied);
    doubt.ifPresent(rest -> warnings.add("Column \"" + path + "\" " + rest));
    if (!isMixed()) {
      members().forEach((name, member) -> member.addDoubts(path + "." + name, warnings));
      Stream.of(elements, values)
          .filter(Objects::nonNull)
          .forEach(inner -> inner.addDoubts(path, warnings));
    }
  }

  /** Refuses the values that would change its type. */
  JsonGuard guard(JsonEvidence classifier) {
    Type type = type();
    boolean isEmptyObject = isEmptyObject();
    return new JsonGuard() {
      @Override
      public boolean admits(JsonToken token, byte[] text, int from, int to) {
        if (isEmptyObject) {
          return token == JsonToken.START_OBJECT
              && new String(text, from, to - from, UTF_8).matches("\\{\\s*}");
        }
        return type.kind() == Kind.JSON || classifier.fits(evidence, type, token, text, from, to);
      }

      @Override
      public JsonGuard inside(@Nullable String name) {
        return requireNonNull(
                name != null ? members().get(name) : elements != null ? elements : values)
            .guard(classifier);
      }
    };
  }

  /** As text, for notes and findings. */
  String encode(boolean withExamples) {
    List<String> items = new ArrayList<>();
    encode(items, withExamples);
    return ConfText.escapeList(items);
  }

  private void encode(List<String> items, boolean withExamples) {
    items.add(
        evidence
            + " "
            + (elements != null)
            + " "
            + (values != null)
            + " "
            + (members == null ? -1 : members.size())
            + (withExamples ? " " + example : ""));
    Stream.of(elements, values)
        .filter(Objects::nonNull)
        .forEach(inner -> inner.encode(items, withExamples));
    members()
        .forEach(
            (name, member) -> {
              items.add("=" + name);
              member.encode(items, withExamples);
            });
  }

  static Shape decode(String text) {
    return decode(ConfText.unescapeList(text).iterator());
  }

  private static Shape decode(Iterator<String> items) {
    String[] facts = items.next().split(" ", 5);
    Shape shape = new Shape();
    shape.evidence = Integer.parseInt(facts[0]);
    shape.example = facts.length > 4 ? facts[4].strip() : "";
    shape.elements = Boolean.parseBoolean(facts[1]) ? decode(items) : null;
    shape.values = Boolean.parseBoolean(facts[2]) ? decode(items) : null;
    int count = Integer.parseInt(facts[3]);
    if (count >= 0) {
      shape.members = new LinkedHashMap<>();
      for (int i = 0; i < count; i++) {
        shape.members.put(items.next().substring(1), decode(items));
      }
    }
    return shape;
  }
}
