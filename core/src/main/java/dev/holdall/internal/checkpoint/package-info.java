/**
 * Records how far files have been read. {@link dev.holdall.internal.checkpoint.Ledger} keeps that on disk, and
 * {@link dev.holdall.internal.checkpoint.Recognition} finds those files again by their content.
 */
@NullMarked
package dev.holdall.internal.checkpoint;

import org.jspecify.annotations.NullMarked;
