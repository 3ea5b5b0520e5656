/** Turns elements into bytes and back, and keeps more of them than the heap holds. For writers of engines. */
@NullMarked
package dev.holdall.spill;

import org.jspecify.annotations.NullMarked;
