/**
 * Moves pages of bytes between the partitions of two stages, and brings the values of a key together.
 *
 * <p>An exchange only routes {@code Page}s: by a {@code PageIndex} within one JVM, and as {@code Parcels} between
 * several. Hashing is a step on either side of it. A {@code Sender} writes entries with their hashes, and {@code
 * HashGroups} reads them key by key out of {@code Buckets}.
 */
@NullMarked
package dev.holdall.internal.shuffle;

import org.jspecify.annotations.NullMarked;
