package dev.holdall.internal.checkpoint;

import dev.holdall.internal.checkpoint.Candidate.Role;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Finds the files that hold only the start of a file with a related name, as one does while logrotate copies or
 * compresses it. A rotated log that got no further than its banner has the same content as such a copy, so modification
 * times and inodes decide between the two.
 */
final class Copies {
    private final Map<String, Candidate> byPath;
    private final List<Bookmark> bookmarks;

    /** For each file that has been asked about, those of its originals that begin with all of it. */
    private final Map<Candidate, List<Candidate>> holders = new HashMap<>();

    Copies(Map<String, Candidate> byPath, List<Bookmark> bookmarks) {
        this.byPath = byPath;
        this.bookmarks = bookmarks;
    }

    /** Whether it holds only the start of a file that has been given a bookmark. */
    boolean isOfRecognizedFile(Candidate file) {
        return holders.computeIfAbsent(file, this::originalsHolding).stream()
                .anyMatch(original -> original.before != null);
    }

    private List<Candidate> originalsHolding(Candidate file) {
        return originals(file).stream()
                .filter(original -> original.role != Role.WAITING && file.isStartOf(original))
                .toList();
    }

    /** Changes the role of this file, or of one that it may be a copy of, if it has no bookmark and repeats the other. */
    void compareWithOriginals(Candidate file) {
        originals(file).forEach(original -> compare(original, file));
    }

    private void compare(Candidate original, Candidate derived) {
        if (holdsAllOf(original, derived)) {
            if (mayShareBanner(original, derived, derived.length())) {
                // If it were a copy, the log would have grown since, and would still be the same file.
                if (original.length() == derived.length() || isReplaced(original)) {
                    return;
                }
                Recognition.warn(derived.path() + " is not read, as it holds only the lines with which "
                        + original.path() + " begins, and so looks like a copy of it");
            }
            derived.role = Role.COPY;
            derived.original = original;
        } else if (holdsAllOf(derived, original) && !mayShareBanner(original, derived, original.length())) {
            // It may have been listed before its copy was complete.
            original.role = Role.WAITING;
        }
    }

    /** Whether the bytes that a log has in common with its rotated file are few, and the log was written to later. */
    private static boolean mayShareBanner(Candidate log, Candidate rotated, long commonBytes) {
        return commonBytes <= Fingerprints.END_BYTES
                && RotatedNames.isRotationOf(rotated.path(), log.path())
                && log.isNewerThan(rotated);
    }

    /** Whether the last run saw another file at this path, so that the log is rotated by renaming and not by copying. */
    private boolean isReplaced(Candidate log) {
        return bookmarks.stream()
                .anyMatch(seen -> seen.path().equals(log.path())
                        && seen.missed() == 0
                        && !Objects.equals(seen.inode(), log.inode()));
    }

    /** Whether a file that is being read, or has a bookmark, holds all of one that would otherwise be read from its start. */
    private static boolean holdsAllOf(Candidate whole, Candidate part) {
        return part.role == Role.READ
                && part.before == null
                && (whole.role == Role.READ || whole.before != null)
                && part.isStartOf(whole);
    }

    private List<Candidate> originals(Candidate file) {
        return RotatedNames.originals(file.path()).stream()
                .filter(byPath::containsKey)
                .map(path -> Objects.requireNonNull(byPath.get(path)))
                .toList();
    }
}
