package dev.holdall.internal.write;

import dev.holdall.internal.files.FileFailures;
import dev.holdall.internal.files.HeldFiles;
import dev.holdall.internal.files.LocalWrites;
import dev.holdall.internal.files.Marker;
import dev.holdall.internal.files.Markers;
import dev.holdall.internal.files.OutputPattern;
import dev.holdall.internal.files.Requests;
import dev.holdall.internal.write.Replacement.Existing;
import dev.holdall.spi.Job;
import dev.holdall.spi.Plan;
import dev.holdall.spi.format.InputFile;
import dev.holdall.spi.format.ReadsFiles;
import dev.holdall.spi.storage.FileStorage;
import dev.holdall.spi.storage.StoredFile;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Puts staged files in place. One file is renamed over the old one. Anything more happens under a {@link Marker}, which
 * is on disk before the first change and is deleted once the last one is. Files that are only added are an {@link
 * Append}.
 */
public final class Publisher {
    private final FileStorage storage;
    private final OutputPattern pattern;
    private final Staging staging;
    private final WriteMode mode;
    private final Transaction.@Nullable Member advancing;

    /** The old output when the run began. */
    private List<String> before = List.of();

    /** @param advancing null unless it is an append that advances a checkpoint */
    public Publisher(
            FileStorage storage,
            OutputPattern pattern,
            Staging staging,
            WriteMode mode,
            Transaction.@Nullable Member advancing) {
        this.advancing = advancing;
        this.storage = storage;
        this.pattern = pattern;
        this.staging = staging;
        this.mode = mode;
    }

    /** Refuses what cannot be written, before any work, and then opens the staging folder. */
    public void begin() throws IOException {
        Existing existing = Existing.find(storage, pattern);
        existing.check(mode);
        if (pattern.isSingle()) {
            existing.refuseFolders(Set.of(pattern.toString()));
        }
        before = mode == WriteMode.APPEND ? List.of() : existing.files();
        staging.open();
        if (advancing != null) {
            // They are also matched by name alone, in case the output has moved or its path is spelled differently.
            List<String> found = existing.appends().stream().map(Marker::path).toList();
            advancing.recover(
                    listed -> listed.equals(inOwnFolder(listed)) || found.contains(inOwnFolder(listed)),
                    listed -> Append.reveal(storage, inOwnFolder(listed)));
        }
        if (!existing.appends().isEmpty()) {
            settleAppends();
        }
        // Executors may run as another user, and need to write there.
        if (staging.isLocal()) {
            LocalWrites.guard(staging.folder(), before);
        }
    }

    private String inOwnFolder(String marker) {
        return Marker.folder(pattern.root) + marker.substring(marker.lastIndexOf('/'));
    }

    /** Takes back what killed appends have left. It lists the output again, since it now holds the lock. */
    private void settleAppends() throws IOException {
        Existing existing = Existing.find(storage, pattern);
        for (Marker marker : existing.appends()) {
            List<String> files = existing.files().stream().filter(marker::hides).toList();
            if (marker.checkpointId().isEmpty() || marker.checkpointId().equals(checkpointId())) {
                new Append(storage, marker, files).takeBack();
            }
        }
    }

    private String checkpointId() {
        return advancing == null ? "" : advancing.checkpointId;
    }

    /** Refuses a job that reads files which it replaces: after a kill during publishing, a rerun would lack its input. */
    public void refuseOwnInput(Plan<?> plan, Job job) {
        if (pattern.isSingle() || before.isEmpty()) {
            return;
        }
        try {
            Set<String> replaced = new HashSet<>();
            for (String file : before) {
                replaced.add(realPath(file));
            }
            for (InputFile file : inputsOf(plan, job)) {
                String path = file.stored().path();
                if (file.storage().equals(storage) && replaced.contains(realPath(path))) {
                    throw new IOException("the job reads " + path
                            + ", which belongs to this output. Write to other names, or to a single file");
                }
            }
        } catch (IOException e) {
            throw FileFailures.cannotWrite(pattern.toString(), e);
        }
    }

    static List<InputFile> inputsOf(Plan<?> plan, Job job) {
        List<InputFile> files = new ArrayList<>();
        Set<Plan<?>> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Deque<Plan<?>> todo = new ArrayDeque<>(List.of(plan)); !todo.isEmpty(); ) {
            Plan<?> node = todo.pop();
            if (!seen.add(node)) {
                continue;
            }
            todo.addAll(node.inputs());
            if (node instanceof Plan.Read<?> read && read.source() instanceof ReadsFiles source) {
                files.addAll(source.inputFiles());
            } else if (node instanceof Plan.Deferred<?> reader
                    && reader.inputs().isEmpty()) {
                // A reader that infers its types has no source until it has done so, and then remembers them.
                todo.add(reader.resolve(job));
            }
        }
        return files;
    }

    private String realPath(String file) throws IOException {
        try {
            return storage.realPath(file);
        } catch (NoSuchFileException gone) {
            return file;
        }
    }

    /** Returns where the parts now are, in order. An interrupt stops it before the first change, or not at all. */
    public List<String> publish(List<StagedFile> parts) throws IOException {
        checkCurrent();
        Existing existing = Existing.find(storage, pattern);
        if (Thread.currentThread().isInterrupted()) {
            throw FileFailures.interrupted();
        } else if (mode == WriteMode.APPEND) {
            return append(parts.stream().filter(part -> part.records() > 0).toList(), existing);
        }
        Replacement change = Replacement.of(parts, existing, mode);
        Requests.uninterruptibly(pattern.toString(), path -> {
            if (pattern.isSingle()) {
                refuseOtherOutputs(new Markers(storage), List.of(path));
                storage.move(parts.get(0).path(), path);
                staging.tidy(staging::syncFolders);
            } else {
                HeldFiles old = new HeldFiles(staging.isLocal() ? change.overwritten() : List.of());
                try (old) {
                    replace(existing, change);
                }
            }
        });
        return List.copyOf(change.parts().keySet());
    }

    private List<String> append(List<StagedFile> parts, Existing existing) throws IOException {
        existing.check(mode);
        String id = OutputPattern.newAppendId();
        Map<String, StagedFile> added = new PartNames(pattern, parts, id).paths(existing.keys(), existing.files());
        refuseOtherOutputs(new Markers(storage), added.keySet());
        Append append = new Append(storage, Marker.ofAppend(pattern, id, checkpointId()), added.keySet());
        Requests.uninterruptibly(pattern.toString(), unused -> {
            if (!added.isEmpty()) {
                add(append, added);
            }
            if (advancing != null) {
                advancing.prepared(added.isEmpty() ? null : append);
            }
        });
        return List.copyOf(added.keySet());
    }

    private void add(Append append, Map<String, StagedFile> parts) throws IOException {
        try {
            append.prepare(parts, staging);
            checkCurrent();
            if (advancing == null) {
                append.reveal();
                // A run that took over before this may have seen the marker, and be deleting the files.
                checkCurrent();
            }
        } catch (IOException | RuntimeException e) {
            staging.tidy(() -> {
                if (storage.find(append.marker().path()) == null) {
                    append.marker().store(storage, staging.folder());
                }
                append.takeBack();
            });
            throw e;
        }
    }

    private void replace(Existing existing, Replacement change) throws IOException {
        Marker marker = Marker.of(pattern, change.keys());
        List<String> touched = Collections.synchronizedList(new ArrayList<>());
        try {
            if (!change.keys().isEmpty()) {
                marker.store(storage, staging.folder());
            }
            checkCurrent();
            checkAlone(existing, change);
            // Stale names go first: where case is ignored, one of them may be a new name too.
            Requests.each(storage, change.stale(), file -> {
                touched.add(file);
                storage.delete(file);
            });
            prune(existing.markers().isEmpty() ? pattern.foldersOf(change.stale()) : foldersAmong(existing.found()));
            Requests.each(storage, change.parts().keySet(), file -> {
                touched.add(file);
                storage.move(Objects.requireNonNull(change.parts().get(file)).path(), file);
            });
            for (String folder : pattern.foldersOf(touched)) {
                storage.sync(folder);
            }
            staging.syncFolders();
            checkCurrent();
            if (!change.unfinished().isEmpty()) {
                Marker.of(pattern, change.unfinished()).store(storage, staging.folder());
            }
            for (Marker earlier : existing.markers()) {
                storage.delete(earlier.path());
            }
            storage.delete(marker.path());
            storage.sync(Marker.folder(pattern.root));
        } catch (IOException | RuntimeException e) {
            boolean onlyAdded =
                    change.replaced().isEmpty() && existing.markers().isEmpty();
            staging.tidy(() -> retreat(marker, touched, onlyAdded));
            throw e;
        }
    }

    /**
     * Outputs with other paths have other locks, though their names may overlap. Each stores its marker before it looks
     * for those of others, so of two that would change the same file at least one stops here.
     */
    private void checkAlone(Existing existing, Replacement change) throws IOException {
        Markers markers = new Markers(storage);
        // A folder that the listing does not come to is not there, and need not be asked for markers.
        pattern.foldersOf(change.parts().keySet()).forEach(folder -> markers.note(folder, List.of()));
        List<String> files = new Existing(pattern, pattern.find(storage, markers::note), List.of(), List.of()).files();
        refuseOtherOutputs(markers, change.parts().keySet());
        refuseOtherOutputs(markers, change.replaced());
        if (!files.equals(existing.files())) {
            throw new IOException("another job is changing its files");
        }
    }

    private void refuseOtherOutputs(Markers markers, Collection<String> files) throws IOException {
        for (String file : files) {
            for (Marker marker : markers.over(file)) {
                if (!marker.output().toString().equals(pattern.toString())) {
                    throw new IOException(file + " also belongs to another output: " + marker.explain());
                }
            }
        }
    }

    /** After a failure, goes back to how things were if it can, and otherwise leaves the output marked. */
    private void retreat(Marker marker, List<String> touched, boolean onlyAdded) throws IOException {
        if (touched.isEmpty()) {
            storage.delete(marker.path());
        } else if (!staging.isCurrent()) {
            // The job that took over deletes the markers that it has seen.
            Marker.of(pattern, marker.keys()).store(storage, staging.folder());
        } else {
            if (storage.find(marker.path()) == null) {
                marker.store(storage, staging.folder());
            }
            if (onlyAdded) {
                Requests.each(storage, touched, storage::delete);
            }
            prune(pattern.foldersOf(touched));
            if (onlyAdded) {
                storage.delete(marker.path());
            }
        }
    }

    private void checkCurrent() throws IOException {
        if (!staging.isCurrent()) {
            throw new IOException("another job has begun to write it");
        }
    }

    /** Deletes those of the folders that are empty, or hold only each other. */
    private void prune(NavigableSet<String> folders) throws IOException {
        for (String folder : folders.descendingSet()) {
            Staging.deleteIfEmpty(storage, folder);
        }
    }

    /** A killed run may have left any of these empty. */
    private static NavigableSet<String> foldersAmong(List<StoredFile> found) {
        return found.stream()
                .filter(StoredFile::folder)
                .map(StoredFile::path)
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
