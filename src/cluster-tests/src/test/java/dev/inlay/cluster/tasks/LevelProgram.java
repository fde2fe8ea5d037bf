package dev.inlay.cluster.tasks;

import dev.inlay.dataset.Dataset;
import dev.inlay.tuple.Tuple;
import java.io.IOException;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** A user's program with lambdas, one of which captures an argument: INPUT OUTPUT LEAST_LEVEL. */
public final class LevelProgram extends Configured implements Tool {
  public static void main(String[] args) throws Exception {
    System.exit(ToolRunner.run(new LevelProgram(), args));
  }

  @Override
  public int run(String[] args) throws IOException {
    double least = Double.parseDouble(args[2]);
    Dataset.open(getConf(), new Path(args[0]))
        .map(
            (rows, partition) ->
                () -> {
                  Tuple row = rows.next();
                  while (row != null && row.getDouble("level") < least) {
                    row = rows.next();
                  }
                  return row;
                })
        .write(new Path(args[1]));
    return 0;
  }
}
