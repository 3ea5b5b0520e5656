package dev.holdall.internal.write;

import dev.holdall.internal.files.KeyNames;
import dev.holdall.internal.files.Marker;
import dev.holdall.internal.files.OutputPattern;
import dev.holdall.spi.storage.FileStorage;
import dev.holdall.spi.storage.StoredFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * The change that one write makes to an output. Keys are given by their names in paths.
 *
 * @param parts the staged files, by the paths that they are to get, in name order
 * @param replaced the old files that go
 * @param keys those whose files change
 * @param unfinished the keys that an earlier write left incomplete, and this one does not mend
 */
record Replacement(Map<String, StagedFile> parts, List<String> replaced, Set<String> keys, Set<String> unfinished) {
    /**
     * What is there before a write.
     *
     * @param found as {@link OutputPattern#find} gives it
     * @param markers those of earlier writes of this output that have left it incomplete
     * @param appends those of appends that have not finished
     */
    record Existing(OutputPattern pattern, List<StoredFile> found, List<Marker> markers, List<Marker> appends) {
        static Existing find(FileStorage storage, OutputPattern pattern) throws IOException {
            List<Marker> markers = new ArrayList<>();
            if (!pattern.isSingle()) {
                markers.addAll(Marker.read(storage, pattern.root, storage.list(Marker.folder(pattern.root))));
                markers.removeIf(marker -> !marker.output().tail.equals(pattern.tail));
            }
            List<Marker> appends = markers.stream().filter(Marker::isAppend).toList();
            markers.removeAll(appends);
            return new Existing(pattern, pattern.find(storage, (folder, children) -> {}), markers, appends);
        }

        List<String> files() {
            return found.stream()
                    .filter(file -> !file.folder())
                    .map(StoredFile::path)
                    .sorted()
                    .toList();
        }

        /** Those of folders without a file too. */
        Set<String> keys() {
            return pattern.keysOf(found.stream().map(StoredFile::path).toList());
        }

        Set<String> unfinished() {
            Set<String> keys = new TreeSet<>();
            for (Marker marker : markers) {
                keys.addAll(marker.keys().isEmpty() ? pattern.keysOf(files()) : marker.keys());
            }
            return keys;
        }

        /** Refuses what no job may do in this mode. An incomplete key is no output, so a rerun needs no other mode. */
        void check(WriteMode mode) throws IOException {
            if (mode == WriteMode.APPEND && !markers.isEmpty()) {
                throw new IOException(markers.get(0).explain());
            }
            Set<String> unfinished = unfinished();
            List<String> whole = files().stream()
                    .filter(file -> !unfinished.containsAll(pattern.keysOf(List.of(file))))
                    .filter(file -> appends.stream()
                            .noneMatch(append -> append.checkpointId().isEmpty() && append.hides(file)))
                    .toList();
            if (mode != WriteMode.CREATE || whole.isEmpty()) {
                return;
            }
            String advice = pattern.isKeyed()
                    ? "replaceKeys() to replace only the keys that this job writes, and keep all others"
                    : whole.size() == 1
                            ? "overwrite() to replace it"
                            : "overwrite() to replace all " + whole.size() + " files with such names";
            throw new IOException(whole.get(0) + " already exists. Write to another path, or call " + advice);
        }

        void refuseFolders(Set<String> wanted) throws IOException {
            for (StoredFile file : found) {
                if (file.folder() && wanted.contains(file.path())) {
                    throw new IOException(file.path() + " is a folder. To write into it, name its files, as in "
                            + file.name() + "/*.txt");
                }
            }
        }
    }

    /** The change that puts these parts in place, unless the mode refuses it. */
    static Replacement of(List<StagedFile> parts, Existing existing, WriteMode mode) throws IOException {
        existing.check(mode);
        OutputPattern pattern = existing.pattern;
        Set<String> unfinished = existing.unfinished();
        PartNames names = new PartNames(pattern, parts, null);
        Set<String> others = new TreeSet<>();
        if (pattern.isKeyed() && mode != WriteMode.REPLACE_ALL) {
            others.addAll(existing.keys());
            others.addAll(unfinished);
            others.removeIf(names::isWritten);
        }
        Map<String, StagedFile> byPath = names.paths(others, List.of());
        Set<String> paths = byPath.keySet();

        Predicate<String> isOther = file -> others.containsAll(pattern.keysOf(List.of(file)));
        List<String> kept = existing.files().stream().filter(isOther).toList();
        if (mode != WriteMode.REPLACE_KEYS && !kept.isEmpty()) {
            throw new IOException("it holds " + KeyNames.describe(pattern.keysOf(kept))
                    + ", which this job does not write. Nothing was changed. Call replaceKeys() to keep such keys, or"
                    + " replaceAll() to delete them");
        }
        existing.refuseFolders(paths);
        List<String> replaced =
                existing.files().stream().filter(isOther.negate()).toList();
        Set<String> keys = pattern.keysOf(paths);
        keys.addAll(pattern.keysOf(replaced));
        // In the other modes the output is then this job's alone, and so whole.
        unfinished.retainAll(mode == WriteMode.REPLACE_KEYS ? others : Set.of());
        return new Replacement(byPath, replaced, keys, unfinished);
    }

    /** The old files that a new one is renamed over. */
    List<String> overwritten() {
        return replaced.stream().filter(parts::containsKey).toList();
    }

    /** The old files that no new one is renamed over. */
    List<String> stale() {
        return replaced.stream().filter(file -> !parts.containsKey(file)).toList();
    }
}
