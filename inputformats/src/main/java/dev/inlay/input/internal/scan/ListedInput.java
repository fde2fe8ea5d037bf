package dev.inlay.input.internal.scan;

import dev.inlay.input.Input;
import dev.inlay.input.internal.infer.TypeOrigin;
import dev.inlay.input.internal.listing.ListedFile;
import dev.inlay.input.internal.listing.Listing;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** An input whose files are listed, and not yet opened. */
public final class ListedInput {
  private final ReadOptions options;
  private final Listing listing;

  private ListedInput(ReadOptions options, Listing listing) {
    this.options = options;
    this.listing = listing;
  }

  /** Refuses an input that has no files. */
  public static ListedInput of(Input input, Configuration conf) throws IOException {
    ReadOptions options = Planner.checked(input.options(conf));
    return withoutFileList(options, Listing.of(input.paths(), options));
  }

  /** For a place where files arrive: a folder may be empty, and a glob may match nothing. */
  public static ListedInput ofArrivals(Input input, Configuration conf) throws IOException {
    ReadOptions options = Planner.checked(input.options(conf));
    return withoutFileList(options, Listing.ofArrivals(input.paths(), options));
  }

  /** The list of the only files may be long, and tasks have no use for it. */
  private static ListedInput withoutFileList(ReadOptions options, Listing listing) {
    return new ListedInput(
        options.find(SharedOptions.ONLY_FILES).isEmpty()
            ? options
            : options.withList(SharedOptions.ONLY_FILES.name(), List.of()),
        listing);
  }

  public List<ListedFile> files() {
    return listing.files();
  }

  /** Only these of its files. */
  public ListedInput only(List<ListedFile> files) {
    return new ListedInput(options, listing.only(files));
  }

  /** Infers or reads the files' schemas and unifies them, or refuses the input. */
  public ScanPlan plan() throws IOException {
    return Planner.plan(listing.recognised(), options);
  }

  /**
   * A plan that reads the files' columns with a table's types, to add its rows to that.
   *
   * @param evolves whether a value may widen such a type
   */
  public ScanPlan planToAppend(Schema table, boolean evolves) throws IOException {
    return Planner.plan(listing.recognised(), TypeOrigin.inheriting(table, evolves, options));
  }
}
