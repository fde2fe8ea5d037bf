package dev.inlay.asset.internal.yaml;

import dev.inlay.input.Input;
import dev.inlay.input.internal.options.DeclaredOptions;
import dev.inlay.input.internal.options.Derivation;
import dev.inlay.input.spi.Option;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.tuple.Schema;
import java.util.Map;
import java.util.function.Function;
import org.apache.hadoop.fs.Path;

/** Reads a source asset: paths, and the options that Inlay and the formats declare. */
public final class Sources {
  private Sources() {}

  public static Input read(Item asset, String key, Path folder, ClassLoader loader) {
    Input input =
        Input.of(
            asset.get(key).list().stream().map(each -> each.path(folder)).toArray(Path[]::new));
    Item options = asset.find("options").orElse(null);
    if (options == null) {
      return input;
    }
    DeclaredOptions declared =
        new DeclaredOptions(loader, options.find(SharedOptions.FORMAT.name()).map(Item::text));
    Map<String, Option<?>> words = declared.byWord();
    if (declared.isComplete()) {
      options.allow(words.keySet().toArray(String[]::new));
    }
    for (Map.Entry<String, Item> entry : options.entries().entrySet()) {
      Option<?> option = words.get(entry.getKey());
      Item value = entry.getValue();
      input =
          option == null
              ? input.with(entry.getKey(), value.text())
              : with(input, option, value, folder);
    }
    return input;
  }

  private static Input with(Input input, Option<?> option, Item value, Path folder) {
    if (option.equals(SharedOptions.DERIVE) && value.isMap()) {
      return input.withList(
          option.name(),
          value.entries().entrySet().stream()
              .map(each -> Derivation.text(each.getKey(), each.getValue().text()))
              .toList());
    }
    Function<Item, String> text =
        item -> {
          if (option.type() == Schema.class) {
            return item.columns().toString();
          }
          return option.type() == Path.class ? item.path(folder).toString() : item.text();
        };
    return option.isList()
        ? input.withList(option.name(), value.list().stream().map(text).toList())
        : input.with(option.name(), text.apply(value));
  }
}
