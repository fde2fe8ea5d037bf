package dev.inlay.benchmarks;

import java.util.List;
import java.util.Locale;

/** What one contender did on one shape of data, over so many runs. */
record Figure(String data, String contender, double median, double least, double most, long runs) {
  static Figure of(String data, String contender, List<Double> values) {
    List<Double> sorted = values.stream().sorted().toList();
    int count = sorted.size();
    double median = (sorted.get((count - 1) / 2) + sorted.get(count / 2)) / 2;
    return new Figure(data, contender, median, sorted.get(0), sorted.get(count - 1), count);
  }

  /** The reverse of {@link #toLine}. */
  static Figure parse(String line) {
    String[] fields = line.split("\t", -1);
    return new Figure(
        fields[0],
        fields[1],
        Double.parseDouble(fields[2]),
        Double.parseDouble(fields[3]),
        Double.parseDouble(fields[4]),
        Long.parseLong(fields[5]));
  }

  Figure withData(String other) {
    return new Figure(other, contender, median, least, most, runs);
  }

  String toLine() {
    return data + "\t" + contender + "\t" + median + "\t" + least + "\t" + most + "\t" + runs;
  }

  /** Three significant digits. */
  static String round(double value) {
    return String.format(Locale.ROOT, "%.3g", value);
  }
}
