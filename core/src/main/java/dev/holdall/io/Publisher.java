package dev.holdall.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdall.engine.Engine;
import dev.holdall.engine.Job;
import dev.holdall.engine.Plan;
import dev.holdall.io.PartWriter.Part;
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
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Replaces an output with staged files. One file is renamed over the old one. Anything more happens under a marker,
 * which is on disk before the first change and is deleted once the last one is.
 */
final class Publisher {
    private final Storage storage;
    private final OutputPattern pattern;
    private final Staging staging;
    private final boolean overwrite;
    private final String marker;

    /** The old output when the run began. */
    private List<String> before = List.of();

    Publisher(Storage storage, OutputPattern pattern, Staging staging, boolean overwrite) {
        this.storage = storage;
        this.pattern = pattern;
        this.staging = staging;
        this.overwrite = overwrite;
        this.marker = Markers.path(pattern);
    }

    /** Refuses what cannot be written, before any work, and then opens the staging folder. */
    void begin(Engine engine) throws IOException {
        List<StoredFile> found = pattern.find(storage);
        before = replaceable(found);
        if (pattern.isSingle()) {
            refuseFolders(found, Set.of(pattern.toString()));
        }
        staging.open();
        // Executors may run as another user, and need to write there.
        if (storage.equals(Storage.local()) && engine.inProcess()) {
            LocalWrites.guard(staging.folder(), before);
        }
    }

    /** The old output. An incomplete one is no output, so a rerun needs no {@code overwrite()}. */
    private List<String> replaceable(List<StoredFile> found) throws IOException {
        List<String> old = found.stream()
                .filter(file -> !file.folder())
                .map(StoredFile::path)
                .sorted()
                .toList();
        if (!old.isEmpty() && !overwrite && !isMarked()) {
            throw new IOException(old.get(0) + " already exists. Call overwrite() to replace it");
        }
        return old;
    }

    private static void refuseFolders(List<StoredFile> found, Set<String> wanted) throws IOException {
        for (StoredFile file : found) {
            if (file.folder() && wanted.contains(file.path())) {
                throw new IOException(file.path() + " is a folder. To write into it, name its files, as in "
                        + file.name() + "/*.txt");
            }
        }
    }

    /** No rerun could mend a kill in mid-publishing if the files that it needs were among those replaced. */
    void refuseOwnInput(Plan<?> plan, Job job) {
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
                            + ", which this output would replace. Write to other names, or to a single file");
                }
            }
        } catch (IOException e) {
            throw FileOutput.cannotWrite(pattern.toString(), e);
        }
    }

    private static List<InputFile> inputsOf(Plan<?> plan, Job job) {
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

    /** Returns where the parts now are, in order. */
    List<String> publish(List<Part> parts) throws IOException {
        Map<String, Part> byPath = new TreeMap<>(NameOrder::compare);
        List<String> paths = pathsOf(parts);
        for (int i = 0; i < parts.size(); i++) {
            byPath.put(paths.get(i), parts.get(i));
        }
        checkCurrent();
        List<StoredFile> found = pattern.find(storage);
        List<String> old = replaceable(found);
        refuseFolders(found, byPath.keySet());
        if (pattern.isSingle()) {
            storage.move(parts.get(0).path(), paths.get(0));
            staging.tidy(staging::syncFolders);
        } else {
            replace(byPath, old, found);
        }
        return List.copyOf(byPath.keySet());
    }

    private List<String> pathsOf(List<Part> parts) {
        if (pattern.isKeyed()) {
            List<@Nullable String> keys = new ArrayList<>();
            parts.forEach(part -> keys.add(part.key()));
            return pattern.paths(keys);
        }
        List<String> paths = new ArrayList<>();
        for (int i = 0; i < parts.size(); i++) {
            paths.add(pattern.path(i, parts.size()));
        }
        return paths;
    }

    private void replace(Map<String, Part> parts, List<String> old, List<StoredFile> found) throws IOException {
        boolean wasWhole = !isMarked();
        List<String> stale =
                old.stream().filter(file -> !parts.containsKey(file)).toList();
        List<String> touched = Collections.synchronizedList(new ArrayList<>());
        try {
            mark();
            checkCurrent();
            // Stale names go first: where case is ignored, one of them may be a new name too.
            Requests.each(storage, stale, file -> {
                touched.add(file);
                storage.delete(file);
            });
            prune(wasWhole ? foldersOf(stale) : foldersAmong(found));
            Requests.each(storage, parts.keySet(), file -> {
                touched.add(file);
                storage.move(Objects.requireNonNull(parts.get(file)).path(), file);
            });
            for (String folder : foldersOf(touched)) {
                storage.sync(folder);
            }
            staging.syncFolders();
            checkCurrent();
            storage.delete(marker);
            storage.sync(Markers.folder(pattern.root));
        } catch (IOException | RuntimeException e) {
            staging.tidy(() -> retreat(touched, old.isEmpty(), wasWhole));
            throw e;
        } finally {
            staging.tidy(() -> Staging.deleteIfEmpty(storage, Markers.folder(pattern.root)));
        }
    }

    /** After a failure, goes back to how things were if it can, and otherwise leaves the output marked. */
    private void retreat(List<String> touched, boolean isFirst, boolean wasWhole) throws IOException {
        if (!touched.isEmpty()) {
            mark();
        }
        if (!staging.isCurrent()) {
            return;
        }
        if (isFirst) {
            Requests.each(storage, touched, storage::delete);
        }
        prune(foldersOf(touched));
        if (isFirst || (wasWhole && touched.isEmpty())) {
            storage.delete(marker);
        }
    }

    private boolean isMarked() throws IOException {
        return !pattern.isSingle() && storage.find(marker) != null;
    }

    private void mark() throws IOException {
        if (!isMarked()) {
            String draft = staging.folder() + "/" + UUID.randomUUID();
            try (NewFile file = storage.create(draft)) {
                file.write(pattern.tail.getBytes(UTF_8));
                file.commit();
            }
            storage.sync(draft);
            storage.move(draft, marker);
        }
        storage.sync(Markers.folder(pattern.root));
        storage.sync(pattern.root);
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

    /** The folders between the output's root and these files, each before those inside it. */
    private NavigableSet<String> foldersOf(Collection<String> files) {
        NavigableSet<String> folders = new TreeSet<>();
        for (String file : files) {
            for (int end = file.lastIndexOf('/'); end > pattern.root.length(); end = file.lastIndexOf('/', end - 1)) {
                folders.add(file.substring(0, end));
            }
        }
        return folders;
    }
}
