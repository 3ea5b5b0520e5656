/**
 * What it takes to read a new file format. A {@link dev.holdall.spi.format.FileSet} lists the files and divides them
 * into partitions. A task gets each file's part as a {@link dev.holdall.spi.format.Slice}, and a
 * {@link dev.holdall.spi.format.Format} parses that into records. For one record to a line, extend
 * {@link dev.holdall.spi.format.LineFormat}.
 */
@NullMarked
package dev.holdall.spi.format;

import org.jspecify.annotations.NullMarked;
