package dev.holdall.internal.files;

import dev.holdall.spi.storage.FileStorage;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Applies an operation to many files: in parallel on an object store, where each takes a round trip. */
public final class Requests {
    private static final int MAX_THREADS = 16;

    private Requests() {}

    public interface Request {
        void send(String path) throws IOException;
    }

    /** Sends no more after a failure. None is under way when it ends, even on an interrupted thread. */
    public static void each(FileStorage storage, Collection<String> paths, Request request) throws IOException {
        if (!storage.isObjectStore() || paths.size() < 2) {
            for (String path : paths) {
                request.send(path);
            }
        } else {
            onOtherThreads(paths, request);
        }
    }

    /** Sends one request where an interrupt of the caller cannot cut it short, and waits for it. */
    public static void uninterruptibly(String path, Request request) throws IOException {
        onOtherThreads(List.of(path), request);
    }

    /** Cleans up on this thread though it may be interrupted, as a cancelled job's threads are. It stays interrupted. */
    public static void despiteInterrupt(Closeable step) throws IOException {
        boolean interrupted = Thread.interrupted();
        try {
            step.close();
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    static void onOtherThreads(Collection<String> paths, Request request) throws IOException {
        AtomicReference<@Nullable Exception> failure = new AtomicReference<>();
        ExecutorService threads = Executors.newFixedThreadPool(MAX_THREADS, task -> {
            Thread thread = new Thread(task, "holdall-request");
            thread.setDaemon(true);
            return thread;
        });
        try {
            List<CompletableFuture<?>> sent = new ArrayList<>();
            for (String path : paths) {
                sent.add(CompletableFuture.runAsync(() -> send(request, path, failure), threads));
            }
            CompletableFuture.allOf(sent.toArray(CompletableFuture<?>[]::new)).join();
        } finally {
            threads.shutdown();
        }
        if (failure.get() instanceof IOException e) {
            throw e;
        }
        if (failure.get() instanceof RuntimeException e) {
            throw e;
        }
    }

    private static void send(Request request, String path, AtomicReference<@Nullable Exception> failure) {
        try {
            if (failure.get() == null) {
                request.send(path);
            }
        } catch (IOException | RuntimeException e) {
            failure.compareAndSet(null, e);
        }
    }
}
