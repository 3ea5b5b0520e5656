package dev.holdall.internal.spill;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A folder that only its user can read. It is locked while in use, so an unlocked one was left by a killed process. */
public final class SpillFolder {
    private static final String PREFIX = "holdall-spill-";
    private static final String LOCK = "lock";
    private static final Duration TIME_TO_LOCK = Duration.ofMinutes(10);

    /** A process loses its lock when it closes any handle on the file, so a sweep must not probe this JVM's own. */
    private static final Set<String> OURS = ConcurrentHashMap.newKeySet();

    private final Path path;
    private final FileChannel lock;

    private SpillFolder(Path path, FileChannel lock) {
        this.path = path;
        this.lock = lock;
    }

    public static SpillFolder create(Path parent) throws IOException {
        Files.createDirectories(parent);
        sweep(parent);
        Path path = Files.createTempDirectory(parent, PREFIX);
        OURS.add(name(path));
        FileChannel lock = null;
        try {
            // Locked before it gets its name, so that no sweep finds it free in between.
            Path draft = path.resolve("locking");
            lock = FileChannel.open(draft, CREATE_NEW, WRITE);
            lock.lock();
            Files.move(draft, path.resolve(LOCK));
            return new SpillFolder(path, lock);
        } catch (IOException e) {
            try {
                if (lock != null) {
                    lock.close();
                }
                remove(path);
            } catch (IOException alsoFailed) {
                e.addSuppressed(alsoFailed);
            }
            throw e;
        }
    }

    public Path resolve(String file) {
        return path.resolve(file);
    }

    public void delete() throws IOException {
        lock.close();
        try {
            remove(path);
        } catch (IOException perhapsPassing) {
            // Try again: a transient error should neither leave the files nor fail a job whose work is done.
            remove(path);
        }
    }

    /** Deletes the spill folders in {@code parent} whose owners have died. Passes over what it cannot delete. */
    public static void sweep(Path parent) {
        try (DirectoryStream<Path> folders =
                Files.newDirectoryStream(parent, path -> name(path).startsWith(PREFIX))) {
            for (Path folder : folders) {
                sweepIfAbandoned(folder);
            }
        } catch (IOException | DirectoryIteratorException unlistable) {
            // Nothing to sweep. A job that needs the folder will say what is wrong with it.
        }
    }

    private static void sweepIfAbandoned(Path folder) {
        try {
            if (!OURS.contains(name(folder)) && Files.isDirectory(folder, NOFOLLOW_LINKS) && isAbandoned(folder)) {
                remove(folder);
            }
        } catch (IOException | OverlappingFileLockException notOurs) {
            // Another user's, or another sweep got there first.
        }
    }

    private static boolean isAbandoned(Path folder) throws IOException {
        Path lock = folder.resolve(LOCK);
        if (!Files.isRegularFile(lock, NOFOLLOW_LINKS)) {
            Instant changed = Files.getLastModifiedTime(folder).toInstant();
            return changed.plus(TIME_TO_LOCK).isBefore(Instant.now());
        }
        try (FileChannel channel = FileChannel.open(lock, WRITE, NOFOLLOW_LINKS)) {
            return channel.tryLock() != null;
        }
    }

    private static void remove(Path folder) throws IOException {
        try (DirectoryStream<Path> files =
                Files.newDirectoryStream(folder, path -> !name(path).equals(LOCK))) {
            for (Path file : files) {
                Files.deleteIfExists(file);
            }
        } catch (NoSuchFileException alreadyGone) {
            return;
        } catch (DirectoryIteratorException e) {
            throw e.getCause();
        } finally {
            OURS.remove(name(folder));
        }
        // The lock goes last: should we die first, the next sweep can tell at once.
        Files.deleteIfExists(folder.resolve(LOCK));
        Files.deleteIfExists(folder);
    }

    private static String name(Path path) {
        return String.valueOf(path.getFileName());
    }
}
