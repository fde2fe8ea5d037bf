package dev.inlay.input;

import dev.inlay.input.internal.task.PlannedJob;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.internal.conf.ConfText;
import dev.inlay.internal.fs.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.util.StringUtils;

/** Keeps inputs in a job's configuration. */
final class JobInputs {
  /**
   * MultipleInputs knows an input by its path alone, and breaks on commas and semicolons. So it is
   * given a path in this folder, which is never opened, whose name leads to the input's keys.
   */
  private static final Path STAND_INS = new Path("file:/.inlay-inputs");

  private static final String ADDED = "inlay.inputs.";
  private static final String COUNT = ADDED + "count";

  private JobInputs() {}

  static void store(Input input, Configuration conf) throws IOException {
    store(input, conf, FileInputFormat.INPUT_DIR, ReadOptions.PREFIX);
  }

  /** Stores one of several inputs, and returns the path that stands for it. */
  static Path add(Input input, Configuration conf) throws IOException {
    int number = conf.getInt(COUNT, 0);
    conf.setInt(COUNT, number + 1);
    store(input, conf, ADDED + number + ".paths", ADDED + number + ".input.");
    return new Path(STAND_INS, String.valueOf(number));
  }

  /** The input that the configuration's keys describe. */
  static Input load(Configuration conf) {
    return load(conf, FileInputFormat.INPUT_DIR, ReadOptions.PREFIX);
  }

  /** The added inputs that this one's paths stand for, and the rest of it. */
  static List<Input> resolve(Input input, Configuration conf) {
    List<Input> inputs = new ArrayList<>();
    List<Path> plain = new ArrayList<>();
    for (Path path : input.paths()) {
      if (STAND_INS.equals(path.getParent())) {
        String prefix = ADDED + path.getName();
        inputs.add(load(conf, prefix + ".paths", prefix + ".input."));
      } else {
        plain.add(path);
      }
    }
    if (inputs.isEmpty() || !plain.isEmpty()) {
      inputs.add(new Input(plain, input.stored()));
    }
    return inputs;
  }

  private static void store(Input input, Configuration conf, String pathsKey, String prefix)
      throws IOException {
    PlannedJob.removeFrom(conf);
    List<String> paths = new ArrayList<>();
    for (Path path : input.paths()) {
      String qualified = Store.qualify(path, conf).toString();
      paths.add(StringUtils.escapeString(ConfText.escape(qualified)));
    }
    if (!paths.isEmpty()) {
      conf.set(pathsKey, String.join(",", paths));
    }
    input.stored().forEach((name, value) -> conf.set(prefix + name, value));
  }

  private static Input load(Configuration conf, String pathsKey, String prefix) {
    List<Path> paths =
        Arrays.stream(StringUtils.split(conf.get(pathsKey, "")))
            .map(path -> new Path(ConfText.unescape(StringUtils.unEscapeString(path.strip()))))
            .toList();
    return new Input(paths, conf.getPropsWithPrefix(prefix));
  }
}
