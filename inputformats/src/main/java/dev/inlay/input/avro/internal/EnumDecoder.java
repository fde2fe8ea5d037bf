package dev.inlay.input.avro.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.error.DataException;
import dev.inlay.tuple.Values;
import java.util.List;

/** Avro's enum. */
final class EnumDecoder implements Decoder {
  private final byte[][] symbols;

  EnumDecoder(List<String> symbols) {
    this.symbols = symbols.stream().map(symbol -> symbol.getBytes(UTF_8)).toArray(byte[][]::new);
  }

  @Override
  public void decode(Block in, Values to, int position) throws DataException {
    byte[] symbol = symbols[in.nextChoice(symbols.length)];
    to.borrowBytes(position, symbol, 0, symbol.length);
  }

  @Override
  public void skip(Block in) throws DataException {
    in.nextLong();
  }
}
