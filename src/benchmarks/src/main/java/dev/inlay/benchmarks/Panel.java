package dev.inlay.benchmarks;

import java.util.List;

/** The figures of one benchmark. */
record Panel(String title, String unit, List<Figure> figures) {
  String toMarkdown() {
    StringBuilder text = new StringBuilder(title + ": " + unit + "\n\n");
    text.append("| Data | Contender | Median | Least | Most | Runs |\n|---|---|---|---|---|---|\n");
    for (Figure figure : figures) {
      text.append(
          "| %s | %s | %s | %s | %s | %s |\n"
              .formatted(
                  figure.data(),
                  figure.contender(),
                  Figure.round(figure.median()),
                  Figure.round(figure.least()),
                  Figure.round(figure.most()),
                  figure.runs()));
    }
    return text.toString();
  }
}
