package dev.holdall.internal.scheduler;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * A temporary file of byte arrays, whose freed space is reused. It exists only while it holds some. Where the system
 * allows, it is unlinked as soon as it is open, so that it disappears however the process ends. Thread-safe.
 *
 * <p>Not a channel, which one reader's interrupt would close for all.
 */
final class PageFile {
    private static final int SECTOR_BYTES = 4096;

    private final Path folder;
    private final BitSet used = new BitSet();
    private @Nullable RandomAccessFile file;
    private @Nullable Path name;

    PageFile(Path folder) {
        this.folder = folder;
    }

    /** Returns the page's address. */
    synchronized int write(byte[] page) throws IOException {
        int sectors = sectors(page.length);
        int start = used.nextClearBit(0);
        for (int taken; (taken = used.nextSetBit(start)) >= 0 && taken < start + sectors; ) {
            start = used.nextClearBit(taken);
        }
        at(start).write(page);
        used.set(start, start + sectors);
        return start;
    }

    synchronized byte[] read(int address, int length) throws IOException {
        byte[] page = new byte[length];
        at(address).readFully(page);
        return page;
    }

    synchronized void free(int address, int length) throws IOException {
        used.clear(address, address + sectors(length));
        if (used.isEmpty() && file != null) {
            file.close();
            file = null;
            if (name != null) {
                Files.deleteIfExists(name);
            }
        }
    }

    private RandomAccessFile at(int sector) throws IOException {
        if (file == null) {
            if (!folder.getFileSystem().equals(FileSystems.getDefault())) {
                throw new IOException("it is not on this machine's file system");
            }
            Path path = Files.createTempFile(Files.createDirectories(folder), "holdall-cache-", null);
            file = new RandomAccessFile(path.toFile(), "rw");
            name = path.toFile().delete() ? null : path;
            if (name != null) {
                name.toFile().deleteOnExit();
            }
        }
        file.seek((long) sector * SECTOR_BYTES);
        return file;
    }

    private static int sectors(int bytes) {
        return (bytes - 1) / SECTOR_BYTES + 1;
    }
}
