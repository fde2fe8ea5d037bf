package dev.inlay.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.input.TupleInputFormat;
import dev.inlay.tuple.Tuple;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.tools.ToolProvider;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.StorageLevel;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

@RunWith(Parameterized.class)
public class JavaSparkTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Parameterized.Parameter public String serializer;

  @Parameterized.Parameters(name = "{0}")
  public static List<String> serializers() {
    return List.of("JavaSerializer", "KryoSerializer");
  }

  @Test
  public void rowsAreCollectedCachedAndShuffled() throws Exception {
    String path = Stars.write(folder.getRoot().toPath());
    List<List<Object>> expected = IntStream.range(0, Stars.ROWS).mapToObj(Stars::row).toList();
    Configuration conf = new Configuration();
    conf.set("mapreduce.input.fileinputformat.split.maxsize", Stars.SPLIT_BYTES);
    try (SparkSession session =
        LocalSpark.start(Map.of("spark.serializer", "org.apache.spark.serializer." + serializer))) {
      JavaSparkContext spark = new JavaSparkContext(session.sparkContext());

      List<Tuple> collected = collectAsDocumented(spark, path, conf);
      assertThat(collected).map(Tuple::toList).isEqualTo(expected);
      assertThat(collected.get(0).schema().column("flux").unit()).isEqualTo("Jy");

      JavaRDD<Tuple> rows =
          spark
              .newAPIHadoopFile(path, TupleInputFormat.class, Tuple.class, NullWritable.class, conf)
              .keys()
              .persist(StorageLevel.MEMORY_ONLY_SER());
      assertThat(rows.getNumPartitions()).isGreaterThan(2);
      assertThat(rows.sortBy(row -> row.getLong("id"), /* ascending= */ true, 2).collect())
          .isEqualTo(collected);
      assertThat(rows.union(rows).distinct(2).count()).isEqualTo(Stars.ROWS);
    }
  }

  @SuppressWarnings("unchecked")
  private List<Tuple> collectAsDocumented(JavaSparkContext spark, String path, Configuration conf)
      throws Exception {
    String source =
        """
        import dev.inlay.input.*; import dev.inlay.tuple.*; import java.util.*;
        import org.apache.hadoop.conf.*; import org.apache.hadoop.io.*;
        import org.apache.spark.api.java.*;
        public class Block {
          public static Object run(JavaSparkContext spark, String path, Configuration conf) {
            %s
            return rows;
          }
        }
        """;
    Path classes = folder.newFolder().toPath();
    Path file = classes.resolve("Block.java");
    Files.writeString(file, source.formatted(Project.documented("java spark")));
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", "" + file))
        .isZero();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {classes.toUri().toURL()})) {
      return (List<Tuple>)
          loader
              .loadClass("Block")
              .getMethod("run", JavaSparkContext.class, String.class, Configuration.class)
              .invoke(null, spark, path, conf);
    }
  }
}
