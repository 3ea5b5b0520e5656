/**
 * Files for every format: finding them, cutting and unpacking them, accounting for bad records, and writing output
 * whole. Users meet {@link dev.holdall.io.FileInput}, {@link dev.holdall.io.FileOutput},
 * {@link dev.holdall.io.BadRecord} and {@link dev.holdall.io.Storage}; the rest is for writers of formats.
 */
@NullMarked
package dev.holdall.io;

import org.jspecify.annotations.NullMarked;
