/** SQL over tables, and Parquet files, on an embedded DuckDB. Start at {@link DuckDb} or {@link Parquet}. */
@NullMarked
package dev.holdall.duckdb;

import org.jspecify.annotations.NullMarked;
