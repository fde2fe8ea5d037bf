package dev.inlay.input.votable.internal;

import dev.inlay.error.DataException;
import dev.inlay.input.internal.astropy.VoField;
import dev.inlay.input.internal.cells.Excerpt;
import dev.inlay.tuple.Column;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Type;

/** A VOTable datatype, with the bits that a value takes in a binary stream. */
enum Primitive {
  BOOLEAN("boolean", 8, Type.BOOLEAN),
  BIT("bit", 1, Type.BOOLEAN),
  UNSIGNED_BYTE("unsignedByte", 8, Type.UBYTE),
  SHORT("short", 16, Type.SHORT),
  INT("int", 32, Type.INT),
  LONG("long", 64, Type.LONG),
  CHAR("char", 8, Type.STRING),
  UNICODE_CHAR("unicodeChar", 16, Type.STRING),
  FLOAT("float", 32, Type.FLOAT),
  DOUBLE("double", 64, Type.DOUBLE),
  FLOAT_COMPLEX("floatComplex", 64, Type.FLOAT),
  DOUBLE_COMPLEX("doubleComplex", 128, Type.DOUBLE);

  final int bits;

  /** That of a value, or of each part of a complex one. */
  @SuppressWarnings("ImmutableEnumChecker") // A Type is immutable.
  final Type part;

  private final String word;

  Primitive(String word, int bits, Type part) {
    this.word = word;
    this.bits = bits;
    this.part = part;
  }

  static Primitive of(VoField field) throws DataException {
    for (Primitive primitive : values()) {
      if (primitive.word.equals(field.datatype())) {
        return primitive;
      }
    }
    throw new DataException(
        "The FIELD %s has the datatype %s, which is not one of VOTable's."
            .formatted(Excerpt.of(field.name()), Excerpt.of(field.datatype())));
  }

  boolean isText() {
    return this == CHAR || this == UNICODE_CHAR;
  }

  boolean isComplex() {
    return this == FLOAT_COMPLEX || this == DOUBLE_COMPLEX;
  }

  Type type() {
    return isComplex()
        ? Type.struct(Schema.of(Column.of("real", part), Column.of("imag", part)))
        : part;
  }
}
