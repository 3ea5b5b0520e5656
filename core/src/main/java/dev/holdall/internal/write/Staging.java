package dev.holdall.internal.write;

import dev.holdall.engine.Engine;
import dev.holdall.internal.files.Marker;
import dev.holdall.internal.files.OutputPattern;
import dev.holdall.internal.files.Requests;
import dev.holdall.internal.files.Storages;
import dev.holdall.spi.Engines;
import dev.holdall.spi.storage.FileStorage;
import dev.holdall.spi.storage.NewFile;
import dev.holdall.spi.storage.StoredFile;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The hidden folder in which one run writes its files, beside the output so that a rename can publish them.
 *
 * <p>All runs of an output stage below one folder, and a run begins by deleting what others left there. A lock makes
 * sure that those are dead. Where the storage has no locks, one may still be alive. So each run keeps a file there, its
 * ticket, and fails if that has been deleted.
 */
public final class Staging implements AutoCloseable {

    private static final String LOCK = "lock";
    private static final String TICKET = "ticket";

    private final FileStorage storage;
    private final OutputPattern pattern;
    private final String shared;
    private final String own;
    private final @Nullable BackgroundSync background;

    /** The folders that go again if they stay empty, innermost first. */
    private final List<String> made = new ArrayList<>();

    private @Nullable Closeable lock;

    public Staging(FileStorage storage, OutputPattern pattern, Engine engine) {
        this.background =
                storage.equals(Storages.local()) && Engines.inProcess(engine) ? new BackgroundSync(storage) : null;
        this.storage = storage;
        this.pattern = pattern;
        this.shared = pattern.root + "/" + Marker.HIDDEN_PREFIX + pattern.id();
        this.own = shared + "/" + UUID.randomUUID();
    }

    public String folder() {
        return own;
    }

    /** Whether the files are on this machine's disk, and all tasks run in this JVM. */
    boolean isLocal() {
        return background != null;
    }

    /** What forces the staged files to disk. Null unless they are {@linkplain #isLocal local}. */
    public @Nullable BackgroundSync background() {
        return background;
    }

    void open() throws IOException {
        made.add(shared);
        String folder = pattern.root;
        while (!storage.isObjectStore() && folder != null && storage.find(folder) == null) {
            made.add(folder);
            folder = OutputPattern.parent(folder);
        }
        lock = storage.tryLock(shared + "/" + LOCK);
        if (lock == null) {
            throw new IOException("another job is writing it now");
        }
        try (NewFile ticket = storage.create(own + "/" + TICKET)) {
            // Some object stores take an empty file for the mark of a folder.
            ticket.write('\n');
            ticket.commit();
        }
        for (StoredFile run : storage.list(shared)) {
            if (run.folder() && !run.path().equals(own)) {
                discard(run.path());
            }
        }
    }

    /** Whether no later run has taken the output over. */
    boolean isCurrent() throws IOException {
        return storage.find(own + "/" + TICKET) != null;
    }

    /** Makes the names of the output's folder, and of those that were made for it, survive a loss of power. */
    void syncFolders() throws IOException {
        for (String folder : made) {
            String parent = OutputPattern.parent(folder);
            if (parent != null) {
                storage.sync(parent);
            }
        }
    }

    private void discard(String run) throws IOException {
        storage.delete(run + "/" + TICKET);
        empty(run);
    }

    private void empty(String folder) throws IOException {
        List<String> files = new ArrayList<>();
        for (StoredFile file : storage.list(folder)) {
            if (file.folder()) {
                empty(file.path());
            } else {
                files.add(file.path());
            }
        }
        Requests.each(storage, files, storage::delete);
        deleteIfEmpty(storage, folder);
    }

    static void deleteIfEmpty(FileStorage storage, String folder) throws IOException {
        StoredFile found = storage.isObjectStore() ? null : storage.find(folder);
        if (found != null && found.folder()) {
            storage.delete(folder);
        }
    }

    @Override
    public void close() {
        if (background != null) {
            background.close();
        }
        Closeable held = lock;
        if (held != null) {
            tidy(() -> discard(own));
            tidy(() -> deleteIfEmpty(storage, Marker.folder(pattern.root)));
            tidy(held);
        }
        for (String folder : made) {
            tidy(() -> deleteIfEmpty(storage, folder));
        }
    }

    void tidy(Closeable step) {
        tidy(pattern.toString(), step);
    }

    /**
     * Runs a step of cleaning up, also on an interrupted thread, and once more if it fails. Its failure changes nothing
     * about the output, so it is logged and not thrown.
     */
    static void tidy(String output, Closeable step) {
        boolean interrupted = Thread.interrupted();
        try {
            try {
                step.close();
            } catch (IOException | RuntimeException perhapsPassing) {
                interrupted |= Thread.interrupted();
                step.close();
            }
        } catch (IOException | RuntimeException e) {
            System.getLogger("dev.holdall")
                    .log(System.Logger.Level.WARNING, "Cannot clean up after writing " + output + ": " + e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
