package dev.inlay.input.internal.options;

import dev.inlay.input.spi.Format;
import dev.inlay.input.spi.Option;
import dev.inlay.input.spi.ReadOptions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Holds an input's options to what its formats declare. */
public final class OptionCheck {
  private OptionCheck() {}

  /** Refuses a malformed value, and returns a warning for each option that nothing will read. */
  public static List<String> warnings(ReadOptions options, List<Format> inHand) {
    List<Option<?>> read = new ArrayList<>(DeclaredOptions.OF_EVERY_FORMAT);
    inHand.forEach(format -> read.addAll(format.options()));
    Set<String> unread = new TreeSet<>(options.stored().keySet());
    for (Option<?> option : read) {
      options.find(option).ifPresent(wellFormed -> unread.remove(option.name()));
    }
    if (unread.isEmpty() || inHand.stream().anyMatch(format -> format.options().isEmpty())) {
      return List.of();
    }
    ClassLoader loader = options.configuration().getClassLoader();
    List<Option<?>> known =
        Stream.concat(read.stream(), new DeclaredOptions(loader, Optional.empty()).all().stream())
            .toList();
    String formats = inHand.stream().map(Format::name).collect(Collectors.joining(" or "));
    List<String> warnings = new ArrayList<>();
    for (String name : unread) {
      Optional<Option<?>> other = known.stream().filter(it -> it.name().equals(name)).findFirst();
      if (other.isEmpty()) {
        warnings.add(unknown(name, known));
      } else if (!inHand.isEmpty()) {
        warnings.add("%s has no effect on %s input.".formatted(other.get(), formats));
      }
    }
    return warnings;
  }

  private static String unknown(String name, List<Option<?>> known) {
    return "There is no input option \"%s\", so it has no effect.".formatted(name)
        + suggestion(name, known.stream().map(Option::name));
  }

  /** A sentence to append that offers the nearest of these names, or nothing if none is near. */
  public static String suggestion(String name, Stream<String> known) {
    String typed = name.toLowerCase(Locale.ROOT);
    return known
        .min(Comparator.comparingInt(other -> edits(typed, other)))
        .filter(nearest -> edits(typed, nearest) <= Math.max(2, typed.length() / 3))
        .map(nearest -> " Did you mean \"" + nearest + "\"?")
        .orElse("");
  }

  /** The fewest letters to add, drop or change that make one word of the other. */
  private static int edits(String from, String to) {
    int[] row = IntStream.rangeClosed(0, to.length()).toArray();
    for (int i = 0; i < from.length(); i++) {
      int[] above = row.clone();
      row[0] = i + 1;
      for (int j = 0; j < to.length(); j++) {
        int changing = above[j] + (from.charAt(i) == to.charAt(j) ? 0 : 1);
        row[j + 1] = Math.min(changing, Math.min(row[j], above[j + 1]) + 1);
      }
    }
    return row[to.length()];
  }
}
