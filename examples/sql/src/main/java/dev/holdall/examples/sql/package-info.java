/** Examples with SQL. Start one with {@code examples/run NAME ARGS}. */
@NullMarked
package dev.holdall.examples.sql;

import org.jspecify.annotations.NullMarked;
