package dev.inlay.cli;

import dev.inlay.error.UsageException;
import dev.inlay.internal.value.ValueParsers;
import dev.inlay.sky.Extras;
import dev.inlay.tuple.Type;
import picocli.CommandLine.Model.OptionSpec;

/** What a catalog is published with. */
final class ExtrasOptions extends OptionGroup {
  private final OptionSpec margins =
      repeated(
          "--margin",
          "ARCSEC",
          "A margin for cross-matches up to this radius; or several, as in 5,60.");
  private final OptionSpec indexes =
      repeated("--id-index", "COLUMN", "An index that finds a value's pixels. Repeatable.");
  private final OptionSpec defaultColumns =
      repeated("--default-columns", "A,B", "The columns that LSDB loads by default.");
  private final OptionSpec properties =
      repeated("--property", "KEY=VALUE", "A property such as obs_title. Repeatable.");

  ExtrasOptions() {
    super("Publishing options");
  }

  Extras extras() {
    Extras extras = Extras.none();
    for (String width : Arguments.names(allGiven(margins))) {
      if (!(ValueParsers.parse(width, Type.DOUBLE) instanceof Double arcseconds)) {
        throw new UsageException(
            "--margin takes arcseconds, such as 5 or 5,60, not \"" + width + "\".");
      }
      extras = extras.withMargin(arcseconds);
    }
    for (String column : Arguments.names(allGiven(indexes))) {
      extras = extras.withIdIndex(column);
    }
    for (String property : allGiven(properties)) {
      String[] sides = property.split("=", 2);
      if (sides.length < 2) {
        throw new UsageException("--property takes KEY=VALUE, not \"" + property + "\".");
      }
      extras = extras.withProperty(sides[0].strip(), sides[1]);
    }
    return isGiven(defaultColumns)
        ? extras.withDefaultColumns(Arguments.names(allGiven(defaultColumns)))
        : extras;
  }
}
