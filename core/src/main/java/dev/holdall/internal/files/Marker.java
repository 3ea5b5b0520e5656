package dev.holdall.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdall.spi.storage.FileStorage;
import dev.holdall.spi.storage.NewFile;
import dev.holdall.spi.storage.StoredFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.UUID;

/**
 * A file that exists while a write changes an output, in a hidden folder at the output's root. It holds the output's
 * pattern below that root and then, each after a NUL, the names of the keys that are changing. Each write has its own.
 *
 * <p>That of an append is named after the append's id. It leaves the output readable, and hides the files with that id.
 *
 * @param keys none if any key may be changing. For an append, the id of the checkpoint that it advances, or ""
 */
public record Marker(String path, OutputPattern output, List<String> keys) {
    /** How the names of the files and folders start that Holdall keeps beside an output. */
    public static final String HIDDEN_PREFIX = ".holdall-";

    private static final String FOLDER = HIDDEN_PREFIX + "incomplete";
    private static final String APPEND = "append-";
    private static final String SEPARATOR = "\0";

    /** A new marker, which has yet to be stored. */
    public static Marker of(OutputPattern output, Collection<String> keys) {
        return new Marker(folder(output.root) + "/" + UUID.randomUUID(), output, List.copyOf(keys));
    }

    public static Marker ofAppend(OutputPattern output, String appendId, String checkpointId) {
        return new Marker(folder(output.root) + "/" + APPEND + appendId, output, List.of(checkpointId));
    }

    public boolean isAppend() {
        return path.startsWith(APPEND, path.lastIndexOf('/') + 1);
    }

    /** Whether the file is one that this marker's append has added. */
    public boolean hides(String file) {
        return path.endsWith("/" + APPEND + OutputPattern.appendId(file)) && output.matches(file);
    }

    /** Of an append: the id of the checkpoint that it advances, or "". */
    public String checkpointId() {
        return String.join("", keys);
    }

    public static String folder(String root) {
        return root + "/" + FOLDER;
    }

    /** Reads the files that were listed in the markers' folder at {@code root}, but for those that have gone since. */
    public static List<Marker> read(FileStorage storage, String root, List<StoredFile> files) throws IOException {
        List<Marker> markers = new ArrayList<>();
        for (StoredFile file : files) {
            try {
                StoredFile pinned = storage.pin(file);
                try (InputStream in = storage.read(pinned, 0, pinned.length())) {
                    List<String> fields = List.of(new String(in.readAllBytes(), UTF_8).split(SEPARATOR, -1));
                    markers.add(new Marker(
                            file.path(), new OutputPattern(root, fields.get(0)), fields.subList(1, fields.size())));
                }
            } catch (NoSuchFileException justFinished) {
                // Its write has ended.
            }
        }
        return markers;
    }

    /** Stores it whole, by way of a draft in {@code staging}, so that it survives a loss of power. */
    public void store(FileStorage storage, String staging) throws IOException {
        String draft = staging + "/" + UUID.randomUUID();
        try (NewFile file = storage.create(draft)) {
            file.write((output.tail + SEPARATOR + String.join(SEPARATOR, keys)).getBytes(UTF_8));
            file.commit();
        }
        storage.sync(draft);
        storage.move(draft, path);
        storage.sync(folder(output.root));
        storage.sync(output.root);
    }

    /** What is wrong, and what the user can do. */
    public String explain() {
        String write = output.isKeyed() && !keys.isEmpty() ? "a write of " + KeyNames.describe(keys) : "its write";
        return "the output " + output + " is incomplete, as " + write + " has not finished. Run that write again,"
                + " or delete " + path + " to take the files as they are";
    }
}
