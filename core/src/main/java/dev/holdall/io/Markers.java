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

    private final Storage storage;

    /** The incomplete outputs whose root is a folder. */
    private final Map<String, List<OutputPattern>> byRoot = new HashMap<>();

    Markers(Storage storage) {
        this.storage = storage;
    }

    static String folder(String root) {
        return root + "/" + FOLDER;
    }

    static String path(OutputPattern output) {
        return folder(output.root) + "/" + output.id();
    }

    /** Lists a folder, and remembers if nothing is being written there. */
    List<StoredFile> list(String folder) throws IOException {
        List<StoredFile> children = storage.list(folder);
        if (children.stream().noneMatch(child -> child.name().startsWith(Staging.PREFIX))) {
            byRoot.putIfAbsent(folder, List.of());
        }
        return children;
    }

    /** Throws if {@code file} belongs to an incomplete output. */
    void check(String file) throws IOException {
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
            } catch (NoSuchFileException e) {
                throw new IOException("an output in " + root + " was replaced while it was listed. Try again", e);
            }
        }
        return outputs;
    }
}
