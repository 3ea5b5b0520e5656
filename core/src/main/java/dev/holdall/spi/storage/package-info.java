/**
 * The interface to a file system or an object store. Implement {@link dev.holdall.spi.storage.FileStorage} to add one.
 */
@NullMarked
package dev.holdall.spi.storage;

import org.jspecify.annotations.NullMarked;
