package dev.inlay.input.fits.internal;

import dev.inlay.error.DataException;

/** A field's TSCAL and TZERO. */
record Scaling(double scale, double zero) {
  static Scaling of(Header header, int field) throws DataException {
    return new Scaling(header.real("TSCAL" + field, 1), header.real("TZERO" + field, 0));
  }

  boolean isIdentity() {
    return scale == 1 && zero == 0;
  }

  double apply(double stored) {
    // Adding zero would turn -0.0 into 0.0.
    return zero == 0 ? stored * scale : stored * scale + zero;
  }
}
