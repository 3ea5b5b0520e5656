/** Programs to read and to run: {@code examples/run NAME ARGS}. */
@NullMarked
package dev.holdall.examples;

import org.jspecify.annotations.NullMarked;
