package dev.inlay.input;

import dev.inlay.error.UsageException;
import dev.inlay.input.spi.Format;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.stream.Collectors;

/** Finds formats: Inlay's own, and any other that is registered with {@link ServiceLoader}. */
public final class Formats {
  private Formats() {}

  /** The format with this name or class name, from the thread's context class loader. */
  public static Format named(String name) {
    return named(name, Thread.currentThread().getContextClassLoader());
  }

  /**
   * The format with this name or class name.
   *
   * @throws UsageException if there is none; the message lists the names
   */
  public static Format named(String name, ClassLoader loader) {
    List<Format> all = all(loader);
    for (Format format : all) {
      if (format.name().equalsIgnoreCase(name.strip())) {
        return format;
      }
    }
    try {
      return Class.forName(name.strip(), false, loader)
          .asSubclass(Format.class)
          .getConstructor()
          .newInstance();
    } catch (ClassNotFoundException e) {
      throw new UsageException(
          "There is no format \"%s\". InputBuilder.format() takes %s, or a class that -libjars supplies."
              .formatted(name, all.stream().map(Format::name).collect(Collectors.joining(", "))),
          e);
    } catch (ClassCastException | ReflectiveOperationException e) {
      throw new UsageException(
          "%s has to be a public %s with a public constructor that takes no arguments: %s"
              .formatted(name, Format.class.getName(), e.getCause() == null ? e : e.getCause()),
          e);
    }
  }

  /** Every registered format. */
  public static List<Format> all(ClassLoader loader) {
    List<Format> all = new ArrayList<>();
    ServiceLoader.load(Format.class, loader).forEach(all::add);
    return List.copyOf(all);
  }
}
