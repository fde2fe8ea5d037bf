package dev.inlay.tuple;

/** The family of a {@link Type}. Each constant names the Java class of {@link Values#get}. */
public enum Kind {
  /** A column with nothing but nulls. It widens to any other type. */
  NULL(Storage.NONE),
  /** {@code Boolean}; stored as 0 or 1. */
  BOOLEAN(Storage.LONG),
  /** 8 bits, signed: {@code Integer}. */
  BYTE(Storage.LONG),
  /** 16 bits, signed: {@code Integer}. */
  SHORT(Storage.LONG),
  /** 32 bits, signed: {@code Integer}. */
  INT(Storage.LONG),
  /** 64 bits, signed: {@code Long}. */
  LONG(Storage.LONG),
  /** 8 bits, unsigned: {@code Integer}. */
  UBYTE(Storage.LONG),
  /** 16 bits, unsigned: {@code Integer}. */
  USHORT(Storage.LONG),
  /** 32 bits, unsigned: {@code Long}. */
  UINT(Storage.LONG),
  /** 64 bits, unsigned: {@code BigInteger}; stored as those 64 bits. */
  ULONG(Storage.LONG),
  /** {@code Float}. */
  FLOAT(Storage.DOUBLE),
  /** {@code Double}. */
  DOUBLE(Storage.DOUBLE),
  /**
   * {@code BigDecimal}; stored unscaled, as a long up to 18 digits and otherwise as big-endian
   * two's complement bytes.
   */
  DECIMAL(Storage.LONG),
  /** {@code String}; stored as UTF-8. */
  STRING(Storage.BYTES),
  /** A {@code String} out of {@link Type#symbols()}. It sorts as text. */
  ENUM(Storage.BYTES),
  /** A {@code String} that holds a JSON document. */
  JSON(Storage.BYTES),
  /** {@code byte[]}. */
  BYTES(Storage.BYTES),
  /** {@code UUID}; stored as 16 big-endian bytes. */
  UUID(Storage.BYTES),
  /** {@code LocalDate}; stored as days since 1970-01-01. */
  DATE(Storage.LONG),
  /** {@code LocalTime}; stored as ticks of {@link Type#resolution()} since midnight. */
  TIME(Storage.LONG),
  /** {@code LocalDateTime}; stored as ticks since 1970-01-01T00:00. */
  TIMESTAMP(Storage.LONG),
  /** {@code Instant}; stored as ticks since 1970-01-01T00:00Z. */
  TIMESTAMPTZ(Storage.LONG),
  /** {@code Duration}; stored as ticks. */
  DURATION(Storage.LONG),
  /** {@code List}; stored as a {@link ValueList}. */
  LIST(Storage.LIST),
  /** {@link Tuple}. */
  STRUCT(Storage.STRUCT),
  /** {@code Map}; stored as a {@link ValueList} of structs, each a key and a value. */
  MAP(Storage.LIST);

  final Storage storage;

  Kind(Storage storage) {
    this.storage = storage;
  }

  /** Whether this is a signed or unsigned integer of any width. */
  public boolean isInteger() {
    return switch (this) {
      case BYTE, SHORT, INT, LONG, UBYTE, USHORT, UINT, ULONG -> true;
      case NULL, BOOLEAN, FLOAT, DOUBLE, DECIMAL, STRING, ENUM, JSON, BYTES, UUID -> false;
      case DATE, TIME, TIMESTAMP, TIMESTAMPTZ, DURATION, LIST, STRUCT, MAP -> false;
    };
  }

  /** Whether this is an integer, a decimal or a floating-point number. */
  public boolean isNumber() {
    return isInteger() || this == DECIMAL || storage == Storage.DOUBLE;
  }

  /** Whether values are UTF-8 text. */
  public boolean isText() {
    return this == STRING || this == ENUM || this == JSON;
  }

  /** Whether values hold other values. Such a column cannot be part of an index. */
  public boolean isNested() {
    return storage == Storage.LIST || storage == Storage.STRUCT;
  }
}
