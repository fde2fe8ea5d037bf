package dev.inlay.sky;

import dev.inlay.error.CommitConflictException;
import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.input.Input;
import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.internal.fs.Entry;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.table.Content;
import dev.inlay.internal.table.Target;
import dev.inlay.internal.table.hats.CatalogFiles;
import dev.inlay.internal.table.hats.HatsLayout;
import dev.inlay.internal.text.PathText;
import dev.inlay.internal.value.ValueParsers;
import dev.inlay.job.JobListener;
import dev.inlay.job.JobResult;
import dev.inlay.job.WriteOptions;
import dev.inlay.job.internal.run.Stage;
import dev.inlay.job.internal.run.TableWrite;
import dev.inlay.output.WriteMode;
import dev.inlay.sky.internal.geometry.Healpix;
import dev.inlay.sky.internal.geometry.Tiling;
import dev.inlay.sky.internal.index.IndexInput;
import dev.inlay.sky.internal.layout.CatalogProperties;
import dev.inlay.sky.internal.layout.CatalogWriter;
import dev.inlay.sky.internal.rows.PixelRows;
import dev.inlay.sky.internal.rows.Positions;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Type;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Adds margins, indexes and properties to a HATS catalog or collection, whoever wrote it. It
 * rewrites no pixel, and what it adds appears whole or not at all. {@link Extras} has an example.
 */
public final class ExtendJob {
  private final Path catalog;
  private final Extras extras;

  private ExtendJob(Path catalog, Extras extras) {
    this.catalog = catalog;
    this.extras = extras;
  }

  /** Describes a job. Nothing is read before {@link #run}. */
  public static ExtendJob of(Path catalog, Extras extras) {
    if (!extras.needsCollection() && extras.properties().isEmpty()) {
      throw new UsageException(
          "There is nothing to add. Give SkyOptions.withMargin(), Extras.withIdIndex(), Extras.withDefaultColumns() or Extras.withProperty().");
    }
    return new ExtendJob(catalog, extras);
  }

  /** Runs the job in silence. */
  public JobResult run(Configuration conf) throws IOException {
    return run(conf, JobListener.SILENT);
  }

  /**
   * Runs the job where the configuration says. A margin or index that is there already is left as
   * it is.
   */
  public JobResult run(Configuration settings, JobListener listener) throws IOException {
    Configuration conf = SharedOptions.withoutInputOptions(settings);
    if (Store.of(catalog, conf).find(Store.child(Store.qualify(catalog, conf), Target.INCOMPLETE))
        == null) {
      Catalog.open(conf, catalog);
    }
    return TableWrite.runUntilClear(
        conf,
        catalog,
        null,
        WriteOptions.defaults().withMode(WriteMode.OVERWRITE),
        listener,
        this::stageUnlessChanged);
  }

  /** Another writer may move the pixels while they are read, which is no fault of theirs. */
  private TableWrite.Staged stageUnlessChanged(TableWrite write) throws IOException {
    Target target = write.staging().target();
    String version = new HatsLayout().version(target.folder());
    try {
      return stage(write);
    } catch (IOException | UsageException e) {
      if (e instanceof InterruptedIOException
          || (version.equals(new HatsLayout().version(target.folder())) && !version.isEmpty())) {
        throw e;
      }
      throw new CommitConflictException("Another writer changed " + target + ".", e);
    }
  }

  private TableWrite.Staged stage(TableWrite write) throws IOException {
    Configuration conf = write.conf();
    Path root = Store.qualify(catalog, conf);
    // This settles the version that the commit is held to, so it comes before any other look.
    ScanPlan plan = write.plan(Input.of(root));
    CatalogFiles primary =
        CatalogFiles.at(root, conf)
            .orElseThrow(
                () -> new FileNotFoundException(PathText.of(root) + " is no HATS catalog."));
    Map<String, String> given = CatalogProperties.checked(extras.properties(), plan.schema());
    boolean isPlain = primary.folder().equals(root);
    Path parent = root.getParent();
    if (isPlain
        && extras.needsCollection()
        && parent != null
        && CatalogFiles.memberNames(parent, conf).contains(root.getName())) {
      throw new UsageException(
          "%s belongs to a collection. Extend that, which is %s."
              .formatted(PathText.of(root), PathText.of(parent)));
    }
    Map<String, String> collection =
        new LinkedHashMap<>(isPlain ? Map.of() : CatalogFiles.collection(root, conf));
    Set<String> names = new HashSet<>(write.staging().target().folder().names());
    // LSDB takes a folder with a catalog's own properties for no collection.
    String newHome =
        isPlain && extras.needsCollection()
            ? CollectionBuild.freeName(CollectionBuild.CATALOG_FOLDER, names)
            : "";
    String home = collection.getOrDefault(CatalogFiles.PRIMARY_PROPERTY, newHome);
    Path folder = new Path(write.staging().folder(), "output");
    if (!given.isEmpty() || !newHome.isEmpty()) {
      Path own = home.isEmpty() ? folder : Store.child(folder, home);
      new CatalogWriter(Store.of(own, conf), own)
          .setAll(primary.properties())
          .setAll(given)
          .writeOwnProperties();
    }
    if (!home.isEmpty()) {
      collection.putIfAbsent(
          CatalogProperties.NAME,
          primary.properties().getOrDefault(CatalogProperties.NAME, root.getName()));
      collection.put(CatalogFiles.PRIMARY_PROPERTY, home);
      collection.putAll(given);
      addMembers(
          write,
          plan,
          primary,
          new CollectionBuild(write.runner(), folder, WriteOptions.defaults(), collection, names));
    }
    return new TableWrite.Staged(
        Content.ofFolder(HatsLayout.extending(newHome), folder, List.of()), figures(folder, conf));
  }

  private void addMembers(
      TableWrite write, ScanPlan plan, CatalogFiles primary, CollectionBuild build)
      throws IOException {
    Configuration conf = write.conf();
    Path root = Store.qualify(catalog, conf);
    List<Double> margins = new ArrayList<>(extras.margins());
    List<String> indexes =
        new ArrayList<>(
            extras.idIndexes().stream()
                .map(column -> IndexInput.checked(column, plan.schema()))
                .distinct()
                .toList());
    for (CatalogFiles member :
        Stream.concat(
                CatalogFiles.marginsAt(root, conf).stream(),
                CatalogFiles.indexesAt(root, conf).stream())
            .toList()) {
      Object width =
          ValueParsers.parse(
              member.properties().getOrDefault(CatalogWriter.MARGIN, ""), Type.DOUBLE);
      if (margins.removeIf(wanted -> wanted.equals(width))
          || indexes.remove(member.properties().get(CatalogProperties.INDEX_COLUMN))) {
        write
            .runner()
            .listener()
            .notice(
                PathText.of(member.folder())
                    + " is there already, and stays as it is. To make it anew, delete it and take it out of "
                    + CatalogFiles.COLLECTION
                    + ".");
      }
    }
    if (extras.needsCollection()) {
      requirePixels(primary, plan.schema());
      write.runner().place(List.of(plan));
    }
    PixelRows rows =
        new PixelRows(
            plan,
            new Tiling(Catalog.open(conf, root).pixels()),
            margins.isEmpty() ? List.of() : Positions.columnsOf(primary, plan.schema()),
            List.of(Healpix.INDEX_COLUMN));
    for (Path margin : build.stage(rows, margins, indexes, new Stage("Extending", 0, 1))) {
      // LSDB holds a margin to its catalog's Arrow types, which may be finer than Parquet's.
      Store store = Store.of(margin, conf);
      Path schema = new Path(margin, CatalogFiles.DATASET + "/" + CatalogFiles.SCHEMA_FILE);
      store.delete(schema);
      store.write(schema, store.read(primary.schemaFile()));
    }
  }

  private static void requirePixels(CatalogFiles primary, Schema columns) throws IOException {
    if (!List.of("object", "source")
        .contains(primary.properties().getOrDefault(CatalogWriter.TYPE, ""))) {
      throw new UsageException(
          "Only a catalog of objects or sources takes SkyOptions.withMargin() or Extras.withIdIndex().");
    }
    int index = columns.names().indexOf(Healpix.INDEX_COLUMN);
    if (!primary.isDescribed() || index < 0 || !columns.column(index).type().equals(Type.LONG)) {
      throw new DataException(
          "%s lacks its %s, or a %s of 64-bit integers. Make it anew with inlay sky."
              .formatted(
                  PathText.of(primary.folder()), CatalogFiles.SCHEMA_FILE, Healpix.INDEX_COLUMN));
    }
  }

  /** The rows and Parquet files of the new margins and indexes. */
  private static JobResult figures(Path folder, Configuration conf) throws IOException {
    Store store = Store.of(folder, conf);
    long rows = 0;
    List<Entry> files = new ArrayList<>();
    for (Entry member : store.entries(folder, name -> true)) {
      Optional<CatalogFiles> made =
          member.isFolder() ? CatalogFiles.at(member.path(), conf) : Optional.empty();
      if (made.isPresent() && store.find(made.get().dataset()) != null) {
        rows += Long.parseLong(made.get().properties().getOrDefault(CatalogWriter.ROWS, "0"));
        files.addAll(CatalogFiles.files(store, made.get().dataset()));
      }
    }
    return new JobResult(
        rows,
        rows,
        0,
        0,
        files.size(),
        0,
        files.stream().mapToLong(Entry::length).sum(),
        Duration.ZERO);
  }
}
