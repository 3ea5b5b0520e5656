package dev.holdall.internal.files;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdall.spi.storage.FileStorage;
import dev.holdall.spi.storage.StoredFile;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Reads the list of entries at the end of a zip archive, from any storage. It is read here because the libraries can
 * take a damaged archive for a shorter one: their streaming readers never look at the list, the JDK's ZipFile needs a
 * local file, and that of Commons Compress stops at a damaged entry without comparing counts.
 */
public final class ZipDirectory {
    private static final int END = 0x06054B50;
    private static final int END_BYTES = 22;
    private static final int MAX_COMMENT_BYTES = 0xFFFF;
    private static final int LOCATOR_64 = 0x07064B50;
    private static final int LOCATOR_64_BYTES = 20;
    private static final int END_64 = 0x06064B50;
    private static final int END_64_BYTES = 56;
    private static final int ENTRY = 0x02014B50;
    private static final int ENTRY_BYTES = 46;
    private static final int EXTRA_64 = 1;
    private static final long SEE_EXTRA_64 = 0xFFFF_FFFFL;
    private static final int UNIX_LINK = 0xA;

    /** Where the list lies. An old archive keeps only the low 16 bits of its count. */
    private record Extent(long start, long end, long count) {}

    private ZipDirectory() {}

    /** All entries, folders among them. No two overlap. */
    public static List<ZipMember> read(FileStorage storage, StoredFile archive) throws IOException {
        Extent extent = locate(storage, archive);
        List<ZipMember> members = new ArrayList<>();
        try (InputStream in = new BufferedInputStream(storage.read(archive, extent.start, extent.end))) {
            for (in.mark(1); in.read() >= 0; in.mark(1)) {
                in.reset();
                members.add(member(in, extent.start));
            }
        }
        if ((short) members.size() != (short) extent.count) {
            throw damaged();
        }
        members.sort(Comparator.comparingLong(ZipMember::offset));
        for (int i = 1; i < members.size(); i++) {
            if (members.get(i - 1).offset() + members.get(i - 1).compressedSize()
                    >= members.get(i).offset()) {
                throw damaged();
            }
        }
        return members;
    }

    private static Extent locate(FileStorage storage, StoredFile archive) throws IOException {
        long from = Math.max(0, archive.length() - (END_64_BYTES + LOCATOR_64_BYTES + END_BYTES + MAX_COMMENT_BYTES));
        ByteBuffer tail;
        try (InputStream in = storage.read(archive, from, archive.length())) {
            tail = take(in, (int) (archive.length() - from));
        }
        for (int at = tail.limit() - END_BYTES; at >= 0; at--) {
            if (tail.getInt(at) != END || at + END_BYTES + tail.getChar(at + 20) > tail.limit()) {
                continue;
            }
            int at64 = at - LOCATOR_64_BYTES - END_64_BYTES;
            boolean wide = at64 >= 0 && tail.getInt(at64) == END_64 && tail.getInt(at64 + END_64_BYTES) == LOCATOR_64;
            long size = wide ? tail.getLong(at64 + 40) : unsigned(tail, at + 12);
            long start = wide ? tail.getLong(at64 + 48) : unsigned(tail, at + 16);
            long end = from + (wide ? at64 : at);
            // The same bytes in a comment or in an entry's content do not point at themselves.
            if (start >= 0 && size >= 0 && start + size == end) {
                return new Extent(start, end, wide ? tail.getLong(at64 + 32) : tail.getChar(at + 10));
            }
        }
        throw new IOException("it has no central directory at its end, so it is truncated or is not a zip archive");
    }

    private static ZipMember member(InputStream in, long listStart) throws IOException {
        ByteBuffer header = take(in, ENTRY_BYTES);
        if (header.getInt(0) != ENTRY) {
            throw damaged();
        }
        String name = name(in, header.getChar(28));
        ByteBuffer wide = extra64(take(in, header.getChar(30)));
        take(in, header.getChar(32));
        long size = widen(unsigned(header, 24), wide);
        long compressedSize = widen(unsigned(header, 20), wide);
        long offset = widen(unsigned(header, 42), wide);
        if (size < 0 || compressedSize < 0 || offset < 0 || compressedSize > listStart - offset) {
            throw damaged();
        }
        boolean encrypted = (header.getChar(8) & 1) != 0;
        boolean link = header.getInt(38) >>> 28 == UNIX_LINK && size < 4096;
        return new ZipMember(
                name, offset, compressedSize, size, header.getChar(10), header.getInt(16), encrypted, link);
    }

    /** The extra field that holds what does not fit 32 bits, or nothing. */
    private static ByteBuffer extra64(ByteBuffer fields) {
        while (fields.remaining() >= 4) {
            int id = fields.getChar();
            int end = Math.min(fields.getChar() + fields.position(), fields.limit());
            if (id == EXTRA_64) {
                return fields.limit(end);
            }
            fields.position(end);
        }
        return fields.limit(0);
    }

    private static long widen(long value, ByteBuffer extra64) {
        return value == SEE_EXTRA_64 && extra64.remaining() >= Long.BYTES ? extra64.getLong() : value;
    }

    static String name(InputStream in, int length) throws IOException {
        return new String(take(in, length).array(), UTF_8).replace('\\', '/');
    }

    static ByteBuffer take(InputStream in, int length) throws IOException {
        byte[] bytes = in.readNBytes(length);
        if (bytes.length < length) {
            throw damaged();
        }
        return ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN);
    }

    static IOException damaged() {
        return new IOException("the archive's central directory is damaged");
    }

    private static long unsigned(ByteBuffer bytes, int at) {
        return Integer.toUnsignedLong(bytes.getInt(at));
    }
}
