/** Reads Delta Lake tables. Delta Kernel replays the log, and the Parquet files are decoded straight into columns. */
@NullMarked
package dev.holdall.delta;

import org.jspecify.annotations.NullMarked;
