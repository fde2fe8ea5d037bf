package dev.inlay.internal.table;

import java.util.List;
import java.util.ServiceLoader;

/** Loads the layouts once, as every input folder is shown to each. */
final class Layouts {
  static final List<TableLayout> ALL =
      ServiceLoader.load(TableLayout.class, TableLayout.class.getClassLoader()).stream()
          .map(ServiceLoader.Provider::get)
          .toList();

  private Layouts() {}
}
