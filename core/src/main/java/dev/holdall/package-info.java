/** {@link dev.holdall.Bag} and what its operations take and give. */
@NullMarked
package dev.holdall;

import org.jspecify.annotations.NullMarked;
