/** Reads and writes CSV. Start at {@link dev.holdall.csv.Csv}. */
@NullMarked
package dev.holdall.csv;

import org.jspecify.annotations.NullMarked;
