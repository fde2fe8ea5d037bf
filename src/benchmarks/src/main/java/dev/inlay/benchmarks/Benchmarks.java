package dev.inlay.benchmarks;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command line of the benchmarks. */
@Command(
    name = "src/benchmarks/run",
    showDefaultValues = true,
    sortOptions = false,
    description = "Measures Inlay beside its peers, prints tables and draws performance.svg.")
final class Benchmarks implements Callable<Integer> {
  private enum Part {
    READ,
    BINARY,
    WRITE,
    JOBS,
    TASKS,
    LOADS,
    SKY,
    YARN,
    COSTS
  }

  private interface Measurement {
    List<Figure> of(Sample sample) throws Exception;
  }

  private final Path root = Path.of(System.getProperty("project.root"));

  @Option(names = "--parts", split = ",", description = "Of ${COMPLETION-CANDIDATES}.")
  private List<Part> parts =
      List.of(Part.READ, Part.BINARY, Part.WRITE, Part.JOBS, Part.TASKS, Part.LOADS, Part.COSTS);

  @Option(names = "--folder", description = "For data and results, which later runs reuse.")
  private Path folder = root.resolve("src/benchmarks/target/work");

  @Option(names = "--jmh-shapes", split = ",", description = "Of ${COMPLETION-CANDIDATES}.")
  private List<Shape> jmhShapes = List.of(Shape.LINEITEM, Shape.QUOTED);

  @Option(names = "--jmh-megabytes", description = "The CSV that one JMH operation covers.")
  private int jmhMegabytes = 16;

  @Option(names = "--forks", description = "JVMs for each JMH benchmark.")
  private int forks = 1;

  @Option(names = "--warmups", description = "JMH iterations that do not count.")
  private int warmups = 8;

  @Option(names = "--iterations", description = "JMH iterations that count.")
  private int iterations = 5;

  @Option(names = "--milliseconds", description = "The length of a JMH iteration.")
  private int milliseconds = 1000;

  @Option(names = "--job-shapes", split = ",", description = "Of ${COMPLETION-CANDIDATES}.")
  private List<Shape> jobShapes =
      List.of(Shape.NARROW, Shape.WIDE, Shape.REALS, Shape.QUOTED, Shape.SKEWED);

  @Option(names = "--job-megabytes", description = "The CSV that a whole job imports.")
  private int jobMegabytes = 150;

  @Option(names = "--task-megabytes", description = "The CSV that other work starts from.")
  private int taskMegabytes = 450;

  @Option(names = "--yarn-megabytes", description = "The CSV that a job on YARN imports.")
  private int yarnMegabytes = 2300;

  @Option(names = "--runs", description = "The most runs of each whole job.")
  private int runs = 3;

  @Option(
      names = "--patience",
      description = "Seconds spent on a job after which it is not repeated.")
  private int patience = 12;

  @Option(names = "--help", usageHelp = true, description = "Shows this.")
  boolean help;

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Benchmarks())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(arguments));
  }

  @Override
  public Integer call() throws Exception {
    folder = Files.createDirectories(folder.toAbsolutePath());
    Microbenchmarks jmh = new Microbenchmarks(forks, warmups, iterations, milliseconds);
    WholeJobs jobs = new WholeJobs(root.resolve("bin/inlay"), runs, patience);
    String rate = "million rows a second; more is better";
    List<Panel> panels =
        Stream.of(
                new Panel(
                    "CSV to sorted Parquet, whole process",
                    "seconds; less is better",
                    figures(Part.JOBS, jobShapes, jobMegabytes, jobs::measure)),
                new Panel(
                    "Other work on lineitem, whole process",
                    "seconds; less is better",
                    figures(
                        Part.TASKS,
                        List.of(Shape.LINEITEM),
                        taskMegabytes,
                        sample -> new Tasks(root.resolve("bin/inlay"), sample).measure(runs))),
                new Panel(
                    "Loading lineitem, whole process",
                    "seconds; less is better",
                    figures(
                        Part.LOADS,
                        List.of(Shape.LINEITEM),
                        taskMegabytes,
                        sample -> new Loads(root.resolve("bin/inlay"), sample).measure(runs))),
                new Panel(
                    "Publishing 10 million stars from FITS, whole process",
                    "seconds; less is better",
                    figures(
                        Part.SKY,
                        List.of(Shape.LINEITEM),
                        taskMegabytes,
                        sample ->
                            Publishing.measure(
                                root.resolve("bin/inlay"),
                                sample.file().resolveSibling("sky"),
                                runs))),
                new Panel(
                    "CSV to sorted Parquet on one YARN node",
                    "seconds; less is better",
                    figures(
                        Part.YARN,
                        List.of(Shape.LINEITEM),
                        yarnMegabytes,
                        sample ->
                            new YarnJobs(root, folder)
                                .measure(
                                    sample, Sample.in(folder, Shape.LINEITEM, yarnMegabytes / 3)))),
                new Panel(
                    "Typed CSV reading, one thread",
                    rate,
                    figures(Part.READ, jmhShapes, jmhMegabytes, jmh::reading)),
                new Panel(
                    "Reading lineitem in other formats, one thread",
                    rate,
                    figures(
                        Part.BINARY, List.of(Shape.LINEITEM), jmhMegabytes, jmh::binaryReading)),
                new Panel(
                    "Parquet writing, one thread",
                    rate,
                    figures(Part.WRITE, jmhShapes, jmhMegabytes, jmh::writing)))
            .filter(panel -> !panel.figures().isEmpty())
            .toList();
    panels.forEach(panel -> System.out.println(panel.toMarkdown()));
    if (parts.contains(Part.COSTS)) {
      System.out.println(UnitCosts.measure(Sample.in(folder, Shape.LINEITEM, jobMegabytes)));
    }
    Path chart = Files.writeString(folder.resolve("performance.svg"), Chart.draw(panels));
    System.out.println("The chart is " + chart);
    return 0;
  }

  /** A part that is not run keeps the figures of its last run, if it has had one. */
  private List<Figure> figures(
      Part part, List<Shape> shapes, int megabytes, Measurement measurement) throws Exception {
    String name = part.name().toLowerCase(Locale.ROOT);
    Path kept = folder.resolve(name + ".tsv");
    if (parts.contains(part)) {
      List<Figure> figures = new ArrayList<>();
      for (Shape shape : shapes) {
        System.err.println("Measuring " + name + ": " + shape.label());
        figures.addAll(measurement.of(Sample.in(folder, shape, megabytes)));
      }
      Files.write(kept, figures.stream().map(Figure::toLine).toList());
    }
    return Files.exists(kept)
        ? Files.readAllLines(kept).stream().map(Figure::parse).toList()
        : List.of();
  }
}
