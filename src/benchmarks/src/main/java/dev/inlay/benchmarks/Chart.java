package dev.inlay.benchmarks;

import java.util.List;

/** Draws panels as SVG: a bar from zero for each median, with one scale for each panel. */
final class Chart {
  private static final int WIDTH = 720;
  private static final int MARGIN = 16;
  private static final int BARS_LEFT = 240;
  private static final int LONGEST_BAR = 410;
  private static final int LINE = 19;

  private final StringBuilder body = new StringBuilder();
  private int baseline = MARGIN;

  private Chart() {}

  static String draw(List<Panel> panels) {
    Chart chart = new Chart();
    panels.forEach(chart::add);
    return """
        <svg xmlns="http://www.w3.org/2000/svg" width="%1$s" height="%2$s" viewBox="0 0 %1$s %2$s" \
        font-family="sans-serif" font-size="13" fill="#1f2328" role="img">
        <title>Inlay beside its peers</title>
        <rect width="%1$s" height="%2$s" fill="#ffffff"/>
        %3$s</svg>
        """
        .formatted(WIDTH, chart.baseline, chart.body);
  }

  private void add(Panel panel) {
    baseline += LINE;
    text(MARGIN, "font-size=\"15\" font-weight=\"bold\"", panel.title());
    text(WIDTH - MARGIN, "text-anchor=\"end\" fill=\"#59636e\"", panel.unit());
    double most = panel.figures().stream().mapToDouble(Figure::median).max().orElseThrow();
    String data = "";
    for (Figure figure : panel.figures()) {
      baseline += LINE;
      if (!figure.data().equals(data)) {
        data = figure.data();
        baseline += LINE / 2;
        text(MARGIN, "font-weight=\"bold\"", data);
      }
      bar(figure, (int) Math.round(LONGEST_BAR * figure.median() / most));
    }
    baseline += LINE;
  }

  private void bar(Figure figure, int length) {
    String color = figure.contender().startsWith("Inlay") ? "#0b6bcb" : "#a9b1ba";
    text(BARS_LEFT - 8, "text-anchor=\"end\"", figure.contender());
    body.append(
        "<rect x=\"%s\" y=\"%s\" width=\"%s\" height=\"14\" fill=\"%s\"/>\n"
            .formatted(BARS_LEFT, baseline - 12, length, color));
    text(BARS_LEFT + length + 6, "font-size=\"12\"", Figure.round(figure.median()));
  }

  private void text(int left, String attributes, String content) {
    body.append(
        "<text x=\"%s\" y=\"%s\" %s>%s</text>\n".formatted(left, baseline, attributes, content));
  }
}
