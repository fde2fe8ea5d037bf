package dev.inlay.input.parquet.internal;

import dev.inlay.input.parquet.internal.LeafType.Step;
import dev.inlay.tuple.Resolution;
import dev.inlay.tuple.Storage;
import dev.inlay.tuple.Type;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Maps Parquet's physical types and annotations. One that does not suit its type is ignored. */
final class LeafTypes {
  private static final int UUID_BYTES = 16;

  private LeafTypes() {}

  static LeafType of(SchemaElement element) {
    LogicalType logical = element.logicalType;
    ConvertedType converted = element.converted_type;
    if (logical != null && logical.isSetUNKNOWN()) {
      return plain(Type.NULL);
    }
    Type decimal = null;
    if (logical != null && logical.isSetDECIMAL()) {
      decimal = Type.decimal(logical.getDECIMAL().precision, logical.getDECIMAL().scale);
    } else if (converted == ConvertedType.DECIMAL) {
      decimal = Type.decimal(element.precision, element.scale);
    }
    return switch (element.type) {
      case BOOLEAN -> plain(Type.BOOLEAN);
      case FLOAT -> new LeafType(Type.FLOAT, Step.FLOAT);
      case DOUBLE -> plain(Type.DOUBLE);
      case INT32, INT64 -> {
        if (decimal != null) {
          int digits = Math.min(decimal.precision(), Type.LONG_DECIMAL_DIGITS);
          yield plain(Type.decimal(digits, decimal.scale()));
        }
        boolean wide = element.type == org.apache.parquet.format.Type.INT64;
        Type type = integer(logical, converted, wide);
        yield new LeafType(type, wide || !type.kind().isInteger() ? Step.NONE : Step.NARROW);
      }
      default -> {
        if (decimal != null) {
          yield new LeafType(decimal, decimal.storage() == Storage.LONG ? Step.DECIMAL : Step.NONE);
        }
        yield binary(element);
      }
    };
  }

  private static LeafType binary(SchemaElement element) {
    LogicalType logical = element.logicalType == null ? new LogicalType() : element.logicalType;
    ConvertedType converted = element.converted_type;
    int width = PlainDecoder.width(element);
    if (logical.isSetSTRING()
        || logical.isSetENUM()
        || converted == ConvertedType.UTF8
        || converted == ConvertedType.ENUM) {
      return new LeafType(Type.STRING, Step.TEXT);
    }
    if (logical.isSetJSON() || converted == ConvertedType.JSON) {
      return new LeafType(Type.JSON, Step.TEXT);
    }
    if (logical.isSetFLOAT16() && width == Short.BYTES) {
      return new LeafType(Type.FLOAT, Step.HALF_FLOAT);
    }
    return plain(logical.isSetUUID() && width == UUID_BYTES ? Type.UUID : Type.BYTES);
  }

  private static Type integer(
      @Nullable LogicalType logical, @Nullable ConvertedType converted, boolean wide) {
    if (logical != null) {
      if (logical.isSetTIMESTAMP() && wide) {
        Resolution tick = resolution(logical.getTIMESTAMP().unit);
        return logical.getTIMESTAMP().isAdjustedToUTC
            ? Type.timestampTz(tick)
            : Type.timestamp(tick);
      }
      if (logical.isSetTIME()) {
        return Type.time(resolution(logical.getTIME().unit));
      }
      if (logical.isSetDATE() && !wide) {
        return Type.DATE;
      }
      if (logical.isSetINTEGER()) {
        return sized(logical.getINTEGER().bitWidth, logical.getINTEGER().isSigned, wide);
      }
    }
    Type bare = wide ? Type.LONG : Type.INT;
    return converted == null
        ? bare
        : switch (converted) {
          case DATE -> wide ? bare : Type.DATE;
          case TIME_MILLIS -> Type.time(Resolution.MILLIS);
          case TIME_MICROS -> Type.TIME;
          case TIMESTAMP_MILLIS -> Type.timestampTz(Resolution.MILLIS);
          case TIMESTAMP_MICROS -> Type.TIMESTAMPTZ;
          case INT_8 -> sized(Byte.SIZE, true, wide);
          case INT_16 -> sized(Short.SIZE, true, wide);
          case UINT_8 -> sized(Byte.SIZE, false, wide);
          case UINT_16 -> sized(Short.SIZE, false, wide);
          case UINT_32, UINT_64 -> sized(Integer.SIZE, false, wide);
          default -> bare;
        };
  }

  private static Type sized(int bits, boolean signed, boolean wide) {
    if (wide) {
      return signed ? Type.LONG : Type.ULONG;
    }
    return switch (bits) {
      case Byte.SIZE -> signed ? Type.BYTE : Type.UBYTE;
      case Short.SIZE -> signed ? Type.SHORT : Type.USHORT;
      default -> signed ? Type.INT : Type.UINT;
    };
  }

  private static Resolution resolution(TimeUnit unit) {
    return unit.isSetMILLIS()
        ? Resolution.MILLIS
        : unit.isSetNANOS() ? Resolution.NANOS : Resolution.MICROS;
  }

  private static LeafType plain(Type type) {
    return new LeafType(type, Step.NONE);
  }
}
