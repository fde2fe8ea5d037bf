package dev.inlay.input.internal.columns;

import dev.inlay.input.internal.infer.InheritedType;
import dev.inlay.internal.value.Spelling;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Type;
import dev.inlay.tuple.ValueList;
import dev.inlay.tuple.Values;
import org.jspecify.annotations.Nullable;

/** Holds the text that a typed file stores to {@link InheritedType}, as a CSV file's is held. */
interface TextGuard {
  boolean admits(Values values, int at);

  /** For two types that have a conversion; or null if that parses no text that needs a guard. */
  static @Nullable TextGuard between(Type source, Type target) {
    TextGuard present = ofPresent(source, target);
    return present == null ? null : (values, at) -> values.isNull(at) || present.admits(values, at);
  }

  private static @Nullable TextGuard ofPresent(Type source, Type target) {
    if (source.kind().isText() && InheritedType.isGuarded(target)) {
      InheritedType type = new InheritedType(target, Spelling.STANDARD, 0);
      return (values, at) -> {
        int start = values.bytesOffset(at);
        return type.admits(values.bytesArray(at), start, start + values.bytesLength(at));
      };
    }
    if (!source.kind().isNested() || source.kind() != target.kind()) {
      return null;
    }
    return source.kind() == Kind.STRUCT ? ofFields(source, target) : ofElements(source, target);
  }

  private static @Nullable TextGuard ofFields(Type source, Type target) {
    int[] origins = source.fields().positions(target.fields().names());
    TextGuard all = null;
    for (int i = 0; i < origins.length; i++) {
      int origin = origins[i];
      TextGuard field =
          between(source.fields().column(origin).type(), target.fields().column(i).type());
      TextGuard earlier = all;
      if (field != null) {
        all =
            (values, at) ->
                field.admits(values.getStruct(at), origin)
                    && (earlier == null || earlier.admits(values, at));
      }
    }
    return all;
  }

  private static @Nullable TextGuard ofElements(Type source, Type target) {
    TextGuard element = between(source.element().type(), target.element().type());
    if (element == null) {
      return null;
    }
    return (values, at) -> {
      ValueList elements = values.getList(at);
      for (int i = 0; i < elements.size(); i++) {
        if (!element.admits(elements, i)) {
          return false;
        }
      }
      return true;
    };
  }
}
