package dev.inlay.cli;

import dev.inlay.input.Input;
import dev.inlay.input.spi.SharedOptions;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine.Model.OptionSpec;

/** How to read the input. The flag {@code --x} sets the input's option {@code x}. */
final class InputOptions extends OptionGroup {
  /** Turns an option's arguments into options of the input. */
  private interface Setter {
    Input apply(Input input, String name, List<String> arguments);
  }

  private static final Setter AS_TYPED = (input, name, typed) -> input.with(name, typed.get(0));

  private static final Setter NAMES =
      (input, name, typed) -> input.withList(name, Arguments.names(typed));
  private static final Setter EACH = Input::withList;
  private static final Setter TYPES =
      (input, name, typed) ->
          input.with(SharedOptions.TYPES.name(), Arguments.types(typed).toString());

  private record Binding(OptionSpec option, Setter setter) {}

  private final List<Binding> bindings = new ArrayList<>();

  InputOptions() {
    super("Input options");
    addSharedOptions();
    addTextOptions();
    bind(
        text(
            "--hdu", "N|NAME", "FITS: the HDU, where 0 is the primary. Default: the first table."));
    bind(
        text(
            "--on-error",
            "POLICY",
            "At a bad record: strict stops (default), controlled sets it aside, lenient skips it."));
    bind(text("--max-errors", "N", "The most records that controlled may set aside. Default: 0."));
    bind(text("--max-record-size", "SIZE", "Refuse a longer record. Default: 16m."));
  }

  private void addSharedOptions() {
    bind(
        text(
            "--format",
            "NAME",
            "csv, tsv, fixed, ecsv, fits, parquet, avro or a class. Default: by extension."));
    bind(flag("--file-list", "Each INPUT lists data files, one a line."));
    bind(repeated("--columns", "A,B", "Read only these columns."), NAMES);
    bind(repeated("--fields", "1,4,6", "Read only the columns at these positions, from 0."), NAMES);
    bind(text("--schema", "a:long,b:string", "Declare every column."));
    bind(text("--schema-file", "FILE", "Declare them by an Avro schema or a Parquet file."));
    bind(repeated("--type", "a=long", "Declare one column's type. Repeatable."), TYPES);
  }

  private void addTextOptions() {
    bind(text("--separator", "S", "Between fields; \\t or tab for a tab. Default: detected."));
    bind(text("--record-separator", "S", "Between records. Default: LF, CRLF or CR."));
    bind(flag("--merge-separators", "Take a run of separators as one."));
    bind(text("--quote", "C|both|none", "The quote character. Default: \"."));
    bind(text("--escape", "C", "The escape character. Default: none."));
    bind(flag("--strict-quotes", "Take an unquoted value as null."));
    bind(repeated("--null", "S", "Take this unquoted text as null. Repeatable."), EACH);
    bind(flag("--no-header", "The first record is data."));
    bind(text("--skip", "N", "Skip this many records at the start of each file."));
    bind(text("--comment", "PREFIX", "Skip lines that start with this."));
    bind(flag("--trim", "Drop blanks around each field."));
    bind(flag("--trim-leading", "Drop blanks before each field."));
    bind(flag("--trim-trailing", "Drop blanks after each field."));
    bind(text("--charset", "NAME", "Any Java charset. Default: UTF-8."));
    bind(repeated("--date-format", "PATTERN", "Such as dd/MM/yyyy. Repeatable."), EACH);
    bind(flag("--decimal-comma", "Numbers are written 2,5."));
    bind(text("--parser", "auto|fast|robust", "The byte tokenizer or opencsv. Default: auto."));
    bind(text("--positions", "0-3,4-5", "Fixed width: each field's first and last character."));
    bind(text("--record-length", "N", "Fixed width: the length of records without line ends."));
    bind(
        text(
            "--layout",
            "4,';',*",
            "Mixed records: each field's width or delimiter, and * for the rest."));
  }

  private void bind(OptionSpec option) {
    bind(option, AS_TYPED);
  }

  private void bind(OptionSpec option, Setter setter) {
    bindings.add(new Binding(option, setter));
  }

  Input input(List<Path> paths) {
    Input input = Input.of(paths.toArray(Path[]::new));
    for (Binding binding : bindings) {
      List<String> arguments = allGiven(binding.option());
      if (!arguments.isEmpty()) {
        String name = binding.option().longestName().substring("--".length());
        input = binding.setter().apply(input, name, arguments);
      }
    }
    return input;
  }
}
