package dev.holdall.internal.files;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * Local files that are kept open while others are renamed over them. Otherwise each rename frees the old file's space,
 * under the folder's lock and while the output is marked as incomplete. Closing frees them on all cores.
 */
public final class HeldFiles implements AutoCloseable {
    /** Far below the usual limit on open files. */
    private static final int MAX_FILES = 64;

    /** A smaller file is freed sooner than a thread starts. */
    private static final long MIN_BYTES = 1 << 20;

    private final Map<String, FileChannel> held = new HashMap<>();

    /** It holds what it can, since that only saves time. */
    public HeldFiles(Collection<String> files) {
        // Windows refuses to replace an open file.
        if (FileSystems.getDefault().supportedFileAttributeViews().contains("posix")) {
            files.stream().limit(MAX_FILES).forEach(this::hold);
        }
    }

    private void hold(String file) {
        try {
            if (Files.size(Path.of(file)) >= MIN_BYTES) {
                held.put(file, FileChannel.open(Path.of(file)));
            }
        } catch (IOException unreadable) {
            // The rename frees it.
        }
    }

    @Override
    public void close() throws IOException {
        Requests.onOtherThreads(held.keySet(), file -> release(Objects.requireNonNull(held.get(file))));
    }

    private static void release(FileChannel file) {
        try {
            file.close();
        } catch (IOException nothingWasWritten) {
            // The descriptor is freed all the same.
        }
    }
}
