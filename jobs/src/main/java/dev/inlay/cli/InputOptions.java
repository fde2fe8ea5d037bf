package dev.inlay.cli;

import dev.inlay.input.Input;
import dev.inlay.input.internal.options.DeclaredOptions;
import dev.inlay.input.spi.Option;
import dev.inlay.input.spi.SharedOptions;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine.Model.OptionSpec;

/** How to read the input: a flag for each option that Inlay or a format declares. */
final class InputOptions extends OptionGroup {
  private final Map<Option<?>, OptionSpec> flags = new LinkedHashMap<>();

  private final OptionSpec cone =
      text(
          "--cone",
          "RA,DEC,ARCSEC",
          "Of a HATS catalog, only the rows within this circle on the sky.");

  InputOptions() {
    super("Input options");
  }

  void declare(String flag, Option<?> option, DeclaredOptions declared) {
    String otherwise = option.defaultText().orElse("");
    boolean isSwitch = option.type() == Boolean.class && otherwise.equals("false");

    String sentences =
        option.description()
            + (option.equals(SharedOptions.FORMAT)
                ? " The formats are " + String.join(", ", declared.formatNames()) + "."
                : "")
            + (isSwitch || otherwise.isEmpty() ? "" : " Default: " + otherwise + ".");
    // picocli takes a description for a format string with variables.
    String help = sentences.replace("%", "%%").replace("${", "$${");
    if (option.isList() || option.equals(SharedOptions.TYPES)) {
      flags.put(option, repeated(flag, option.label(), help));
    } else {
      flags.put(option, isSwitch ? flag(flag, help) : text(flag, option.label(), help));
    }
  }

  /** The input within the cone, if one was given. */
  Input withinCone(Input input, Configuration conf) throws IOException {
    Optional<String> circle = given(cone, String.class);
    return circle.isEmpty() ? input : ConeOption.narrow(input, circle.get(), conf);
  }

  boolean hasCone() {
    return isGiven(cone);
  }

  /** These paths, with the options that were given. */
  Input input(List<Path> paths) {
    return input(paths, List.of());
  }

  /** The same without the options of these names. */
  Input input(List<Path> paths, List<String> except) {
    Input input = Input.of(paths.toArray(Path[]::new));
    for (Map.Entry<Option<?>, OptionSpec> flag : flags.entrySet()) {
      List<String> typed = allGiven(flag.getValue());
      if (!typed.isEmpty() && !except.contains(flag.getKey().name())) {
        input = with(input, flag.getKey(), typed);
      }
    }
    return input;
  }

  private static Input with(Input input, Option<?> option, List<String> typed) {
    if (option.equals(SharedOptions.TYPES)) {
      return input.with(option.name(), Arguments.types(typed).toString());
    }
    if (option.equals(SharedOptions.COLUMNS) || option.equals(SharedOptions.FIELDS)) {
      return input.withList(option.name(), Arguments.names(typed));
    }
    return option.isList()
        ? input.withList(option.name(), typed)
        : input.with(option.name(), typed.get(0));
  }
}
