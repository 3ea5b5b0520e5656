package dev.holdall.internal.checkpoint;

import dev.holdall.internal.checkpoint.Candidate.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Finds the files that hold only the start of a file with a related name, as one does while logrotate copies or
 * compresses it. A rotated log that got no further than its banner has the same content as such a copy. It is left out
 * until the files show that the log has begun with that text more than once, which each run asks anew.
 */
final class Copies {
    private final Map<String, Candidate> byPath;
    private final List<Bookmark> bookmarks;

    /** For each file that has been asked about, those of its originals that begin with all of it. */
    private final Map<Candidate, List<Candidate>> holders = new HashMap<>();

    /** Filled when it is first needed. */
    private final Map<Candidate, List<Candidate>> byOriginal = new HashMap<>();

    Copies(Map<String, Candidate> byPath, List<Bookmark> bookmarks) {
        this.byPath = byPath;
        this.bookmarks = bookmarks;
    }

    /** Whether it holds only the start of a file that has been given a bookmark. */
    boolean isOfRecognizedFile(Candidate file) {
        return holders(file).stream().anyMatch(original -> original.before != null);
    }

    /** Whether a file that has been left out so far has turned out to be a log of its own. */
    boolean isCleared(Candidate file) {
        return !holders(file).isEmpty() && holders(file).stream().allMatch(log -> isEarlierLog(file, log));
    }

    private List<Candidate> holders(Candidate file) {
        return holders.computeIfAbsent(file, this::originalsHolding);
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
            if (!isEarlierLog(derived, original) && !isJustRotated(derived, original)) {
                derived.role = Role.COPY;
                derived.original = original;
            }
        } else if (holdsAllOf(derived, original)
                && (RotatedNames.isTwinOf(derived.path(), original.path()) || !original.isNewerThan(derived))) {
            // It may have been listed before its copy was complete.
            original.role = Role.WAITING;
            original.original = derived;
        }
    }

    /** Whether a file with which the log begins was written before it. A copy is not older than its last byte. */
    private boolean isEarlierLog(Candidate file, Candidate log) {
        return !RotatedNames.isTwinOf(file.path(), log.path())
                && ((isShort(file) && log.length() == file.length() && log.isNewerThan(file))
                        || (file.isAtRest() && isBanner(file, log)));
    }

    /** Whether the log has begun again since the last run: it has another inode, or has changed and is no longer. */
    private boolean isJustRotated(Candidate file, Candidate log) {
        return !RotatedNames.isTwinOf(file.path(), log.path())
                && isShort(file)
                // Logback and Log4j compress a log after they have begun the next.
                && (log.isNewerThan(file) || RotatedNames.isCompressed(file.path()))
                && log.role == Role.READ
                && log.inode() != null
                && bookmarks.stream()
                        .filter(seen -> seen.path().equals(log.path()) && seen.missed() == 0)
                        .anyMatch(seen -> !Objects.equals(seen.inode(), log.inode()) || seen.offset() >= log.length())
                // A series of ever longer copies has been transferred with its log.
                && rotatedFiles(log, file).noneMatch(other -> other.isStartOf(log) && other.length() != file.length());
    }

    /** A touch or a transfer changes times and inodes too, so those never decide about more than a few lines. */
    private static boolean isShort(Candidate file) {
        return file.length() <= Fingerprints.END_BYTES;
    }

    /** Whether another of the log's rotated files, which cannot be a copy of it, begins with the same text. */
    private boolean isBanner(Candidate file, Candidate log) {
        return rotatedFiles(log, file)
                .anyMatch(other -> file.hasHeadOf(other) && !other.isStartOf(log) && file.isStartOf(other));
    }

    private Stream<Candidate> rotatedFiles(Candidate log, Candidate except) {
        if (byOriginal.isEmpty()) {
            byPath.values()
                    .forEach(file -> originals(file)
                            .forEach(original -> byOriginal
                                    .computeIfAbsent(original, unused -> new ArrayList<>())
                                    .add(file)));
        }
        return byOriginal.getOrDefault(log, List.of()).stream()
                .filter(other -> other != except && other.role != Role.WAITING);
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
