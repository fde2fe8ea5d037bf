/** HDFS and YARN on one machine, to try things on and to test on. */
package dev.inlay.singlenode;
