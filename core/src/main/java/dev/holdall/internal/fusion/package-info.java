/**
 * Builds users' records from their fields, and runs the filters and the map after that in the same compiled code. The JIT
 * then sees every use of a record, and need not allocate it.
 */
@NullMarked
package dev.holdall.internal.fusion;

import org.jspecify.annotations.NullMarked;
