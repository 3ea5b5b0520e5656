/** Functions that may throw checked exceptions, and are serializable so that a cluster can run them. */
@NullMarked
package dev.holdall.function;

import org.jspecify.annotations.NullMarked;
