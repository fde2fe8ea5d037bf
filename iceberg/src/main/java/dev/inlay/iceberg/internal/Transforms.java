package dev.inlay.iceberg.internal;

import dev.inlay.error.UsageException;
import dev.inlay.tuple.Schema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.NullOrder;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.SortDirection;
import org.apache.iceberg.SortField;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.Table;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;

/** A table's partitioning and sort order, as the columns that Inlay's own sort goes by. */
final class Transforms {
  /** Iceberg's own spelling: {@code day(ts)} or {@code bucket[16](id)}. */
  private static final Pattern TRANSFORMED =
      Pattern.compile("(year|month|day|hour|bucket|truncate)(?:\\[(\\d{1,9})])?\\((.+)\\)");

  private static final Pattern WITH_WIDTH = Pattern.compile("(bucket|truncate)\\[(\\d+)]");

  private final Table table;
  private final Map<String, String> steering = new LinkedHashMap<>();
  private final List<String> partitionBy = new ArrayList<>();
  private final List<String> index = new ArrayList<>();

  Transforms(Table table) {
    this.table = table;
    for (PartitionField field : table.spec().fields()) {
      partitionBy.add(steer(expression(field.transform().toString(), field.sourceId())));
    }
    for (SortField field : table.sortOrder().fields()) {
      String value = expression(field.transform().toString(), field.sourceId());
      if (field.nullOrder() == NullOrder.NULLS_LAST) {
        index.add(steer("(" + value + ") == null"));
      }
      Types.NestedField plain =
          field.transform().isIdentity() ? table.schema().asStruct().field(field.sourceId()) : null;
      index.add(
          field.direction() == SortDirection.DESC
              ? steer("descending(" + value + ")")
              : plain != null ? plain.name() : steer(value));
    }
  }

  /** The further columns, with their expressions. */
  Map<String, String> steering() {
    return steering;
  }

  List<String> partitionBy() {
    return partitionBy;
  }

  List<String> index() {
    return index;
  }

  private String steer(String expression) {
    String name = "inlay:" + steering.size();
    steering.put(name, expression);
    return name;
  }

  private String expression(String transform, int sourceId) {
    if (transform.equals("void")) {
      return "cast(null, 'int')";
    }
    String source = column(sourceId);
    Matcher sized = WITH_WIDTH.matcher(transform);
    if (sized.matches()) {
      return "%s(%s, %s)".formatted(sized.group(1), source, sized.group(2));
    }
    return switch (transform) {
      case "identity" -> source;
      case "year" -> "year(%s) - 1970".formatted(source);
      case "month" -> "(year(%1$s) - 1970) * 12 + month(%1$s) - 1".formatted(source);
      case "day" -> "date(%s)".formatted(source);
      case "hour" -> "(date(%1$s) - date('1970-01-01')) * 24 + hour(%1$s)".formatted(source);
      default ->
          throw new UsageException("Inlay does not know the table's transform " + transform + ".");
    };
  }

  private String column(int id) {
    Integer parent = TypeUtil.indexParents(table.schema().asStruct()).get(id);
    String name =
        "'" + table.schema().findField(id).name().replace("\\", "\\\\").replace("'", "\\'") + "'";
    return parent == null ? "col(" + name + ")" : column(parent) + "[" + name + "]";
  }

  /** The partitioning that a user has asked for. */
  static PartitionSpec spec(
      org.apache.iceberg.Schema schema, Schema columns, List<String> partitionBy) {
    PartitionSpec.Builder spec = PartitionSpec.builderFor(schema);
    for (String item : partitionBy) {
      Matcher parts = TRANSFORMED.matcher(item);
      if (columns.find(item) < 0
          && item.matches("(?i)(bucket|truncate)\\(.*|(year|month|day|hour)s\\(.*")) {
        throw new UsageException(
            "WriteOptions.withPartitionBy() spells transforms as Iceberg does, such as day(at) or bucket[4](id), and not \""
                + item
                + "\".");
      }
      if (columns.find(item) >= 0 || !parts.matches()) {
        spec.identity(columns.column(item).name());
        continue;
      }
      String source = columns.column(parts.group(3)).name();
      int width = parts.group(2) == null ? 0 : Integer.parseInt(parts.group(2));
      switch (parts.group(1)) {
        case "year" -> spec.year(source);
        case "month" -> spec.month(source);
        case "day" -> spec.day(source);
        case "hour" -> spec.hour(source);
        case "bucket" -> spec.bucket(source, width);
        default -> spec.truncate(source, width);
      }
    }
    return spec.build();
  }

  /** A partitioning in the spelling that {@link #spec} reads. */
  static List<String> spelled(PartitionSpec spec) {
    return spec.fields().stream()
        .map(
            field ->
                spelled(
                    field.transform().toString(), spec.schema().findColumnName(field.sourceId())))
        .toList();
  }

  static List<String> spelled(SortOrder order) {
    return order.fields().stream()
        .map(
            field ->
                spelled(
                    field.transform().toString(), order.schema().findColumnName(field.sourceId())))
        .toList();
  }

  private static String spelled(String transform, String column) {
    return transform.equals("identity") ? column : transform + "(" + column + ")";
  }
}
