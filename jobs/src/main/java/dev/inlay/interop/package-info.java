/**
 * The formats for jobs on {@code org.apache.hadoop.mapred}, for Hadoop Streaming and for PySpark.
 */
@NullMarked
package dev.inlay.interop;

import org.jspecify.annotations.NullMarked;
