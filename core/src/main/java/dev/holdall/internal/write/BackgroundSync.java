package dev.holdall.internal.write;

import dev.holdall.internal.files.FileFailures;
import dev.holdall.spi.storage.FileStorage;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Forces the local files of one write to disk, on threads that compute nothing, so that no task waits for the disk. Any
 * failure fails the write, since the system may report lost data only once. Thread-safe.
 */
public final class BackgroundSync implements AutoCloseable {
    private static final int THREADS = 8;

    private final FileStorage storage;
    private final Set<String> queued = ConcurrentHashMap.newKeySet();
    private final ExecutorService threads = Executors.newFixedThreadPool(THREADS, force -> {
        Thread thread = new Thread(force, "holdall-sync");
        thread.setDaemon(true);
        return thread;
    });
    private volatile @Nullable Throwable failure;

    public BackgroundSync(FileStorage storage) {
        this.storage = storage;
    }

    /** What the file holds now will be on disk when {@link #await} returns. */
    public void request(String path) {
        if (queued.add(path)) {
            threads.execute(() -> force(path));
        }
    }

    private void force(String path) {
        queued.remove(path);
        try {
            storage.sync(path);
        } catch (IOException | RuntimeException | Error e) {
            failure = e;
        }
    }

    /** Call it after the last request. */
    public void await() throws IOException {
        threads.shutdown();
        try {
            threads.awaitTermination(Long.MAX_VALUE, TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw FileFailures.interrupted();
        }
        Throwable failed = failure;
        if (failed != null) {
            throw failed instanceof IOException e ? e : new IOException(failed);
        }
    }

    /** Drops the requests that are left. */
    @Override
    public void close() {
        threads.shutdownNow();
    }
}
