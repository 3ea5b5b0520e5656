package dev.holdall.io;

import java.io.Serializable;

/**
 * A record that a reader skipped.
 *
 * @param line its first line, counted from 1
 * @param text the record as it stands in the file, with U+FFFD for bytes that are not text
 * @param reason what is wrong with it
 */
public record BadRecord(String file, long line, String text, String reason) implements Serializable {}
