/**
 * Sorting and partitioning by index, on top of an exchange. {@link KeyEncoder} turns a sort key into bytes that compare
 * as it does, {@link RunWriter} sorts records by those bytes, and {@link RunMerge} merges its runs. {@link RangeSort}
 * spreads that over partitions. It runs its input once, into {@link StoredPages}, and so does {@link Positions}.
 */
@NullMarked
package dev.holdall.internal.sort;

import org.jspecify.annotations.NullMarked;
