package dev.holdall.internal.files;

import dev.holdall.engine.HoldallException;
import dev.holdall.spi.storage.FileStorage;
import dev.holdall.spi.storage.StoredFile;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the {@link Marker}s of incomplete outputs, for one reader or writer. Their folder has a fixed name, so that
 * takes one request for each folder above the files, and none for a folder that has been listed.
 */
public final class Markers {
    private static final int MAX_LISTINGS = 4;

    /** A pinned file, and its path without links. */
    public record Pinned(StoredFile file, String realPath) {}

    private final FileStorage storage;

    /** The markers of the outputs whose root is a folder. */
    private final Map<String, List<Marker>> byRoot = new HashMap<>();

    private boolean sawWriter;

    public Markers(FileStorage storage) {
        this.storage = storage;
    }

    /**
     * The pinned files of a pattern, none of which belongs to an incomplete output.
     *
     * <p>A write that ends between the listing and the look at its marker would go unseen. So where one is under way,
     * the files must be the same before and after that look, unless they keep changing, as a growing log does.
     */
    public List<Pinned> find(String pattern, BiConsumer<String, List<StoredFile>> onListed) {
        List<Pinned> before = List.of();
        for (int tried = 1; ; tried++) {
            sawWriter = false;
            List<Pinned> files = new ArrayList<>();
            for (StoredFile file : withoutUnfinishedAppends(pattern, onListed.andThen(this::note))) {
                files.add(pin(file));
            }
            for (Pinned file : files) {
                check(file);
            }
            if (!sawWriter || files.equals(before) || tried == MAX_LISTINGS) {
                return files;
            }
            before = files;
            byRoot.clear();
        }
    }

    /**
     * An append's marker is stored before its first file. So if one of its files was listed and the marker is gone
     * after that, the append has ended, and a second listing finds all of its files, or none if it was taken back.
     */
    private List<StoredFile> withoutUnfinishedAppends(String pattern, BiConsumer<String, List<StoredFile>> onListed) {
        List<StoredFile> files = FileFinder.find(storage, pattern, onListed);
        Map<@Nullable String, String> examples = new HashMap<>();
        files.forEach(file -> examples.put(OutputPattern.appendId(file.path()), file.path()));
        examples.remove(null);
        if (examples.isEmpty()) {
            return files;
        }
        examples.values().removeIf(new Markers(storage)::isHidden);
        files = new ArrayList<>(FileFinder.find(storage, pattern, onListed));
        files.removeIf(file -> {
            String id = OutputPattern.appendId(file.path());
            return id != null && !examples.containsKey(id);
        });
        if (files.isEmpty()) {
            throw new HoldallException("No files match " + pattern + " but those of an append that has not finished");
        }
        return files;
    }

    private boolean isHidden(String file) {
        try {
            for (String path : List.of(file, storage.realPath(file))) {
                if (above(path).stream().anyMatch(marker -> marker.hides(path))) {
                    return true;
                }
            }
            return false;
        } catch (NoSuchFileException beingTakenBack) {
            return true;
        } catch (IOException e) {
            throw FileFailures.cannotRead(file, e);
        }
    }

    /** Remembers whether anything is being written in a folder that has been listed. */
    public void note(String folder, List<StoredFile> children) {
        if (children.stream().anyMatch(child -> child.name().startsWith(Marker.HIDDEN_PREFIX))) {
            sawWriter = true;
            byRoot.remove(folder);
        } else {
            byRoot.put(folder, List.of());
        }
    }

    private Pinned pin(StoredFile file) {
        try {
            String known = file.realPath();
            return new Pinned(storage.pin(file), known != null ? known : storage.realPath(file.path()));
        } catch (IOException e) {
            throw FileFailures.cannotRead(file.path(), e);
        }
    }

    private void check(Pinned pinned) {
        String path = pinned.file.path();
        try {
            check(path);
            if (!pinned.realPath.equals(path)) {
                check(pinned.realPath);
            }
        } catch (IOException e) {
            throw FileFailures.cannotRead(path, e);
        }
    }

    private void check(String file) throws IOException {
        List<Marker> markers = over(file);
        if (!markers.isEmpty()) {
            throw new HoldallException(
                    "Cannot read " + file + ": " + markers.get(0).explain());
        }
    }

    /** The markers of the incomplete outputs whose names this file has. */
    public List<Marker> over(String file) throws IOException {
        List<Marker> over = above(file);
        over.removeIf(marker -> marker.isAppend() || !marker.output().matches(file));
        return over;
    }

    private List<Marker> above(String file) throws IOException {
        List<Marker> above = new ArrayList<>();
        for (String folder = OutputPattern.parent(file); folder != null; folder = OutputPattern.parent(folder)) {
            List<Marker> markers = byRoot.get(folder);
            if (markers == null) {
                markers = read(folder);
                byRoot.put(folder, markers);
            }
            above.addAll(markers);
        }
        return above;
    }

    private List<Marker> read(String root) throws IOException {
        List<StoredFile> files;
        try {
            files = storage.list(Marker.folder(root));
        } catch (AccessDeniedException e) {
            // A user may be allowed a file and not the folders above it.
            return List.of();
        }
        List<Marker> markers = Marker.read(storage, root, files);
        sawWriter |= markers.size() < files.size();
        return markers;
    }
}
