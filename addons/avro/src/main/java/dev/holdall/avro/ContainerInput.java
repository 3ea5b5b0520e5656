package dev.holdall.avro;

import static dev.holdall.avro.BlockInput.damaged;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdall.internal.messages.Excerpt;
import dev.holdall.internal.messages.Slf4j;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The header and the blocks of a container file, from some offset on. Avro's own reader allocates whatever a size
 * claims, and accepts some truncated files as complete.
 */
final class ContainerInput implements Closeable {
    static {
        Slf4j.startQuietly(LoggerFactory::getILoggerFactory);
    }

    static final int SYNC_BYTES = 16;
    private static final byte[] MAGIC = {'O', 'b', 'j', 1};

    /** @param end where the first block begins */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Header(Map<String, String> metadata, byte[] sync, long end) {
        Schema schema() throws IOException {
            try {
                return new Schema.Parser(NameValidator.NO_VALIDATION)
                        .setValidateDefaults(false)
                        .parse(metadata.getOrDefault("avro.schema", "{}"));
            } catch (RuntimeException e) {
                throw new IOException("its schema is not valid: " + Excerpt.of(String.valueOf(e.getMessage())), e);
            }
        }
    }

    /** A block's number of records, and its bytes before decompression. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    record DataBlock(long count, byte[] bytes) {}

    private final InputStream in;
    private final int limit;
    private long offset;

    ContainerInput(InputStream in, long offset, int maxRecordBytes) {
        this.in = new BufferedInputStream(in, 64 << 10);
        this.offset = offset;
        this.limit = limit(maxRecordBytes);
    }

    /** The most bytes in a header or a block, compressed or not. */
    static int limit(int maxRecordBytes) {
        return (int) Math.min(maxRecordBytes, Runtime.getRuntime().maxMemory() / 8);
    }

    static IOException tooLarge(int limit) {
        return new IOException("a block or the header takes more than " + limit + " bytes. The file is damaged, or"
                + " needs a larger maxRecordBytes(...) and a heap of eight times that");
    }

    long offset() {
        return offset;
    }

    Header readHeader() throws IOException {
        if (!Arrays.equals(in.readNBytes(MAGIC.length), MAGIC)) {
            throw new IOException("it is not an Avro container file");
        }
        offset += MAGIC.length;
        Map<String, String> metadata = new HashMap<>();
        for (long count = readLong(); count != 0; count = readLong()) {
            if (count < 0) {
                readLong(); // the run's size in bytes
            }
            for (long left = Math.abs(count); left > 0; left--) {
                String key = new String(readBytes(readSize(limit - offset)), UTF_8);
                String value = new String(readBytes(readSize(limit - offset)), UTF_8);
                if (key.matches("avro\\.(schema|codec)|org\\.apache\\.spark\\.(version|legacyDateTime|timeZone)")) {
                    metadata.put(key, value);
                }
            }
        }
        byte[] sync = readBytes(SYNC_BYTES);
        return new Header(metadata, sync, offset);
    }

    /** The next block, or null at the file's end. It has no bytes unless they are {@code wanted}. */
    @Nullable
    DataBlock readBlock(Header header, boolean wanted) throws IOException {
        in.mark(1);
        if (in.read() < 0) {
            return null;
        }
        in.reset();
        long count = readLong();
        if (count < 0) {
            throw damaged("a block has a negative number of records");
        }
        int size = readSize(limit);
        byte[] bytes = readBytes(wanted ? size : 0);
        in.skipNBytes(size - bytes.length);
        offset += size - bytes.length;
        if (!Arrays.equals(readBytes(SYNC_BYTES), header.sync)) {
            throw damaged("no sync marker ends the block before byte " + offset);
        }
        return new DataBlock(count, bytes);
    }

    /** Moves past the next bytes that equal the sync marker, and tells whether there are any within a block's reach. */
    boolean findSync(Header header) throws IOException {
        byte[] last = new byte[SYNC_BYTES];
        for (long seen = 1; seen <= limit + 4L * SYNC_BYTES; seen++) {
            int next = in.read();
            if (next < 0) {
                break;
            }
            offset++;
            System.arraycopy(last, 1, last, 0, SYNC_BYTES - 1);
            last[SYNC_BYTES - 1] = (byte) next;
            if (seen >= SYNC_BYTES && Arrays.equals(last, header.sync)) {
                return true;
            }
        }
        return false;
    }

    private int readSize(long max) throws IOException {
        long size = readLong();
        if (size < 0) {
            throw damaged("a size is negative");
        } else if (size > max) {
            throw tooLarge(limit);
        }
        return (int) size;
    }

    private long readLong() throws IOException {
        byte[] number = new byte[10];
        int length = 0;
        do {
            number[length] = readBytes(1)[0];
        } while (number[length++] < 0 && length < number.length);
        return new BlockInput(number).readLong();
    }

    private byte[] readBytes(int length) throws IOException {
        byte[] bytes = in.readNBytes(length); // grows with what is there
        if (bytes.length < length) {
            throw new EOFException();
        }
        offset += length;
        return bytes;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
