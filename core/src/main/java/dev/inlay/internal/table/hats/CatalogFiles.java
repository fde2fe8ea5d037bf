package dev.inlay.internal.table.hats;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.error.DataException;
import dev.inlay.internal.fs.Entry;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.text.PathText;
import dev.inlay.manifest.Partition;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where a HATS catalog keeps its rows.
 *
 * @param folder the catalog's own, which for a collection is that of its primary catalog
 */
public record CatalogFiles(Path folder, Map<String, String> properties, Configuration conf) {
  public static final String PROPERTIES = "hats.properties";
  public static final String OLD_PROPERTIES = "properties";
  public static final String COLLECTION = "collection.properties";
  public static final String PARTITION_INFO = "partition_info.csv";

  /** Inlay's own record of each file, which HATS has no place for. */
  public static final String CHECKSUMS = "_inlay_checksums.csv";

  public static final String DATASET = "dataset";
  public static final String SCHEMA_FILE = "_common_metadata";
  public static final String SUFFIX = ".parquet";
  public static final String SUFFIX_PROPERTY = "hats_npix_suffix";
  public static final String RA_PROPERTY = "hats_col_ra";
  public static final String DEC_PROPERTY = "hats_col_dec";
  public static final String PRIMARY_PROPERTY = "hats_primary_table_url";

  public static final String MARGINS_PROPERTY = "all_margins";
  public static final String INDEXES_PROPERTY = "all_indexes";

  /** Tables that only describe a catalog, and may lie among its rows. */
  static final Pattern SUMMARY = Pattern.compile("(data_thumbnail|per_pixel_statistics)\\.parquet");

  private static final Pattern LEAF =
      Pattern.compile("Norder=(\\d{1,2})/Dir=\\d+/Npix=(\\d{1,18}).*");
  private static final int PIXELS_PER_FOLDER = 10_000;
  private static final int FINEST_ORDER = 29;

  /** A pixel, and the file or the folder of files that holds its rows. */
  public record Leaf(int order, long number, Path path) {}

  /** A pixel's path from {@link #DATASET}, without the suffix. */
  public static String stem(int order, long number) {
    return "Norder="
        + order
        + "/Dir="
        + number / PIXELS_PER_FOLDER * PIXELS_PER_FOLDER
        + "/Npix="
        + number;
  }

  /** The catalog at a qualified path, or the primary catalog of the collection there. */
  public static Optional<CatalogFiles> at(Path folder, Configuration conf) throws IOException {
    Optional<CatalogFiles> single = single(folder, conf);
    if (single.isPresent() || !has(folder, COLLECTION, conf)) {
      return single;
    }
    return Optional.of(
        member(folder, collection(folder, conf).getOrDefault(PRIMARY_PROPERTY, ""), conf));
  }

  /** The margin catalogs of the collection at a qualified path; none if it is no collection. */
  public static List<CatalogFiles> marginsAt(Path folder, Configuration conf) throws IOException {
    return members(folder, words(collection(folder, conf).get(MARGINS_PROPERTY)), conf);
  }

  /** Its index catalogs. */
  public static List<CatalogFiles> indexesAt(Path folder, Configuration conf) throws IOException {
    return members(folder, indexFolders(collection(folder, conf)), conf);
  }

  private static List<CatalogFiles> members(Path folder, List<String> names, Configuration conf)
      throws IOException {
    List<CatalogFiles> members = new ArrayList<>();
    for (String name : names) {
      members.add(member(folder, name, conf));
    }
    return members;
  }

  /** The folders of a collection's catalogs; none if it is no collection. */
  public static List<String> memberNames(Path folder, Configuration conf) throws IOException {
    Map<String, String> stated;
    try {
      stated = collection(folder, conf);
    } catch (DataException damaged) {
      return List.of();
    }
    return Stream.of(
            words(stated.get(PRIMARY_PROPERTY)),
            words(stated.get(MARGINS_PROPERTY)),
            indexFolders(stated))
        .flatMap(List::stream)
        .toList();
  }

  /** The property names a column and then a folder, for each index. */
  private static List<String> indexFolders(Map<String, String> collection) {
    List<String> pairs = words(collection.get(INDEXES_PROPERTY));
    return IntStream.range(0, pairs.size() / 2).mapToObj(pair -> pairs.get(2 * pair + 1)).toList();
  }

  /** The items of a property that is a list. */
  public static List<String> words(@Nullable String property) {
    return property == null
        ? List.of()
        : Stream.of(property.split("[;, \\n]", -1)).filter(word -> !word.isEmpty()).toList();
  }

  /** The properties of the collection at a qualified path; none if it is no collection. */
  public static Map<String, String> collection(Path folder, Configuration conf) throws IOException {
    return has(folder, COLLECTION, conf) ? load(Store.child(folder, COLLECTION), conf) : Map.of();
  }

  private static CatalogFiles member(Path collection, String name, Configuration conf)
      throws IOException {
    boolean inside = !name.isEmpty() && !List.of(name.split("/", -1)).contains("..");
    Optional<CatalogFiles> member =
        inside ? single(Store.child(collection, name), conf) : Optional.empty();
    return member.orElseThrow(
        () ->
            new DataException(
                "%s names \"%s\", which is not a catalog inside its folder. If it is a margin or an index that is gone, take it out of that file."
                    .formatted(PathText.of(Store.child(collection, COLLECTION)), name)));
  }

  private static Optional<CatalogFiles> single(Path folder, Configuration conf) throws IOException {
    boolean current = has(folder, PROPERTIES, conf);
    if (!current
        && !(has(folder, OLD_PROPERTIES, conf)
            && (has(folder, PARTITION_INFO, conf)
                || has(Store.child(folder, DATASET), SCHEMA_FILE, conf)))) {
      return Optional.empty();
    }
    Path file = Store.child(folder, current ? PROPERTIES : OLD_PROPERTIES);
    return Optional.of(new CatalogFiles(folder, load(file, conf), conf));
  }

  /** Whether the catalog has pixels and states its schema. An index catalog has no pixels. */
  public boolean isDescribed() throws IOException {
    return has(dataset(), SCHEMA_FILE, conf)
        && (has(folder, PARTITION_INFO, conf) || !pixelsOnDisk().isEmpty());
  }

  public Path dataset() {
    return Store.child(folder, DATASET);
  }

  /** The Parquet file that has the schema and no rows. */
  public Path schemaFile() {
    return Store.child(dataset(), SCHEMA_FILE);
  }

  /** The listed pixels, in the order of {@code _healpix_29}. */
  public List<Leaf> leaves() throws IOException {
    String suffix = properties.getOrDefault(SUFFIX_PROPERTY, SUFFIX).replaceFirst("/$", "");
    if (suffix.contains("/")) {
      throw new DataException(PathText.of(folder) + " has a path for its " + SUFFIX_PROPERTY + ".");
    }
    List<Leaf> leaves = new ArrayList<>();
    for (long[] pixel :
        has(folder, PARTITION_INFO, conf)
            ? table(PARTITION_INFO, List.of("Norder", "Npix"))
            : pixelsOnDisk()) {
      if (pixel[0] < 0
          || pixel[0] > FINEST_ORDER
          || pixel[1] < 0
          || pixel[1] >= 12L << (2 * pixel[0])) {
        throw new DataException(
            "%s lists the pixel %d of order %d, and there is none such."
                .formatted(PathText.of(Store.child(folder, PARTITION_INFO)), pixel[1], pixel[0]));
      }
      int order = (int) pixel[0];
      leaves.add(new Leaf(order, pixel[1], Store.child(dataset(), stem(order, pixel[1]) + suffix)));
    }
    return leaves.stream()
        .distinct()
        .sorted(
            Comparator.comparingLong(leaf -> leaf.number() << (2 * (FINEST_ORDER - leaf.order()))))
        .toList();
  }

  private List<long[]> pixelsOnDisk() throws IOException {
    int prefix = dataset().toUri().getPath().length() + 1;
    return files(Store.of(folder, conf), dataset()).stream()
        .map(file -> LEAF.matcher(file.path().toUri().getPath().substring(prefix)))
        .filter(Matcher::matches)
        .map(leaf -> new long[] {Long.parseLong(leaf.group(1)), Long.parseLong(leaf.group(2))})
        .toList();
  }

  /** Each pixel's rows, size and checksum by its {@link #stem}, if Inlay wrote the catalog. */
  public Map<String, Partition> recorded() throws IOException {
    Map<String, Partition> pixels = new HashMap<>();
    if (has(folder, CHECKSUMS, conf)) {
      for (long[] line : table(CHECKSUMS, List.of("Norder", "Npix", "rows", "bytes", "crc32c"))) {
        String stem = stem((int) line[0], line[1]);
        pixels.put(stem, new Partition(stem, line[2], null, null, true, line[3], line[4]));
      }
    }
    return pixels;
  }

  /** The files of one of the {@link #leaves}. */
  public static List<Entry> files(Store store, Path leaf) throws IOException {
    Entry entry = require(store, leaf);
    if (!entry.isFolder()) {
      return List.of(entry);
    }
    List<Entry> files = new ArrayList<>();
    for (Entry inside : store.entries(leaf, name -> !Entry.isHidden(name))) {
      files.addAll(inside.isFolder() ? files(store, inside.path()) : List.of(inside));
    }
    return files;
  }

  /** Columns of whole numbers from one of the catalog's CSV files. */
  public List<long[]> table(String name, List<String> columns) throws IOException {
    Path file = require(Store.of(folder, conf), Store.child(folder, name)).path();
    List<String> lines = read(file, conf).lines().filter(line -> !line.isBlank()).toList();
    try {
      List<String> header = List.of(lines.get(0).split(",", -1));
      return lines.stream()
          .skip(1)
          .map(line -> line.split(",", -1))
          .map(
              cells ->
                  columns.stream()
                      .mapToLong(c -> Long.parseLong(cells[header.indexOf(c)]))
                      .toArray())
          .toList();
    } catch (IndexOutOfBoundsException | NumberFormatException e) {
      throw new DataException(
          PathText.of(file) + " is damaged: it needs whole numbers under " + columns + ".", e);
    }
  }

  private static Entry require(Store store, Path path) throws IOException {
    Entry entry = store.find(path);
    if (entry == null) {
      throw new DataException(PathText.of(path) + " belongs to the catalog, but is missing.");
    }
    return entry;
  }

  private static boolean has(Path folder, String name, Configuration conf) throws IOException {
    return Store.of(folder, conf).find(Store.child(folder, name)) != null;
  }

  private static Map<String, String> load(Path file, Configuration conf) throws IOException {
    Properties loaded = new Properties();
    try {
      loaded.load(new StringReader(read(file, conf)));
    } catch (IllegalArgumentException e) {
      throw new DataException(PathText.of(file) + " is damaged: " + e.getMessage(), e);
    }
    Map<String, String> properties = new TreeMap<>();
    loaded.forEach((key, value) -> properties.put((String) key, (String) value));
    return Collections.unmodifiableMap(properties);
  }

  private static String read(Path file, Configuration conf) throws IOException {
    try (InputStream in = Store.of(file, conf).fileSystem().open(file)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
