package dev.holdall.internal.files;

import dev.holdall.spi.storage.StoredFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether an open local file still holds the bytes that were pinned.
 *
 * <p>A version is a checksum of the file's two ends, the time of its last change, and its inode. The ends tell a log
 * that has grown from one that was emptied and has filled again. The inode counts only in the JVM that saw it, as
 * machines that mount the same share may number its files differently.
 */
public final class LocalVersion {
    private static final int END_BYTES = 4096;

    /** An append sets a file's time before its length, and in between looks like a change in place. */
    private static final long APPEND_TIMEOUT_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

    private static final String THIS_JVM =
            "@" + Long.toHexString(ThreadLocalRandom.current().nextLong());

    /** The parts of a version that do not depend on the content. */
    public record Stamp(long modifiedMicros, String inode) {}

    private final StoredFile pinned;
    private final Path path;
    private final FileChannel channel;
    private @Nullable BasicFileAttributes verified;

    LocalVersion(StoredFile pinned, Path path, FileChannel channel) {
        this.pinned = pinned;
        this.path = path;
        this.channel = channel;
    }

    static String of(BasicFileAttributes attributes, FileChannel channel) throws IOException {
        return ends(channel, attributes.size()) + time(attributes) + inode(attributes);
    }

    /** A version of any storage, in the form that a later JVM on this machine finds again. */
    public static String lasting(String version) {
        return version.replace(THIS_JVM, "");
    }

    /** Null unless it is the version of a local file that this JVM has pinned. */
    public static @Nullable Stamp stamp(String version) {
        String[] parts = lasting(version).split(" ", 3);
        return version.endsWith(THIS_JVM) ? new Stamp(Long.parseLong(parts[1]), parts[2]) : null;
    }

    /** Fails unless the file is as it was pinned, or has only grown. Returns its present length. */
    long verify() throws IOException {
        long start = System.nanoTime();
        while (true) {
            BasicFileAttributes now = Files.readAttributes(path, BasicFileAttributes.class);
            if (now.size() < pinned.length()) {
                throw new IOException("it has shrunk from " + pinned.length() + " to " + now.size()
                        + " bytes since the bag was made");
            }
            String version = pinned.version();
            String ends = ends(channel, pinned.length());
            boolean sameFile = version.startsWith(ends)
                    && (!version.endsWith(THIS_JVM) || version.endsWith(inode(now)))
                    && (verified == null || Objects.equals(now.fileKey(), verified.fileKey()));
            if (sameFile && (now.size() > pinned.length() || version.startsWith(ends + time(now)))) {
                verified = now;
                return now.size();
            }
            if (!sameFile || System.nanoTime() - start > APPEND_TIMEOUT_NANOS) {
                throw new IOException("it has been replaced or changed since the bag was made");
            }
            LockSupport.parkNanos(RETRY_NANOS);
        }
    }

    /** Like {@link #verify}, but it costs one system call for as long as nothing writes to the file. */
    void verifyIfTouched() throws IOException {
        BasicFileAttributes now = Files.readAttributes(path, BasicFileAttributes.class);
        if (verified == null
                || now.size() != verified.size()
                || !now.lastModifiedTime().equals(verified.lastModifiedTime())
                || !Objects.equals(now.fileKey(), verified.fileKey())) {
            verify();
        }
    }

    private static String ends(FileChannel channel, long length) throws IOException {
        CRC32 ends = new CRC32();
        ByteBuffer bytes = ByteBuffer.allocate((int) Math.min(length, END_BYTES));
        for (long position : length > END_BYTES ? new long[] {0, length - END_BYTES} : new long[] {0}) {
            bytes.clear();
            while (bytes.hasRemaining() && channel.read(bytes, position + bytes.position()) > 0) {}
            if (bytes.hasRemaining()) {
                throw shrunk();
            }
            ends.update(bytes.flip());
        }
        return ends.getValue() + " ";
    }

    private static String inode(BasicFileAttributes attributes) {
        return attributes.fileKey() + THIS_JVM;
    }

    private static String time(BasicFileAttributes attributes) {
        return attributes.lastModifiedTime().to(TimeUnit.MICROSECONDS) + " ";
    }

    static IOException shrunk() {
        return new IOException("it has shrunk while being read");
    }
}
