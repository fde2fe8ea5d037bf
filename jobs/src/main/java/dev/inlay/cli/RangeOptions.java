package dev.inlay.cli;

import dev.inlay.index.Inclusive;
import dev.inlay.index.Key;
import dev.inlay.index.KeyRange;
import dev.inlay.input.internal.options.KeyText;
import dev.inlay.tuple.Schema;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.OptionSpec;

/** A range of a dataset's index. */
final class RangeOptions extends OptionGroup {
  private final OptionSpec from =
      text("--from", "KEY", "The lower bound, as one CSV record: 7,b. It may be a prefix.");
  private final OptionSpec to = text("--to", "KEY", "The upper bound.");
  private final OptionSpec inclusive =
      typed("--inclusive", Inclusive.class, "BOUNDS", "none, lower (default), upper or both.");

  RangeOptions() {
    super("Range options, for a dataset with an index");
  }

  boolean isBounded() {
    return isGiven(from) || isGiven(to);
  }

  KeyRange range(Schema index) {
    return new KeyRange(
        bound(from, index),
        bound(to, index),
        given(inclusive, Inclusive.class).orElse(Inclusive.LOWER));
  }

  private static @Nullable Key bound(OptionSpec option, Schema index) {
    return given(option, String.class).map(text -> KeyText.parse(text, index)).orElse(null);
  }
}
