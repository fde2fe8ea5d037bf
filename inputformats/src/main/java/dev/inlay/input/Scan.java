package dev.inlay.input;

import dev.inlay.index.KeyRange;
import dev.inlay.input.internal.scan.ScanPlan;
import dev.inlay.input.internal.scan.SequentialReader;
import dev.inlay.input.internal.task.TupleSplit;
import dev.inlay.input.spi.InputFile;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.mapreduce.InputSplit;

/**
 * A read that is ready to run: its files are listed and its columns are settled. Immutable; each
 * narrowing gives a new scan, and touches no file.
 *
 * <pre>{@code
 * Scan bright = Input.of(new Path("stars")).scan(conf).where("flux > 100").select("ra", "dec");
 * try (TupleReader rows = bright.open()) {
 *   for (Tuple row = rows.next(); row != null; row = rows.next()) {
 *     System.out.println(row);
 *   }
 * }
 * }</pre>
 *
 * <p>Every read in Inlay is a scan, whether of a job, a dataset, a catalog or a pipeline. Get one
 * from {@link Input#scan}. Do not implement this interface, which will gain methods.
 */
public interface Scan {
  /** The columns of the rows. A type inferred from text may yet widen. */
  Schema schema();

  /**
   * If the input is one dataset, its index up to the first column that is dropped or retyped.
   * Otherwise none.
   */
  List<String> indexColumns();

  /** The files, in order, less those that provably hold no wanted row. */
  List<InputFile> files();

  /** What planning found that the user should know, each a sentence. */
  List<String> warnings();

  /**
   * Gives these columns, in this order. Others are neither decoded nor judged, unless a predicate
   * needs them.
   */
  Scan select(List<String> columns);

  /** See {@link #select(List)}. */
  default Scan select(String... columns) {
    return select(List.of(columns));
  }

  /**
   * Keeps the rows whose values in these columns lie in a range. Files, row groups and pages that
   * provably hold no such row are not read.
   */
  Scan within(List<String> columns, KeyRange range);

  /**
   * Keeps the rows for which a condition in the pipelines' expression language is true.
   *
   * @throws UsageException if it is malformed, or is no condition on these columns
   */
  Scan where(String condition);

  /** Cuts large files and combines small ones into pieces of about this size, in input order. */
  List<? extends InputSplit> splits(long targetBytes) throws IOException;

  /** Reads all rows in this process, under the input's {@link DataPolicy}. */
  default TupleReader open() {
    return new TupleReader(
        new SequentialReader((ScanPlan) this, files().stream().map(InputFile::whole).toList()));
  }

  /**
   * Reads the rows of one of this scan's {@link #splits}. Each reader counts its own bad records.
   */
  default TupleReader open(InputSplit split) {
    return new TupleReader(new SequentialReader((ScanPlan) this, ((TupleSplit) split).parts()));
  }
}
