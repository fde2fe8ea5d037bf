package dev.inlay.benchmarks;

import com.opencsv.CSVReader;
import com.opencsv.CSVReaderBuilder;
import com.opencsv.exceptions.CsvValidationException;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.inlay.input.TupleReader;
import dev.inlay.tuple.Kind;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;

/** A way to read every value of a CSV file as its column's type. */
public enum CsvLibrary {
  /** Text stays in the reader's buffer, as it does in a job. */
  INLAY("Inlay"),
  /** Text is made into strings, as the others do. */
  INLAY_STRINGS("Inlay, making strings"),
  FASTCSV("FastCSV"),
  UNIVOCITY("univocity"),
  OPENCSV("opencsv"),
  PANGOOL("Pangool");

  final String label;

  CsvLibrary(String label) {
    this.label = label;
  }

  /** Returns the digest's value. */
  long read(Sample sample, Configuration conf, Digest digest) throws Exception {
    Kind[] kinds = sample.shape().kinds();
    switch (this) {
      case INLAY, INLAY_STRINGS -> inlay(sample, conf, kinds, digest);
      case FASTCSV -> fastCsv(sample.file(), kinds, digest);
      case UNIVOCITY -> univocity(sample.file(), kinds, digest);
      case OPENCSV -> openCsv(sample.file(), kinds, digest);
      case PANGOOL -> PangoolReading.read(sample, conf, digest);
    }
    return digest.value();
  }

  private void inlay(Sample sample, Configuration conf, Kind[] kinds, Digest digest)
      throws IOException {
    try (TupleReader reader = sample.input().open(conf)) {
      digest.addRows(reader, kinds, /* makesStrings= */ this == INLAY_STRINGS);
    }
  }

  private static void fastCsv(Path file, Kind[] kinds, Digest digest) throws IOException {
    try (CsvReader<CsvRecord> reader = CsvReader.builder().ofCsvRecord(file)) {
      reader.skipLines(1);
      for (CsvRecord record : reader) {
        for (int i = 0; i < kinds.length; i++) {
          digest.parse(kinds[i], record.getField(i));
        }
      }
    }
  }

  private static void univocity(Path file, Kind[] kinds, Digest digest) throws IOException {
    CsvParserSettings settings = new CsvParserSettings();
    settings.setHeaderExtractionEnabled(true);
    settings.setReadInputOnSeparateThread(false);
    settings.setMaxColumns(kinds.length + 1);
    settings.trimValues(false);
    CsvParser parser = new CsvParser(settings);
    try (Reader in = Files.newBufferedReader(file)) {
      parser.beginParsing(in);
      for (String[] fields = parser.parseNext(); fields != null; fields = parser.parseNext()) {
        digest.parse(kinds, fields);
      }
    }
  }

  private static void openCsv(Path file, Kind[] kinds, Digest digest)
      throws IOException, CsvValidationException {
    try (CSVReader reader =
        new CSVReaderBuilder(Files.newBufferedReader(file)).withSkipLines(1).build()) {
      for (String[] fields = reader.readNext(); fields != null; fields = reader.readNext()) {
        digest.parse(kinds, fields);
      }
    }
  }
}
