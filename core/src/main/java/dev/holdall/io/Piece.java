package dev.holdall.io;

/** Some encoded bytes, and how many records they account for. */
@SuppressWarnings("ArrayRecordComponent") // only passed along, never compared
record Piece(byte[] bytes, long records) {}
