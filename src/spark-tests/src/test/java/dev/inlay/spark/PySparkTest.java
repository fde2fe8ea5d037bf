package dev.inlay.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class PySparkTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  /** One script does it all, since Spark takes long to start. */
  @Test
  public void theExampleMakesADataFrameAndTheManualsBlockCollects() throws Exception {
    String script =
        """
        import runpy, sys
        from pyspark.sql import SparkSession
        path, example, split_bytes = sys.argv[1:]
        read = runpy.run_path(example, run_name="__main__")["read"]
        spark = SparkSession.builder.getOrCreate()
        sc = spark.sparkContext

        %s
        print("collected", len(rows), rows[0], rows[-1])

        table = read(spark, path, {"mapreduce.input.fileinputformat.split.maxsize": split_bytes,
                                   "inlay.input.columns": "flux,id"})
        print(table.schema.simpleString(), table.schema["flux"].metadata, table.rdd.getNumPartitions() > 2)
        print(table.where("not isnan(flux)").selectExpr("count(distinct id) n", "sum(flux) s").first())
        """;
    Path file = folder.newFile("script.py").toPath();
    Files.writeString(file, script.formatted(Project.documented("python")));

    String printed =
        LocalSpark.submit(
            file,
            Stars.write(folder.getRoot().toPath()),
            Project.ROOT.resolve("src/examples/spark/fits_to_dataframe.py").toString(),
            Stars.SPLIT_BYTES);

    assertThat(printed)
        .contains(
            "element: float",
            "|  0| star 0| NaN|[0.0, -1.0]|",
            "| 19|star 19|4.75|[9.5, -1.0]|",
            "collected 1000 {'id': 0, 'name': 'star 0', 'flux': 'NaN', 'bands': [0.0, -1.0]}",
            "{'id': 999, 'name': 'star 999', 'flux': 249.75, 'bands': [499.5, -1.0]}",
            "struct<flux:double,id:bigint> {'unit': 'Jy'} True",
            "Row(n=999, s=124875.0)");
  }
}
