package dev.inlay.cli;

import dev.inlay.error.UsageException;
import dev.inlay.input.Input;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.internal.conf.ConfText;
import dev.inlay.job.ExportJob;
import dev.inlay.output.WriteMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine.Model.OptionSpec;

/** How to write an export. The flag {@code --out-x} sets the key {@code inlay.output.x}. */
final class ExportOptions extends OptionGroup {
  static final String KEYS = "inlay.output.";

  /** The input options that describe the output if the input has no text. */
  static final List<String> BORROWED =
      List.of("dialect", "separator", "quote", "escape", "no-header", "null");

  private static final List<String> FORMATS =
      List.of("csv", "tsv", "jsonl", "avro", "fits", "ecsv");

  private final OptionSpec as =
      text("--as", "FORMAT", "One of " + String.join(", ", FORMATS) + ". Default: csv.");
  private final List<OptionSpec> textOnly =
      List.of(
          text("--out-dialect", "NAME", "What postgres, mysql, hive or spark loads by default."),
          text("--out-separator", "S", "Between fields; \\t or tab for a tab. Default: a comma."),
          text("--out-quote", "C|none", "The quote character. Default: \"."),
          text("--out-quote-mode", "MODE", "always, needed (default) or never."),
          text("--out-escape", "C", "The escape character. Default: none; quotes are doubled."),
          text("--out-null", "S", "How to write a null. Default: an empty field."),
          flag("--out-no-header", "Leave out the header."),
          flag("--guard-formulas", "Put ' before text that a spreadsheet would run."));
  private final OptionSpec compression =
      text(
          "--compression",
          "CODEC",
          "none, gzip, bzip2, zstd, snappy or, for text, lz4, xz and deflate. Default: none; for Avro, deflate.");
  private final OptionSpec overwrite = flag("--overwrite", "Replace an existing export.");

  ExportOptions() {
    super("Output options");
  }

  WriteMode mode() {
    return isGiven(overwrite) ? WriteMode.OVERWRITE : WriteMode.CREATE;
  }

  boolean isDelimited() {
    return format().equals("csv") || format().equals("tsv");
  }

  ExportJob job(Input rows, Path target) {
    return switch (format()) {
      case "avro" -> ExportJob.toAvro(rows, target, UnaryOperator.identity());
      case "fits" -> ExportJob.toFits(rows, target);
      case "ecsv" -> ExportJob.toEcsv(rows, target);
      case "jsonl" -> ExportJob.toJsonLines(rows, target);
      default -> ExportJob.toText(rows, target, UnaryOperator.identity());
    };
  }

  /** Takes the options of an input that has no text to read as meant for the output. */
  static void borrowDialect(ReadOptions input, Configuration conf) {
    for (String name : BORROWED) {
      Optional<String> value =
          name.equals("null") ? input.getList(name).stream().findFirst() : input.get(name);
      value.ifPresent(text -> ConfText.set(conf, KEYS + name, text));
      conf.unset(ReadOptions.PREFIX + name);
    }
  }

  void store(Configuration conf) {
    if (format().equals("tsv")) {
      conf.set(KEYS + "separator", "tab");
    }
    List<OptionSpec> chosen = new ArrayList<>(textOnly);
    chosen.removeIf(option -> !isGiven(option));
    if (!isDelimited() && !chosen.isEmpty()) {
      throw new UsageException(
          chosen.get(0).longestName() + " is for text, not for --as " + format() + ".");
    }
    if (isGiven(compression)) {
      chosen.add(compression);
    }
    for (OptionSpec option : chosen) {
      ConfText.set(conf, KEYS + keyName(option), allGiven(option).get(0));
    }
  }

  /** Those that the chosen format reads, without their prefix. */
  List<String> keyNames() {
    return Stream.concat(Stream.of(compression), isDelimited() ? textOnly.stream() : Stream.of())
        .map(ExportOptions::keyName)
        .toList();
  }

  private static String keyName(OptionSpec option) {
    return option.longestName().replaceFirst("--(out-)?", "");
  }

  private String format() {
    String format = given(as, String.class).orElse("csv").toLowerCase(Locale.ROOT);
    if (!FORMATS.contains(format)) {
      throw new UsageException(
          "--as is one of " + String.join(", ", FORMATS) + ", not \"" + format + "\".");
    }
    return format;
  }
}
