package dev.inlay.asset;

import dev.inlay.asset.internal.yaml.Item;
import dev.inlay.asset.internal.yaml.Sources;
import dev.inlay.asset.internal.yaml.Steps;
import dev.inlay.internal.conf.ByteSizes;
import dev.inlay.job.Keep;
import dev.inlay.job.OnChange;
import dev.inlay.job.WriteOptions;
import dev.inlay.job.internal.resume.Fingerprint;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Turns a YAML file into assets. */
final class PipelineFile {
  private final Configuration conf;
  private final Path folder;

  private PipelineFile(Configuration conf, Path folder) {
    this.conf = conf;
    this.folder = folder;
  }

  static Pipeline read(Configuration conf, Path file) throws IOException {
    Item document = Item.read(conf, file).allow("root", "assets");
    Path folder = file.getFileSystem(conf).makeQualified(file).getParent();
    PipelineFile reader = new PipelineFile(conf, folder);
    List<Asset> assets = new ArrayList<>();
    document
        .get("assets")
        .entries()
        .forEach((name, item) -> assets.add(item.blame(() -> reader.asset(name, item))));
    return Pipeline.of(
        document.find("root").map(root -> root.path(folder)).orElse(new Path(folder, "out")),
        assets);
  }

  private Asset asset(String name, Item item) {
    Map<String, String> places = new HashMap<>(Map.of("", item.place()));
    if (item.find("source").isPresent()) {
      return Asset.source(
              name,
              Sources.read(
                  item.allow("source", "options"), "source", folder, conf.getClassLoader()))
          .withPlaces(places);
    }
    Asset asset =
        item.find("load").isPresent()
            ? loaded(name, item)
            : item.find("class").isPresent()
                ? ofClass(name, item, places)
                : ofSteps(name, item, places);
    for (Map.Entry<String, Item> setting : item.entries().entrySet()) {
      Item value = setting.getValue();
      places.put(setting.getKey(), value.place());
      asset =
          switch (setting.getKey()) {
            case "columns" -> asset.withColumns(value.columns());
            case "index" -> asset.withIndex(value.texts().toArray(String[]::new));
            case "storage" -> asset.withStorage(storage(value));
            case "version" -> asset.withVersion(value.text());
            case "rehearse" -> value.flag() ? asset : asset.withoutRehearsal();
            default -> asset;
          };
    }
    item.find("columns")
        .filter(Item::isMap)
        .ifPresent(
            columns ->
                columns
                    .entries()
                    .forEach((column, type) -> places.put("column " + column, type.place())));
    return asset.withPlaces(places);
  }

  private Asset loaded(String name, Item item) {
    item.allow(
        "load",
        "options",
        "index",
        "keep",
        "evolve",
        "on-change",
        "rows-per-partition",
        "bytes-per-partition",
        "partition-by",
        "portable",
        "compact");
    WriteOptions options = WriteOptions.defaults();
    for (Map.Entry<String, Item> setting : item.entries().entrySet()) {
      Item value = setting.getValue();
      options =
          switch (setting.getKey()) {
            case "keep" -> options.withKeep(value.choice(Keep.class));
            case "partition-by" -> options.withPartitionBy(value.texts());
            case "portable" -> options.withPortable(value.flag());
            case "evolve" -> options.withEvolve(value.flag());
            case "on-change" -> options.withOnChange(value.choice(OnChange.class));
            case "rows-per-partition" -> options.withRowsPerPartition(value.number());
            case "bytes-per-partition" -> options.withBytesPerPartition(value.as(ByteSizes::parse));
            default -> options;
          };
    }
    Asset asset =
        Asset.loaded(name, Sources.read(item, "load", folder, conf.getClassLoader()), options);
    return item.find("compact").filter(Item::flag).isPresent() ? asset.withCompaction() : asset;
  }

  private static Asset ofSteps(String name, Item item, Map<String, String> places) {
    item.allow("source", "load", "class", "input", "steps", "columns", "index", "storage");
    List<Item> listed = item.find("steps").map(Item::list).orElse(List.of());
    List<Item> input = item.get("input").list();
    if (input.size() != 1) {
      throw item.get("input").error("Steps start from one input. Name others in a join or concat.");
    }
    Steps steps = new Steps(input.get(0), listed);
    Fingerprint fingerprint = new Fingerprint();
    listed.forEach(step -> step.addTo(fingerprint));
    return Asset.fromDatasets(name, names(steps.inputs(), places), steps)
        .withVersion(fingerprint.toHex());
  }

  private Asset ofClass(String name, Item item, Map<String, String> places) {
    item.allow("class", "input", "version", "rehearse", "columns", "index", "storage");
    List<String> inputs = names(item.find("input").map(Item::list).orElse(List.of()), places);
    Item named = item.get("class");
    Class<?> type = load(named, "");
    return TableFunction.class.isAssignableFrom(type)
        ? Asset.fromTables(name, inputs, create(named, type, TableFunction.class))
        : Asset.fromDatasets(name, inputs, create(named, type, DatasetFunction.class));
  }

  private static List<String> names(List<Item> inputs, Map<String, String> places) {
    inputs.forEach(input -> places.putIfAbsent("input " + input.text(), input.place()));
    return inputs.stream().map(Item::text).toList();
  }

  private AssetStorage storage(Item named) {
    return switch (named.text()) {
      case "parquet" -> AssetStorage.parquet();
      case "iceberg" -> AssetStorage.iceberg();
      case "csv" -> AssetStorage.csv();
      default ->
          create(
              named,
              load(named, "A storage is parquet, csv, iceberg or a class. "),
              AssetStorage.class);
    };
  }

  /** None of the class's code runs before it is known to be of the right kind. */
  private Class<?> load(Item named, String hint) {
    try {
      return Class.forName(named.text(), false, conf.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw named.error(
          "%sThere is no class \"%s\". Add its jar with -libjars.".formatted(hint, named.text()));
    }
  }

  private static <T> T create(Item named, Class<?> type, Class<T> kind) {
    if (!kind.isAssignableFrom(type)) {
      throw named.error(
          "%s does not implement %s."
              .formatted(
                  type.getName(),
                  kind == DatasetFunction.class
                      ? "TableFunction or DatasetFunction"
                      : kind.getSimpleName()));
    }
    try {
      return type.asSubclass(kind).getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw named.error(
          "%s cannot be made by a public constructor without arguments: %s"
              .formatted(type.getName(), Objects.requireNonNullElse(e.getCause(), e)));
    }
  }
}
