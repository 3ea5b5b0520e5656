/** Measures Holdall beside other tools: {@code benchmarks/run}. */
@NullMarked
package dev.holdall.benchmarks;

import org.jspecify.annotations.NullMarked;
