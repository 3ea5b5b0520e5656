package dev.holdall.internal.checkpoint;

import dev.holdall.internal.checkpoint.Bookmark.Origin;
import dev.holdall.internal.files.FileFailures;
import dev.holdall.internal.files.LocalVersion.Stamp;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One listed file, what it has been recognized as, and from that what is new in it. */
final class Candidate {
    /** A program writes the lines of one entry together. */
    private static final Duration ENTRY_TIMEOUT = Duration.ofHours(1);

    /** A quiet program can keep the second half of a line in its buffer for hours. */
    private static final Duration LINE_TIMEOUT = Duration.ofDays(1);

    enum Role {
        /** To be read from its bookmark on, or from its start if it has none. */
        READ,
        /** Exactly as when all of it had been read. */
        UNCHANGED,
        /** Holds only what another file does. */
        COPY,
        /** To be looked at again in the next run. */
        WAITING
    }

    interface Look<R extends @Nullable Object> {
        R at(Fingerprints prints) throws IOException;
    }

    final Content content;
    final @Nullable String version;
    private final Fingerprints prints;

    Role role = Role.READ;

    @Nullable
    Bookmark before;

    /** The file that holds all of it, if that has been found out in this run. */
    @Nullable
    Candidate original;

    /** Whether its writer has gone on to another file. */
    boolean isRotated;

    // The results of settle().
    @Nullable
    Bookmark after;

    @Nullable
    Increment increment;

    Candidate(Content content) {
        this.content = content;
        this.prints = new Fingerprints(content);
        String full = content.version();
        this.version = full == null ? null : Fingerprints.digest(full);
    }

    String path() {
        return content.path();
    }

    @Nullable
    String inode() {
        Stamp stamp = content.stamp();
        return stamp == null ? null : Fingerprints.digest(stamp.inode());
    }

    /** False if the storage does not tell. */
    boolean isNewerThan(Candidate other) {
        Stamp own = content.stamp();
        Stamp its = other.content.stamp();
        return own != null && its != null && own.modifiedMicros() > its.modifiedMicros();
    }

    /** Runs something that reads the file, and names the file if it fails. */
    <R extends @Nullable Object> R look(Look<R> look) {
        try {
            return look.at(prints);
        } catch (IOException e) {
            throw FileFailures.cannotRead(path(), e);
        }
    }

    void confirm() {
        look(unused -> {
            content.confirm();
            return true;
        });
    }

    long length() {
        return look(Fingerprints::length);
    }

    /** Whether no program can still be copying into it. Where the storage tells no times, that is assumed. */
    boolean isAtRest() {
        return look(unused -> content.isSealed() || content.lastModified() == null || isQuietFor(ENTRY_TIMEOUT));
    }

    /** The part of {@link #isStartOf} that reads only the other's first bytes. */
    boolean hasHeadOf(Candidate other) {
        long length = length();
        return Objects.equals(look(own -> own.head(length)), other.look(its -> its.head(length)));
    }

    boolean isStartOf(Candidate other) {
        long length = length();
        return hasHeadOf(other) && Objects.equals(look(own -> own.tail(length)), other.look(its -> its.tail(length)));
    }

    /** Finds its increment and its next bookmark. */
    void settle(Origin origin, boolean completeLinesOnly) {
        try {
            after = switch (role) {
                case READ -> read(origin, completeLinesOnly);
                case UNCHANGED -> Objects.requireNonNull(before).seenAt(path(), origin.patterns());
                case COPY -> isCovered() ? bookmark(origin, prints.length(), false, Content.UNKNOWN, true) : null;
                case WAITING -> null;
            };
        } catch (IOException e) {
            throw FileFailures.cannotRead(path(), e);
        }
    }

    /** Until all of a copy has been read from its original, it may yet become the only place to read the rest. */
    private boolean isCovered() throws IOException {
        return original == null || (original.after != null && original.after.offset() >= prints.length());
    }

    private Bookmark read(Origin origin, boolean completeLinesOnly) throws IOException {
        long length = prints.length();
        long from = before == null ? 0 : before.offset();
        long lines = before == null ? 0 : before.lines();
        boolean wasAssumed = before != null && before.isAssumed();
        if (from == length) {
            return bookmark(origin, length, wasAssumed, lines, true);
        } else if (from > 0 && !content.isResumable()) {
            throw new IOException("it has grown since the checkpoint, and this reader cannot begin in the middle of"
                    + " such a file. With since(...), new records have to come in new files");
        }

        boolean sealed = content.isSealed() || !content.isResumable();
        boolean finished = sealed || isRotated || isQuietFor(LINE_TIMEOUT);
        Content.End end = content.isResumable() && (!finished || completeLinesOnly) ? content.end(from, lines) : null;
        if (end == null || (end.leavesWholeLines() && (finished || isQuietFor(ENTRY_TIMEOUT)))) {
            increment = increment(from, length, lines, finished);
            return bookmark(origin, length, true, Content.UNKNOWN, true);
        }
        long to = end.offset();
        increment = from < to ? increment(from, to, lines, finished) : null;
        return bookmark(origin, to, wasAssumed && from == to, end.lines(), to > 0 && (sealed || to == length));
    }

    /** A file that seemed finished may have gone on within its last record. If only the line end was late, no harm is done. */
    private Increment increment(long from, long to, long lines, boolean finished) throws IOException {
        Content.Rest rest =
                before != null && before.isAssumed() ? content.rest(from, to) : new Content.Rest(from, true);
        return new Increment(
                rest.isBlank() ? rest.end() : from,
                rest.end(),
                to,
                rest.end() == from ? lines : Content.UNKNOWN,
                content.seekableLength() != Content.UNKNOWN,
                finished);
    }

    private boolean isQuietFor(Duration time) throws IOException {
        Instant modified = content.lastModified();
        return modified != null && modified.plus(time).isBefore(Instant.now());
    }

    private Bookmark bookmark(Origin origin, long offset, boolean isAssumed, long lines, boolean isAll)
            throws IOException {
        return new Bookmark(
                origin,
                role == Role.COPY,
                offset,
                isAssumed,
                lines,
                Objects.requireNonNull(prints.head(offset)),
                Objects.requireNonNull(prints.tail(offset)),
                isAll ? version : null,
                inode(),
                0,
                path());
    }
}
