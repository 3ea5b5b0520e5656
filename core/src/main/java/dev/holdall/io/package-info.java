/**
 * What all readers and outputs of files share: their settings, bad records, checkpoints and storages, and the base
 * classes for a format of your own.
 */
@NullMarked
package dev.holdall.io;

import org.jspecify.annotations.NullMarked;
