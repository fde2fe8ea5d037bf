package dev.inlay.benchmarks.spark;

import org.apache.spark.sql.SparkSession;

/** The benchmark's import, as Spark's users write it. */
public final class SparkJob {
  private SparkJob() {}

  /** Takes a schema in Spark's DDL, the key, a CSV file and a folder. */
  public static void main(String[] arguments) {
    SparkSession spark = SparkSession.builder().getOrCreate();
    spark
        .read()
        .schema(arguments[0])
        .option("header", true)
        .option("escape", "\"")
        .csv(arguments[2])
        .sort(arguments[1])
        .write()
        .option("compression", "zstd")
        .parquet(arguments[3]);
    spark.stop();
  }
}
