package dev.holdall.internal.checkpoint;

import dev.holdall.Bag;
import dev.holdall.engine.HoldallException;
import dev.holdall.internal.checkpoint.Bookmark.Origin;
import dev.holdall.internal.checkpoint.Candidate.Role;
import dev.holdall.internal.compression.Compression;
import java.io.EOFException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds out which of a reader's files each bookmark belongs to.
 *
 * <p>A bookmark goes to at most one of the files that begin with what was read. So of two logs with the same banner,
 * the second is read from its start. A file without a bookmark is new, unless {@link Copies} finds that it repeats
 * another.
 */
public final class Recognition {
    /** A bookmark is kept for this many runs after its file has gone, as a listing can miss a file that is being renamed. */
    private static final int MAX_MISSED = 3;

    /** This many bookmarks of long files are kept beyond that. That of a short file might fit a new file by chance. */
    private static final int MAX_LONG_GONE = 100;

    /**
     * The reader whose files these are.
     *
     * @param decoding the settings that change what {@link Content} gives
     * @param exists whether there is a file at a path that the reader has not listed
     */
    public record Reader(String patterns, String decoding, boolean completeLinesOnly, Predicate<String> exists) {}

    private record Head(int length, String digest) {}

    private final Reader reader;
    private final List<Candidate> files;
    private final Map<String, Candidate> byPath = new HashMap<>();
    private final List<Bookmark> bookmarks;
    private final Copies copies;

    /** The indexes of the bookmarks that have found their file. */
    private final Set<Integer> taken = new HashSet<>();

    Recognition(Reader reader, List<? extends Content> contents, List<Bookmark> bookmarks) {
        this.reader = reader;
        this.files = contents.stream().map(Candidate::new).toList();
        this.bookmarks = bookmarks;
        files.forEach(file -> byPath.put(file.path(), file));
        this.copies = new Copies(byPath, bookmarks);
    }

    Advance run(Ledger ledger) {
        findUnchanged();
        findGrown();
        findRotated();
        findCopies();
        refuseAmbiguous();
        files.forEach(this::warnIfInDoubt);
        confirmUnchanged();
        Origin origin = new Origin(reader.patterns, reader.decoding);
        eachInParallel(withRole(Role.READ), file -> file.settle(origin, reader.completeLinesOnly));
        withRole(Role.UNCHANGED).forEach(file -> file.settle(origin, false));
        withRole(Role.COPY).forEach(file -> file.settle(origin, false));

        boolean isNewReader = bookmarks.stream().noneMatch(this::isOwn);
        List<Bookmark> removed = new ArrayList<>();
        List<Bookmark> added = new ArrayList<>();
        List<@Nullable Increment> increments = new ArrayList<>();
        for (Candidate file : files) {
            increments.add(file.increment);
            if (file.after != null) {
                added.add(file.after);
            }
        }
        List<Bookmark> lost = new ArrayList<>();
        for (int i = 0; i < bookmarks.size(); i++) {
            Bookmark bookmark = bookmarks.get(i);
            // A pattern that holds the date is new each day, and no reader comes back for the bookmarks of the old one.
            if (taken.contains(i) || isOwn(bookmark) || (isNewReader && !reader.exists.test(bookmark.path()))) {
                removed.add(bookmark);
                if (!taken.contains(i) && !isSuperseded(bookmark, added)) {
                    lost.add(bookmark);
                }
            }
        }
        lost.forEach(this::warnIfUnread);
        added.addAll(remembered(lost));
        boolean continues = !taken.isEmpty() || bookmarks.stream().anyMatch(each -> isOwn(each) && each.offset() > 0);
        long[] offsets = files.stream()
                .mapToLong(file -> file.after == null ? 0 : file.after.offset())
                .toArray();
        return new Advance(ledger, reader.patterns, removed, added, increments, offsets, continues);
    }

    /** A copy that now has a bookmark of its own must not leave one that would hide the next log with that text. */
    private static boolean isSuperseded(Bookmark copy, List<Bookmark> current) {
        return copy.isCopy()
                && current.stream()
                        .anyMatch(each -> each.offset() == copy.offset()
                                && each.head().equals(copy.head())
                                && each.tail().equals(copy.tail()));
    }

    /** The lost bookmarks to keep. Old ones age only when another joins them, so that an idle run has nothing to save. */
    private static List<Bookmark> remembered(List<Bookmark> lost) {
        List<Bookmark> begun = lost.stream().filter(each -> each.offset() > 0).toList();
        boolean ages = begun.stream().anyMatch(each -> each.missed() == MAX_MISSED);
        return Stream.concat(
                        begun.stream()
                                .filter(each -> each.missed() < MAX_MISSED)
                                .map(Bookmark::missedAgain),
                        begun.stream()
                                .filter(each -> each.missed() >= MAX_MISSED && each.offset() > Fingerprints.END_BYTES)
                                .sorted(Comparator.comparingInt(Bookmark::missed))
                                .limit(MAX_LONG_GONE)
                                .map(each -> ages ? each.missedAgain() : each))
                .toList();
    }

    /** A file of which nothing has been read has no content to be known by, so its name has to do. */
    private void warnIfUnread(Bookmark lost) {
        boolean isGone = lost.offset() > 0
                || !(byPath.containsKey(lost.path())
                        || files.stream()
                                .anyMatch(file ->
                                        RotatedNames.originals(file.path()).contains(lost.path())));
        if (lost.version() == null && lost.missed() == 0 && isGone) {
            warn(lost.path() + " is missing, and its last record has not been read, as it looked unfinished."
                    + " Put the file back, or use a pattern that matches its new name");
        }
    }

    static void warn(String message) {
        System.getLogger("dev.holdall").log(System.Logger.Level.WARNING, message);
    }

    /** A listing takes time, so it can show a file under its old name, where it is not read, and under its new one. */
    private void confirmUnchanged() {
        if (withRole(Role.READ).stream().anyMatch(file -> file.before == null)) {
            eachInParallel(withRole(Role.UNCHANGED), Candidate::confirm);
        }
    }

    private boolean isOwn(Bookmark bookmark) {
        return bookmark.origin().patterns().equals(reader.patterns);
    }

    /** Whether no file has the bookmark yet. Another reader keeps its own while its file is there and is not listed here. */
    private boolean isFree(int index) {
        Bookmark bookmark = bookmarks.get(index);
        return !taken.contains(index)
                && (isOwn(bookmark) || byPath.containsKey(bookmark.path()) || !reader.exists.test(bookmark.path()));
    }

    private void give(int index, Candidate file) {
        taken.add(index);
        file.before = bookmarks.get(index);
    }

    private List<Candidate> withRole(Role role) {
        return files.stream().filter(file -> file.role == role).toList();
    }

    /** Reads nothing of a file that has kept its path. Those choose first, since two files can have equal versions. */
    private void findUnchanged() {
        Map<String, List<Integer>> byVersion = new HashMap<>();
        for (boolean samePath : new boolean[] {true, false}) {
            byVersion.clear();
            for (int i = 0; i < bookmarks.size(); i++) {
                Bookmark bookmark = bookmarks.get(i);
                if (bookmark.version() != null && !taken.contains(i)) {
                    String key = bookmark.version() + (samePath ? bookmark.path() : "");
                    byVersion.computeIfAbsent(key, unused -> new ArrayList<>()).add(i);
                }
            }
            for (Candidate file : withRole(Role.READ)) {
                for (int i : byVersion.getOrDefault(file.version + (samePath ? file.path() : ""), List.of())) {
                    Bookmark bookmark = bookmarks.get(i);
                    if (bookmark.isCopy() && startsAlike(file, bookmark)) {
                        // It is looked at all the same: if its original has gone, it takes over what is left to read.
                        file.look(prints -> prints.assume(bookmark));
                    } else if (!bookmark.isCopy()
                            && file.before == null
                            && isFree(i)
                            && ((samePath && bookmark.missed() == 0) || isRenamed(file, bookmark))) {
                        give(i, file);
                        file.role = Role.UNCHANGED;
                    }
                }
            }
        }
    }

    /** An editor renames a file to its backup. The file that it writes in its place may go on from the bookmark. */
    private boolean isRenamed(Candidate file, Bookmark bookmark) {
        boolean isRotatedObject =
                file.inode() == null && (hasLog(file) || RotatedNames.losesStamp(bookmark.path(), file.path()));
        return !RotatedNames.isBackupOf(file.path(), bookmark.path())
                && startsAlike(file, bookmark)
                // An object's version may be no more than a digest of its content.
                && !(isRotatedObject && isShared(file, bookmark));
    }

    /**
     * Whether a file only shares its banner with the log of the bookmark, which has been deleted. Text that several of a
     * log's files begin with identifies none of them, so the rotation must also have led from one name to the other.
     */
    private boolean isLaterLog(Candidate file, Bookmark bookmark) {
        return (bookmark.missed() > 0 || RotatedNames.losesStamp(bookmark.path(), file.path()))
                && RotatedNames.areKin(bookmark.path(), file.path())
                && !isShifted(file, bookmark)
                && isShared(file, bookmark);
    }

    /** Whether another of the log's files begins with the bookmark's text too. */
    private boolean isShared(Candidate file, Bookmark bookmark) {
        String plain = Compression.stripExtension(file.path());
        return kinOf(file)
                .anyMatch(other -> !Compression.stripExtension(other.path()).equals(plain)
                        && startsAlike(other, bookmark)
                        && endsAlike(other, bookmark));
    }

    /** Whether its number has moved as those of the log's recognized files have. */
    private boolean isShifted(Candidate file, Bookmark bookmark) {
        Integer shift = RotatedNames.shift(bookmark.path(), file.path());
        if (shift == null || bookmark.missed() > 0) {
            return false;
        }
        List<Integer> others = kinOf(file)
                // An equal object may have been recognized in another's place.
                .filter(other -> other != file
                        && other.before != null
                        && (other.inode() != null || other.before.offset() != bookmark.offset()))
                .flatMap(other -> Stream.ofNullable(
                        RotatedNames.shift(Objects.requireNonNull(other.before).path(), other.path())))
                .toList();
        // A local file that is only renamed keeps its version, and only logrotate compresses one as it moves it up.
        return others.isEmpty() ? shift > 0 || (shift < 0 && file.inode() == null) : others.contains(shift);
    }

    private boolean hasLog(Candidate file) {
        return RotatedNames.originals(file.path()).stream().anyMatch(byPath::containsKey);
    }

    private Stream<Candidate> kinOf(Candidate file) {
        return files.stream()
                .filter(other -> other.role != Role.WAITING && RotatedNames.areKin(other.path(), file.path()));
    }

    private void findGrown() {
        Map<Head, List<Integer>> byHead = new HashMap<>();
        Set<Integer> headLengths = new HashSet<>();
        for (int i = 0; i < bookmarks.size(); i++) {
            if (!taken.contains(i)
                    && !bookmarks.get(i).isCopy()
                    && bookmarks.get(i).offset() > 0) {
                int length = (int) Math.min(bookmarks.get(i).offset(), Fingerprints.END_BYTES);
                headLengths.add(length);
                byHead.computeIfAbsent(new Head(length, bookmarks.get(i).head()), unused -> new ArrayList<>())
                        .add(i);
            }
        }
        Map<Candidate, List<Integer>> fitting = new LinkedHashMap<>();
        withRole(Role.READ).forEach(file -> fitting.put(file, new ArrayList<>()));
        eachInParallel(
                fitting.keySet(),
                file -> findFitting(file, headLengths, byHead, Objects.requireNonNull(fitting.get(file))));

        Map<Integer, List<Candidate>> rivals = new HashMap<>();
        fitting.forEach((file, own) -> own.forEach(
                i -> rivals.computeIfAbsent(i, unused -> new ArrayList<>()).add(file)));
        List<Integer> furthestFirst = new ArrayList<>(rivals.keySet());
        furthestFirst.sort(
                Comparator.<Integer>comparingLong(i -> -bookmarks.get(i).offset())
                        .thenComparing(i -> bookmarks.get(i).missed())
                        .thenComparing(i -> i));
        for (int i : furthestFirst) {
            long offset = bookmarks.get(i).offset();
            List<Candidate> free = Objects.requireNonNull(rivals.get(i)).stream()
                    .filter(file -> file.before == null && !isLaterLog(file, bookmarks.get(i)))
                    // A copy must not be read on from the bookmark of another log with the same banner.
                    .filter(file -> file.length() == offset || !copies.isOfRecognizedFile(file))
                    .toList();
            if (!free.isEmpty() && isFree(i)) {
                give(i, choose(free, bookmarks.get(i).path()));
            }
        }
    }

    /** The file at the bookmark's path, unless one of a related name is longer. Without such a file, the longest. */
    private Candidate choose(List<Candidate> rivals, String path) {
        Candidate longest = Collections.max(rivals, Comparator.comparingLong(Candidate::length));
        Candidate unmoved = byPath.get(path);
        boolean keeps = unmoved != null
                && rivals.contains(unmoved)
                && (unmoved.length() == longest.length() || !RotatedNames.areRelated(longest.path(), path));
        return keeps ? Objects.requireNonNull(unmoved) : longest;
    }

    /** Adds the bookmarks whose bytes the file begins with. */
    private void findFitting(
            Candidate file, Set<Integer> headLengths, Map<Head, List<Integer>> byHead, List<Integer> fitting) {
        try {
            if (file.look(Fingerprints::isEmpty)) {
                file.role = Role.WAITING;
                return;
            }
            for (int length : headLengths) {
                String digest = file.look(prints -> prints.head(length));
                fitting.addAll(digest == null ? List.of() : byHead.getOrDefault(new Head(length, digest), List.of()));
            }
            List<Long> offsets =
                    fitting.stream().map(i -> bookmarks.get(i).offset()).toList();
            file.look(prints -> prints.prepare(offsets));
            fitting.removeIf(i -> !endsAlike(file, bookmarks.get(i)));
            file.look(Fingerprints::compact);
        } catch (HoldallException e) {
            String source = Compression.stripExtension(file.path());
            if (!(e.getCause() instanceof EOFException) || source.equals(file.path()) || !byPath.containsKey(source)) {
                throw e;
            }
            // It is cut short because it is still being compressed.
            file.role = Role.WAITING;
            fitting.clear();
        }
    }

    private static boolean startsAlike(Candidate file, Bookmark bookmark) {
        return bookmark.head().equals(file.look(prints -> prints.head(bookmark.offset())));
    }

    private static boolean endsAlike(Candidate file, Bookmark bookmark) {
        return bookmark.tail().equals(file.look(prints -> prints.tail(bookmark.offset())));
    }

    /** A log is finished once its writer has written to the next one, and not already when it has been renamed. */
    private void findRotated() {
        for (Candidate file : withRole(Role.READ)) {
            boolean renamed = file.before != null && !file.before.path().equals(file.path());
            Candidate successor = byPath.get(RotatedNames.successor(file.path()));
            if (successor == null && renamed) {
                successor = byPath.get(Objects.requireNonNull(file.before).path());
            }
            file.isRotated = successor != null
                    && successor.role != Role.WAITING
                    && !(successor.role == Role.READ && successor.isStartOf(file));
        }
    }

    private void findCopies() {
        for (int i = 0; i < bookmarks.size(); i++) {
            Bookmark copy = bookmarks.get(i);
            if (copy.isCopy() && isFree(i)) {
                for (Candidate file : withRole(Role.READ)) {
                    if (file.before == null
                            && isExactly(file, copy)
                            && RotatedNames.areKin(copy.path(), file.path())
                            && !RotatedNames.isRotationOf(copy.path(), file.path())
                            && !isLaterLog(file, copy)
                            && !copies.isCleared(file)) {
                        give(i, file);
                        file.role = Role.COPY;
                        break;
                    }
                }
            }
        }
        files.forEach(copies::compareWithOriginals);
    }

    /** Where two histories would have left the same files, the run takes the one in which less is new, and says so. */
    private void warnIfInDoubt(Candidate file) {
        Candidate whole = file.original;
        Bookmark before = file.before;
        if (whole != null
                && !RotatedNames.isTwinOf(file.path(), whole.path())
                && !RotatedNames.isTwinOf(whole.path(), file.path())
                && (file.role == Role.COPY || file.isAtRest())) {
            warn(file.path() + " is not read for now, as it holds only the text with which " + whole.path()
                    + " begins, and so may be a copy. If it is not, it is read once later files show that. To have it"
                    + " read now, give it a name that begins differently and that the reader matches");
        } else if (file.role == Role.READ
                && before != null
                && before.version() != null
                && before.path().equals(file.path())
                && RotatedNames.shift(before.path(), file.path()) != null
                && hasLog(file)
                && !isShifted(file, before)
                && isShared(file, before)) {
            warn("The first " + before.offset() + " bytes of " + file.path() + " are not read, as a file of that name"
                    + " held them in the last run. If this is a later log with the same banner, keep more rotated"
                    + " files, so that the two can be told apart");
        }
    }

    private static boolean isExactly(Candidate file, Bookmark bookmark) {
        return file.length() == bookmark.offset() && startsAlike(file, bookmark) && endsAlike(file, bookmark);
    }

    /** A bookmark has lost its file, and a file looks new. Refuses where they may well be the same. */
    private void refuseAmbiguous() {
        Candidate unknown = withRole(Role.READ).stream()
                .filter(file -> file.before == null)
                .findFirst()
                .orElse(null);
        for (int i = 0; unknown != null && i < bookmarks.size(); i++) {
            Bookmark lost = bookmarks.get(i);
            if (taken.contains(i) || !isOwn(lost) || lost.isCopy() || lost.missed() > 0 || lost.offset() == 0) {
                continue;
            }
            Candidate heir = byPath.get(lost.path());
            if (!lost.origin().decoding().equals(reader.decoding)) {
                throw new HoldallException("Cannot tell whether " + unknown.path() + " is new: " + lost.path()
                        + " was read as " + lost.origin().decoding() + ", and this reader decodes files as "
                        + reader.decoding + ". Go back to those settings, or begin a new checkpoint");
            } else if (heir != null
                    && heir.role == Role.READ
                    && heir.before == null
                    && !heir.look(prints -> heir.content.isResumable())) {
                throw new HoldallException(
                        "Cannot read " + heir.path()
                                + ": it has been rewritten since the checkpoint, and in this format the new records cannot be told from the old. With since(...), new records have to come in files with new names");
            }
        }
    }

    /** Each action may read a whole file. The failure of the first file that has one is thrown as it is. */
    private static void eachInParallel(Collection<Candidate> some, Consumer<Candidate> action) {
        List<Candidate> all = List.copyOf(some);
        if (all.size() <= 2) {
            all.forEach(action);
            return;
        }
        AtomicReferenceArray<@Nullable HoldallException> failures = new AtomicReferenceArray<>(all.size());
        Bag.range(0, all.size(), Math.min(all.size(), 256)).forEachParallel(index -> {
            try {
                action.accept(all.get(index.intValue()));
            } catch (HoldallException e) {
                failures.set(index.intValue(), e);
            }
        });
        for (int i = 0; i < all.size(); i++) {
            HoldallException failure = failures.get(i);
            if (failure != null) {
                throw failure;
            }
        }
    }
}
