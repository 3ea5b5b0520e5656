package dev.holdall.io;

import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileChannel.MapMode;
import org.jspecify.annotations.Nullable;

/**
 * Part of a file, mapped until it is closed and not until the next garbage collection, which would keep the file open
 * and its pages counted. Java 22 has arenas for that; before, the JDK's cleaner has to be called.
 */
final class Mapping {
    private final ByteBuffer pages;
    private final long start;
    private final AutoCloseable unmapper;

    private Mapping(ByteBuffer pages, long start, AutoCloseable unmapper) {
        this.pages = pages;
        this.start = start;
        this.unmapper = unmapper;
    }

    /** Null where this JVM or file system cannot map. A fault of the file itself shows again when it is read. */
    static @Nullable Mapping of(FileChannel channel, long start, int length) {
        try {
            return Runtime.version().feature() >= 22
                    ? inArena(channel, start, length)
                    : withCleaner(channel, start, length);
        } catch (ReflectiveOperationException | IOException | RuntimeException cannotMap) {
            return null;
        }
    }

    private static Mapping inArena(FileChannel channel, long start, int length) throws ReflectiveOperationException {
        Class<?> arenaType = Class.forName("java.lang.foreign.Arena");
        Object arena = arenaType.getMethod("ofShared").invoke(null);
        Object segment = FileChannel.class
                .getMethod("map", MapMode.class, long.class, long.class, arenaType)
                .invoke(channel, MapMode.READ_ONLY, start, (long) length, arena);
        Object pages = Class.forName("java.lang.foreign.MemorySegment")
                .getMethod("asByteBuffer")
                .invoke(segment);
        return new Mapping((ByteBuffer) pages, start, (AutoCloseable) arena);
    }

    private static Mapping withCleaner(FileChannel channel, long start, int length)
            throws ReflectiveOperationException, IOException {
        Class<?> type = Class.forName("sun.misc.Unsafe");
        Field instance = type.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        Object unsafe = instance.get(null);
        ByteBuffer pages = channel.map(MapMode.READ_ONLY, start, length);
        return new Mapping(
                pages,
                start,
                () -> type.getMethod("invokeCleaner", ByteBuffer.class).invoke(unsafe, pages));
    }

    /** The position in the file at which the mapping ends. */
    long end() {
        return start + pages.capacity();
    }

    void copy(long position, byte[] into, int offset, int length) {
        pages.get((int) (position - start), into, offset, length);
    }

    void close() throws IOException {
        try {
            unmapper.close();
        } catch (Exception e) {
            throw new IOException("it could not be unmapped", e);
        }
    }
}
