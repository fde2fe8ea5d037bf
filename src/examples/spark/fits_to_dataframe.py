"""Reads FITS, or anything else that Inlay reads, into a DataFrame.

    spark-submit --jars inlay.jar fits_to_dataframe.py PATH
"""
import sys

from pyspark.sql import SparkSession
from pyspark.sql import types as t

SCALARS = {
    "BOOLEAN": t.BooleanType(), "BYTE": t.ByteType(), "SHORT": t.ShortType(),
    "INT": t.IntegerType(), "LONG": t.LongType(), "UBYTE": t.ShortType(),
    "USHORT": t.IntegerType(), "UINT": t.LongType(), "ULONG": t.DecimalType(20, 0),
    "FLOAT": t.FloatType(), "DOUBLE": t.DoubleType(), "DATE": t.DateType(),
}


def spark_type(inlay_type):
    """Any type that is not named here arrives as its text."""
    kind = inlay_type.kind().name()
    if kind == "LIST":
        return t.ArrayType(spark_type(inlay_type.element().type()))
    if kind == "STRUCT":
        return spark_schema(inlay_type.fields())
    if kind == "DECIMAL" and inlay_type.precision() <= 38:
        return t.DecimalType(inlay_type.precision(), inlay_type.scale())
    return SCALARS.get(kind, t.StringType())


def spark_schema(schema):
    columns = [schema.column(i) for i in range(schema.size())]
    return t.StructType([
        t.StructField(c.name(), spark_type(c.type()), metadata={"unit": c.unit()} if c.unit() else None)
        for c in columns])


def read(spark, path, options=None):
    """Options are Inlay's keys, such as {"inlay.input.hdu": "EVENTS"}."""
    sc = spark.sparkContext
    hadoop = sc._jvm.org.apache.hadoop
    conf = hadoop.conf.Configuration(sc._jsc.hadoopConfiguration())
    for key, value in (options or {}).items():
        conf.set(key, value)
    paths = sc._gateway.new_array(hadoop.fs.Path, 1)
    paths[0] = hadoop.fs.Path(path)
    schema = spark_schema(sc._jvm.dev.inlay.input.Input.of(paths).schema(conf))

    text = "org.apache.hadoop.io.Text"
    lines = sc.newAPIHadoopFile(path, "dev.inlay.interop.RowTextInputFormat", text, text, conf=options)
    return spark.read.json(lines.values(), schema, mode="FAILFAST")


if __name__ == "__main__":
    table = read(SparkSession.builder.getOrCreate(), sys.argv[1])
    table.printSchema()
    table.show()
