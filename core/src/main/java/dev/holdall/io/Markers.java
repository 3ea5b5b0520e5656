package dev.holdall.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdall.engine.HoldallException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What one reader knows of the outputs that are incomplete. While an output's files are renamed into place, a marker
 * that holds its pattern stands in a hidden folder at its root. That folder has a fixed name, so a reader asks once for
 * each folder above its files, and not at all for one that it has listed.
 */
final class Markers {
    private static final String FOLDER = Staging.PREFIX + "incomplete";
    private static final int MOST_LISTINGS = 4;

    /** A pinned file, and its path without links. */
    record Pinned(StoredFile file, String realPath) {}

    private final Storage storage;

    /** The incomplete outputs whose root is a folder. */
    private final Map<String, List<OutputPattern>> byRoot = new HashMap<>();

    private boolean sawWriter;

    Markers(Storage storage) {
        this.storage = storage;
    }

    static String folder(String root) {
        return root + "/" + FOLDER;
    }

    static String path(OutputPattern output) {
        return folder(output.root) + "/" + output.id();
    }

    /**
     * The pinned files of a pattern, none of which belongs to an incomplete output.
     *
     * <p>A write that ends between the listing and the look at its marker would go unseen. So where one is under way,
     * the files must be the same before and after that look, unless they keep changing, as a growing log does.
     */
    List<Pinned> find(String pattern) {
        List<Pinned> before = List.of();
        for (int tried = 1; ; tried++) {
            sawWriter = false;
            List<Pinned> files = FileFinder.find(storage, this, pattern).stream()
                    .map(this::pin)
                    .toList();
            files.forEach(this::check);
            if (!sawWriter || files.equals(before) || tried == MOST_LISTINGS) {
                return files;
            }
            before = files;
            byRoot.clear();
        }
    }

    /** Remembers whether anything is being written in a folder that has been listed. */
    void note(String folder, List<StoredFile> children) {
        if (children.stream().anyMatch(child -> child.name().startsWith(Staging.PREFIX))) {
            sawWriter = true;
            byRoot.remove(folder);
        } else {
            byRoot.put(folder, List.of());
        }
    }

    private Pinned pin(StoredFile file) {
        try {
            return new Pinned(storage.pin(file), storage.realPath(file.path()));
        } catch (IOException e) {
            throw FileSet.cannotRead(file.path(), e);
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
            throw FileSet.cannotRead(path, e);
        }
    }

    private void check(String file) throws IOException {
        for (String folder = OutputPattern.parent(file); folder != null; folder = OutputPattern.parent(folder)) {
            List<OutputPattern> outputs = byRoot.get(folder);
            if (outputs == null) {
                outputs = read(folder);
                byRoot.put(folder, outputs);
            }
            for (OutputPattern output : outputs) {
                if (output.matches(file)) {
                    throw new HoldallException("Cannot read " + file + ": the output " + output
                            + " is incomplete, as its write has not finished. Run that write again,"
                            + " or delete " + path(output) + " to read the files as they are");
                }
            }
        }
    }

    private List<OutputPattern> read(String root) throws IOException {
        List<StoredFile> markers;
        try {
            markers = storage.list(folder(root));
        } catch (AccessDeniedException e) {
            // A user may be allowed a file and not the folders above it.
            return List.of();
        }
        List<OutputPattern> outputs = new ArrayList<>();
        for (StoredFile marker : markers) {
            try {
                StoredFile pinned = storage.pin(marker);
                try (InputStream in = storage.read(pinned, 0, pinned.length())) {
                    outputs.add(new OutputPattern(root, new String(in.readAllBytes(), UTF_8)));
                }
            } catch (NoSuchFileException justFinished) {
                sawWriter = true;
            }
        }
        return outputs;
    }
}
