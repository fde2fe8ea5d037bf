package dev.inlay.sky.internal.layout;

import dev.inlay.error.DataException;
import dev.inlay.error.UsageException;
import dev.inlay.internal.fs.Store;
import dev.inlay.internal.table.hats.CatalogFiles;
import dev.inlay.internal.text.PathText;
import dev.inlay.job.internal.verify.PartitionCheck;
import dev.inlay.job.internal.verify.Verifier;
import dev.inlay.sky.Pixel;
import dev.inlay.sky.internal.geometry.Disc;
import dev.inlay.sky.internal.geometry.Healpix;
import dev.inlay.sky.internal.rows.Positions;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Reads all of a catalog, and of a collection's margins and indexes. */
public final class CatalogVerifier {
  /** Another writer may have worked out the index before it rounded the position to a float. */
  private static final double SLACK_ARCSECONDS = 1;

  /** Another writer's margins may take in whole pixels around the edge. */
  private static final int MARGIN_SLACK = 20;

  private CatalogVerifier() {}

  /** Empty if the folder is neither a catalog nor a collection. */
  public static Optional<Verifier.Report> verify(
      Path folder, Configuration conf, DoubleConsumer progress) throws IOException {
    Path qualified = Store.qualify(folder, conf);
    Optional<CatalogFiles> primary = CatalogFiles.at(qualified, conf);
    if (primary.isEmpty()) {
      return Optional.empty();
    }
    if (primary.get().properties().containsKey(CatalogProperties.INDEX_COLUMN)) {
      throw new UsageException(
          PathText.of(folder) + " is an index. Verify the collection that it belongs to.");
    }
    Verifier.Report report = read(primary.get(), progress);
    List<String> faults = new ArrayList<>(report.faults());
    for (CatalogFiles margin : CatalogFiles.marginsAt(qualified, conf)) {
      faults.addAll(read(margin, progress).faults());
    }
    for (CatalogFiles index :
        report.faults().isEmpty()
            ? CatalogFiles.indexesAt(qualified, conf)
            : List.<CatalogFiles>of()) {
      faults.addAll(new IndexVerifier(index).faults(primary.get()));
    }
    return Optional.of(
        new Verifier.Report(report.files(), report.rows(), report.bytes(), faults, List.of()));
  }

  private static Verifier.Report read(CatalogFiles catalog, DoubleConsumer progress)
      throws IOException {
    Schema schema = CatalogSchema.of(catalog);
    List<String> index = schema.names().stream().filter(Healpix.INDEX_COLUMN::equals).toList();
    List<PixelFile> files = PixelFile.listedIn(catalog);
    List<PartitionCheck> checks = new ArrayList<>();
    for (PixelFile file : files) {
      checks.add(
          new PartitionCheck(catalog.folder(), file.facts(), schema, index, catalog.conf())
              .withRule(new Placement(catalog, schema, file.pixel())));
    }
    Verifier.Report report = Verifier.readAll(checks, catalog.conf(), progress);
    List<String> faults = new ArrayList<>(report.faults());
    String stated = catalog.properties().get(CatalogWriter.ROWS);
    if (faults.isEmpty() && stated != null && !stated.equals(String.valueOf(report.rows()))) {
      faults.add(
          "%s: it states %s rows, but the pixels that %s lists have %d."
              .formatted(
                  PathText.of(new Path(catalog.folder(), CatalogFiles.PROPERTIES)),
                  stated,
                  CatalogFiles.PARTITION_INFO,
                  report.rows()));
    }
    checkSummary(catalog, report.rows(), faults);
    return new Verifier.Report(report.files(), report.rows(), report.bytes(), faults, List.of());
  }

  static void checkSummary(CatalogFiles catalog, long rows, List<String> faults) {
    Path file = new Path(catalog.dataset(), CatalogWriter.ROW_GROUPS_FILE);
    try {
      long stated = new SummaryFiles(file.getFileSystem(catalog.conf()), catalog.dataset()).rows();
      if (faults.isEmpty() && stated != rows) {
        faults.add(PathText.of(file) + ": it states " + stated + " rows, not " + rows + ".");
      }
    } catch (IOException | RuntimeException e) {
      faults.add(PartitionCheck.unreadable(file, e));
    }
  }

  /** A row's index has to fit its position, and its position the file's pixel. */
  private static final class Placement implements PartitionCheck.Rule {
    private final Pixel pixel;
    private final Positions positions;
    private final int indexPosition;
    private final Disc slack = new Disc(SLACK_ARCSECONDS);
    private final @Nullable Disc margin;

    Placement(CatalogFiles catalog, Schema schema, Pixel pixel) throws DataException {
      this.pixel = pixel;
      positions = new Positions(schema, Positions.columnsOf(catalog, schema));
      indexPosition = schema.names().indexOf(Healpix.INDEX_COLUMN);
      String width = catalog.properties().get(CatalogWriter.MARGIN);
      try {
        margin = width == null ? null : new Disc(MARGIN_SLACK * Double.parseDouble(width));
      } catch (NumberFormatException e) {
        throw new DataException(
            PathText.of(catalog.folder()) + " has no number for its " + CatalogWriter.MARGIN + ".",
            e);
      }
    }

    @Override
    public @Nullable String faultOf(Tuple row) {
      double ra = positions.ra(row);
      double dec = positions.dec(row);
      if (!Healpix.isRightAscension(ra) || !Healpix.isDeclination(dec)) {
        return "has no position on the sky";
      }
      long index = Healpix.index(ra, dec);
      if (indexPosition >= 0) {
        long stored = row.isNull(indexPosition) ? -1 : row.getLong(indexPosition);
        if (stored != index
            && (stored < 0 || !slack.moveTo(ra, dec).touches(Healpix.FINEST, stored))) {
          return "has a " + Healpix.INDEX_COLUMN + " that is not its position's";
        }
        index = stored;
      }
      if (margin == null) {
        return pixel.contains(index) ? null : "is outside the pixel";
      }
      return !pixel.contains(index) && margin.moveTo(ra, dec).touches(pixel.order(), pixel.number())
          ? null
          : "is not in the pixel's margin";
    }
  }
}
