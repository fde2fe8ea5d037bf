package dev.inlay.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.inlay.cli.AlignedColumns.Heading;
import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.internal.conf.ByteSizes;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.table.hats.CatalogFiles;
import dev.inlay.sky.Pixel;
import dev.inlay.sky.internal.layout.CatalogWriter;
import dev.inlay.sky.internal.layout.PixelFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * What {@code info} shows of a HATS catalog.
 *
 * @param properties with the widths of a collection's margins added
 * @param sizes the size of each of the {@code files}
 */
record CatalogInfo(Map<String, String> properties, List<PixelFile> files, List<Long> sizes) {
  private static final int BAR_CELLS = 12;

  /** Null unless the plan is of a catalog. */
  static @Nullable CatalogInfo of(Path path, ScanPlan plan) throws IOException {
    Configuration conf = plan.options().configuration();
    Path folder = Store.qualify(path, conf);
    CatalogFiles catalog = CatalogFiles.at(folder, conf).orElse(null);
    if (catalog == null || !catalog.isDescribed()) {
      return null;
    }
    Map<String, String> properties = new LinkedHashMap<>(catalog.properties());
    for (CatalogFiles margin : CatalogFiles.marginsAt(folder, conf)) {
      String width = margin.properties().get(CatalogWriter.MARGIN) + " arcsec";
      properties.merge("margins", width, (first, second) -> first + ", " + second);
    }
    // A cone leaves pixels out of the plan.
    Map<Path, Long> planned = new HashMap<>();
    plan.files().forEach(file -> planned.put(file.path(), file.length()));
    List<PixelFile> files = new ArrayList<>();
    List<Long> sizes = new ArrayList<>();
    for (PixelFile file : PixelFile.listedIn(catalog)) {
      Long size = planned.get(Store.child(catalog.folder(), file.facts().file()));
      if (size != null) {
        files.add(file);
        sizes.add(size);
      }
    }
    return new CatalogInfo(properties, files, sizes);
  }

  @Nullable Long rows() {
    String rows = properties.getOrDefault(CatalogWriter.ROWS, "");
    return rows.matches("[0-9]{1,18}") ? Long.valueOf(rows) : null;
  }

  void printPixels(Console console) throws IOException {
    List<Heading> headings = new ArrayList<>();
    List.of("order", "pixel", "rows", "size")
        .forEach(title -> headings.add(new Heading(title, true)));
    headings.add(new Heading("", false));
    AlignedColumns table = new AlignedColumns(console, headings);
    double largest = sizes.stream().reduce(1L, Math::max);
    for (int i = 0; i < files.size(); i++) {
      Pixel pixel = files.get(i).pixel();
      Long rows = files.get(i).facts().rows();
      table.add(
          List.of(
              String.valueOf(pixel.order()),
              String.valueOf(pixel.number()),
              rows == null ? "?" : Display.number(rows),
              ByteSizes.format(sizes.get(i)),
              Display.bar(sizes.get(i) / largest, BAR_CELLS)));
    }
    table.flush();
  }

  void writePixels(JsonGenerator json) throws IOException {
    json.writeArrayFieldStart("partitions");
    for (int i = 0; i < files.size(); i++) {
      PixelFile file = files.get(i);
      json.writeStartObject();
      json.writeStringField("file", file.facts().file());
      json.writeNumberField("order", file.pixel().order());
      json.writeNumberField("pixel", file.pixel().number());
      json.writeObjectField("rows", file.facts().rows());
      json.writeNumberField("bytes", sizes.get(i));
      json.writeEndObject();
    }
    json.writeEndArray();
  }
}
