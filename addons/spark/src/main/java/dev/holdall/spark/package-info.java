/** Runs bags and tables on a Spark cluster: see {@link dev.holdall.spark.SparkEngine}. */
@NullMarked
package dev.holdall.spark;

import org.jspecify.annotations.NullMarked;
