package dev.inlay.internal.table.hats;

import dev.inlay.internal.fs.Entry;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.table.Commit;
import dev.inlay.internal.table.FolderCommit;
import dev.inlay.internal.table.Limits;
import dev.inlay.internal.table.TableFolder;
import dev.inlay.internal.table.TableLayout;
import dev.inlay.internal.table.TableSnapshot;
import dev.inlay.internal.text.PathText;
import dev.inlay.manifest.Partition;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A HATS catalog, or a collection, which stands for its primary catalog. */
public final class HatsLayout implements TableLayout {
  /** What Inlay or hats-import writes for one catalog. */
  private static final Pattern OWN =
      Pattern.compile(
          String.join(
              "|",
              "(hats\\.|collection\\.)?properties",
              "(partition_info|_inlay_checksums)\\.csv",
              "(skymap(\\.\\d+)?|point_map)\\.fits",
              "density\\.png",
              "(dataset/)?(data_thumbnail|per_pixel_statistics)\\.parquet",
              "dataset/(_metadata|_common_metadata)?",
              "dataset/index/(part\\.\\d+\\.parquet)?",
              "dataset/Norder=\\d+/(Dir=\\d+/(Npix=\\d+(\\.parquet|/([^/]+\\.parquet)?))?)?"));

  /** Null unless commits extend a catalog; then the folder that its own files move to, or empty. */
  private final @Nullable String newHome;

  public HatsLayout() {
    this(null);
  }

  private HatsLayout(@Nullable String newHome) {
    this.newHome = newHome;
  }

  /**
   * For content that joins a catalog's files, and replaces only those with its properties.
   *
   * @param newHome the folder of the content into which a plain catalog moves to become a
   *     collection's; or empty
   */
  public static HatsLayout extending(String newHome) {
    return new HatsLayout(newHome);
  }

  @Override
  public void commit(Commit commit) throws IOException {
    FolderCommit.Extension extension =
        newHome == null ? null : new FolderCommit.Extension(new ArrayList<>(), new TreeMap<>());
    if (extension != null && !"".equals(newHome)) {
      for (String name : commit.workspace().target().folder().names()) {
        if (isSeal(name)) {
          extension.dropped().add(name);
        } else if (name.equals(CatalogFiles.DATASET)
            || (OWN.matcher(name).matches() && !name.endsWith(".png"))) {
          extension.moved().put(name, newHome + "/" + name);
        }
      }
    }
    new FolderCommit(commit, extension).publishFolder();
  }

  @Override
  public String name() {
    return "catalog";
  }

  @Override
  public boolean recognises(TableFolder folder) throws IOException {
    Set<String> names = folder.names();
    return names.contains(CatalogFiles.PROPERTIES)
        || names.contains(CatalogFiles.COLLECTION)
        || (names.containsAll(List.of(CatalogFiles.OLD_PROPERTIES, CatalogFiles.DATASET))
            && (names.contains(CatalogFiles.PARTITION_INFO)
                || new TableFolder(folder.store(), folder.child(CatalogFiles.DATASET))
                    .has(CatalogFiles.SCHEMA_FILE)));
  }

  /** Beside its rows, a catalog has tables that only describe it. They are left out. */
  @Override
  public Optional<TableSnapshot> list(TableFolder folder) throws IOException {
    CatalogFiles catalog =
        CatalogFiles.at(folder.path(), folder.store().conf())
            .orElseThrow(
                () ->
                    new FileNotFoundException(PathText.of(folder.path()) + " is being replaced."));
    Path dataset = catalog.dataset();
    boolean described = catalog.isDescribed();
    int prefix = dataset.toUri().getPath().length() + 1;
    Stream<String> names =
        described
            ? catalog.leaves().stream().map(leaf -> leaf.path().toUri().getPath().substring(prefix))
            : new TableFolder(folder.store(), dataset)
                .visibleEntries().stream()
                    .map(Entry::name)
                    .filter(name -> !CatalogFiles.SUMMARY.matcher(name).matches());
    // Sizes are left out, so that the files are looked up: another catalog has the same names.
    Map<String, Long> rows = new HashMap<>();
    catalog.recorded().forEach((stem, facts) -> rows.put(stem + CatalogFiles.SUFFIX, facts.rows()));
    return Optional.of(
        new TableSnapshot(
            this,
            dataset,
            "parquet",
            null,
            described ? catalog.schemaFile() : null,
            List.of(),
            names
                .map(name -> new Partition(name, rows.get(name), null, null, false, null, null))
                .toList(),
            version(folder),
            Set.of(),
            Limits.NONE,
            List.of()));
  }

  @Override
  public boolean isSeal(String name) {
    return Set.of(CatalogFiles.PROPERTIES, CatalogFiles.OLD_PROPERTIES, CatalogFiles.COLLECTION)
        .contains(name);
  }

  @Override
  public Predicate<String> ownFiles(TableFolder folder) throws IOException {
    List<String> members = CatalogFiles.memberNames(folder.path(), folder.store().conf());
    return path ->
        OWN.matcher(path).matches()
            || members.stream()
                .anyMatch(
                    member ->
                        path.equals(member + "/")
                            || (path.startsWith(member + "/")
                                && OWN.matcher(path.substring(member.length() + 1)).matches()));
  }

  /** A pixel may be a folder of files. */
  @Override
  public List<Entry> lookUp(Store store, Path listed) throws IOException {
    return CatalogFiles.files(store, listed);
  }

  /** Whoever writes a catalog writes its properties anew. */
  @Override
  public String version(TableFolder folder) throws IOException {
    return folder.visibleEntries().stream()
        .filter(entry -> entry.name().endsWith(CatalogFiles.OLD_PROPERTIES))
        .map(entry -> entry.length() + "@" + entry.modified())
        .collect(Collectors.joining(","));
  }
}
