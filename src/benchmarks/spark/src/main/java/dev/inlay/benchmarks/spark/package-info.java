/** Spark as a contender. */
package dev.inlay.benchmarks.spark;
