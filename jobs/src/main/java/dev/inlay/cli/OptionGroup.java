package dev.inlay.cli;

import dev.inlay.internal.conf.ConfValues;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Model.ArgGroupSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Options that commands share, under a heading of their own in the help. They are declared in code,
 * so that a table of them can be passed on without a field for each.
 */
abstract class OptionGroup {
  private final String heading;
  private final List<OptionSpec> options = new ArrayList<>();

  OptionGroup(String heading) {
    this.heading = heading;
  }

  final OptionSpec flag(String name, String description) {
    return add(OptionSpec.builder(name).type(Boolean.class).arity("0").description(description));
  }

  final OptionSpec text(String name, String label, String description) {
    return typed(name, String.class, label, description);
  }

  final OptionSpec typed(String name, Class<?> type, String label, String description) {
    return add(OptionSpec.builder(name).type(type).paramLabel(label).description(description));
  }

  final OptionSpec repeated(String name, String label, String description) {
    return add(
        OptionSpec.builder(name)
            .type(List.class)
            .auxiliaryTypes(String.class)
            .paramLabel(label)
            .description(description));
  }

  final OptionSpec add(OptionSpec.Builder builder) {
    OptionSpec option = builder.order(options.size()).build();
    options.add(option);
    return option;
  }

  /** Keeps these flags from the user, so that they count as not given. */
  final void withdraw(String... names) {
    options.removeIf(option -> List.of(names).contains(option.longestName()));
  }

  /** The value that the user gave, if any. */
  static <T> Optional<T> given(OptionSpec option, Class<T> type) {
    return Optional.ofNullable(type.cast(option.getValue()));
  }

  static <E extends Enum<E>> Optional<E> choice(OptionSpec option, Class<E> type) {
    return given(option, String.class)
        .map(
            text ->
                ConfValues.parse(
                    option.longestName(), text, word -> ConfValues.choice(word, type)));
  }

  static boolean isGiven(OptionSpec option) {
    return option.getValue() != null && !Boolean.FALSE.equals(option.getValue());
  }

  /** Every value that the user gave, in order. */
  static List<String> allGiven(OptionSpec option) {
    Object value = option.getValue();
    if (value instanceof List<?> values) {
      return values.stream().map(String::valueOf).toList();
    }
    return value == null ? List.of() : List.of(value.toString());
  }

  final void addTo(CommandSpec command, int place) {
    ArgGroupSpec.Builder group =
        ArgGroupSpec.builder().heading("%n" + heading + ":%n").validate(false).order(place);
    options.forEach(group::addArg);
    command.addArgGroup(group.build());
  }
}
