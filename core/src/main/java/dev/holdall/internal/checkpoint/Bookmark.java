package dev.holdall.internal.checkpoint;

import org.jspecify.annotations.Nullable;

/**
 * How far one file has been read, and the digests that identify it.
 *
 * @param isCopy whether it was not read, because another file held the same bytes and perhaps more
 * @param isAssumed whether a record was taken to end at the offset only because the file seemed finished
 * @param lines the line ends before the offset, or {@link Content#UNKNOWN}
 * @param head the digest of the content's first bytes
 * @param tail the digest of the last bytes before the offset
 * @param version the digest of {@link Content#version}, if nothing in that version is left to read
 * @param inode the digest of its inode, if it is a local file
 * @param missed in how many runs in a row no file had this content
 * @param path where it was last seen
 */
record Bookmark(
        Origin origin,
        boolean isCopy,
        long offset,
        boolean isAssumed,
        long lines,
        String head,
        String tail,
        @Nullable String version,
        @Nullable String inode,
        int missed,
        String path) {
    /**
     * The reader that saw a file last.
     *
     * @param decoding the settings that the offset and the digests depend on
     */
    record Origin(String patterns, String decoding) {}

    Bookmark seenAt(String newPath, String patterns) {
        return new Bookmark(
                new Origin(patterns, origin.decoding),
                isCopy,
                offset,
                isAssumed,
                lines,
                head,
                tail,
                version,
                inode,
                0,
                newPath);
    }

    Bookmark missedAgain() {
        return new Bookmark(origin, isCopy, offset, isAssumed, lines, head, tail, version, inode, missed + 1, path);
    }
}
