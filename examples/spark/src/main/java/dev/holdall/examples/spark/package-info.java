/** Examples for {@code spark-submit}. */
@NullMarked
package dev.holdall.examples.spark;

import org.jspecify.annotations.NullMarked;
