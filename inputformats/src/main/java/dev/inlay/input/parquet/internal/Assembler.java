package dev.inlay.input.parquet.internal;

import dev.inlay.tuple.Values;
import java.io.IOException;

/** Builds one value from the next entries of the columns under a field. */
interface Assembler {
  void read(Values to, int at) throws IOException;
}
