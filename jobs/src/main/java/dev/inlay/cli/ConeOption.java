package dev.inlay.cli;

import dev.inlay.error.UsageException;
import dev.inlay.input.Input;
import dev.inlay.sky.Catalog;
import dev.inlay.sky.Cone;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;

/** {@code --cone}. */
final class ConeOption {
  private ConeOption() {}

  /** Takes {@code RA,DEC,ARCSEC}, and an input that is one catalog. */
  static Input narrow(Input input, String text, Configuration conf) throws IOException {
    Cone cone = parse(text);
    if (input.paths().size() > 1) {
      throw new UsageException("--cone takes one catalog.");
    }
    return Catalog.open(conf, input.paths().get(0)).within(cone, input);
  }

  private static Cone parse(String text) {
    String advice = "--cone takes RA,DEC,ARCSEC, such as 310.5,-45,60, not \"" + text + "\".";
    try {
      double[] numbers =
          Arrays.stream(text.split(",", -1)).mapToDouble(Double::parseDouble).toArray();
      if (numbers.length != 3) {
        throw new UsageException(advice);
      }
      return new Cone(numbers[0], numbers[1], numbers[2]);
    } catch (NumberFormatException e) {
      throw new UsageException(advice);
    }
  }
}
