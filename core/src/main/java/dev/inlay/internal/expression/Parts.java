package dev.inlay.internal.expression;

import dev.inlay.error.UsageException;
import dev.inlay.internal.value.ValueOrder;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Type;
import dev.inlay.tuple.ValueList;

/** The elements of lists, the fields of structs and the values of maps. What is absent is null. */
final class Parts {
  private Parts() {}

  static Term at(Term whole, Term key) {
    if (whole.kind() == Kind.LIST) {
      return element(whole, Operands.whole(key));
    }
    if (whole.kind() == Kind.MAP) {
      return value(whole, key);
    }
    if (whole.kind() != Kind.STRUCT) {
      throw new UsageException(
          "A value of type %s has no fields or elements. %s"
              .formatted(whole.type(), Syntax.WHAT_IS_ALLOWED));
    }
    String name = key.quoted();
    if (name == null) {
      throw new UsageException("A struct's field is named as in point.x or point['x'].");
    }
    int field = whole.type().fields().position(name);
    return whole.then(
        whole.type().fields().column(field).type(),
        (value, result) -> result.copyValue(0, value.getStruct(0), field));
  }

  private static Term element(Term list, Term position) {
    return Term.of(
        list.type().element().type(),
        list,
        position,
        (value, index, result) -> {
          ValueList elements = value.getList(0);
          long at = index.getLong(0) + (index.getLong(0) < 0 ? elements.size() : 0);
          if (at >= 0 && at < elements.size()) {
            result.copyValue(0, elements, (int) at);
          } else {
            result.setNull(0);
          }
        });
  }

  private static Term value(Term map, Term key) {
    Schema entry = map.type().element().type().fields();
    Term stored = Term.column(entry.column(0), 0);
    Type common = Operands.common(stored, key);
    Term each = Operands.to(common, stored);
    ValueOrder.InPlace order = ValueOrder.of(common);
    return Term.of(
        entry.column(1).type(),
        map,
        Operands.to(common, key),
        (value, sought, result) -> {
          ValueList entries = value.getList(0);
          result.setNull(0);
          for (int i = 0; i < entries.size(); i++) {
            if (order.compare(each.evaluate(entries.getStruct(i)), 0, sought, 0) == 0) {
              result.copyValue(0, entries.getStruct(i), 1);
            }
          }
        });
  }
}
