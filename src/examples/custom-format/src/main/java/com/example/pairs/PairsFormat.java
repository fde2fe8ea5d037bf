package com.example.pairs;

import dev.inlay.input.spi.BadRecordException;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.text.CellFormat;

/** Log lines such as {@code id=7 day=2024-05-01 level=warn}, with their keys in any order. */
public final class PairsFormat extends CellFormat {
  @Override
  public String name() {
    return "pairs";
  }

  @Override
  protected Cutter cutter(ReadOptions options) {
    return (line, cells) -> {
      String[] pairs = line.text().split(" ", -1);
      for (int i = 0; i < pairs.length; i++) {
        int equals = pairs[i].indexOf('=');
        if (equals < 0) {
          throw new BadRecordException(i + 1, "Pair " + (i + 1) + " has no equals sign.");
        }
        cells.add(pairs[i].substring(0, equals), pairs[i].substring(equals + 1));
      }
      return true;
    };
  }
}
