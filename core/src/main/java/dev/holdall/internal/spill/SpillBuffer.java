package dev.holdall.internal.spill;

import com.esotericsoftware.kryo.kryo5.io.Input;
import dev.holdall.internal.bytes.BulkInput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Bytes that one thread appends and then any thread reads. They stay in the heap while the budget allows, and move to
 * blocks of the spill file when it does not.
 */
public final class SpillBuffer implements AutoCloseable {
    /** The most that is read or written at once, as the JDK keeps a native buffer of that size for each thread. */
    private static final int FILE_BUFFER = 64 << 10;

    private static final int MAX_IN_HEAP = 256 << 20;
    private static final byte[] NOTHING = {};

    private final SpillSpace space;
    private final Budget budget;

    /** Everything, or once there is a file, what is not yet in it. */
    private byte[] bytes = NOTHING;

    private int used;
    private long size;
    private long reserved;
    private boolean finished;
    private @Nullable SpillFile file;
    private @Nullable SpillCipher cipher;
    private int[] blocks = {};
    private int blockCount;
    private long written;

    SpillBuffer(SpillSpace space, Budget budget) {
        this.space = space;
        this.budget = budget;
    }

    public long size() {
        return size;
    }

    /** Makes room for {@code more} bytes at once, which saves growing by steps. */
    public void expect(long more) {
        if (finished) {
            throw new IllegalStateException("The spill buffer is finished");
        } else if (file != null || used + more <= bytes.length) {
            return;
        }
        long capacity = Math.max(used + more, 2L * bytes.length);
        if (capacity <= MAX_IN_HEAP && budget.reserve(capacity - reserved)) {
            reserved = capacity;
            bytes = Arrays.copyOf(bytes, (int) capacity);
        } else {
            moveToFile();
            bytes = new byte[FILE_BUFFER];
        }
    }

    public void append(byte[] source, int from, int length) {
        size += length;
        if (length > bytes.length - used) {
            expect(length);
        }
        while (length > bytes.length - used) {
            int fits = bytes.length - used;
            System.arraycopy(source, from, bytes, used, fits);
            used += fits;
            from += fits;
            length -= fits;
            flush();
        }
        System.arraycopy(source, from, bytes, used, length);
        used += length;
    }

    /** Ends the writing. */
    public void finish() {
        if (file != null && !finished) {
            flush();
            bytes = NOTHING;
        }
        finished = true;
    }

    /**
     * Makes the start of {@code all} the whole content of an empty buffer, without a copy. Returns whether it has kept the
     * array. If not, the bytes are in the file, and the caller may use the array again.
     */
    public boolean finishWith(byte[] all, int length) {
        bytes = all;
        used = length;
        size = length;
        if (budget.reserve(all.length)) {
            reserved = all.length;
        } else {
            moveToFile();
        }
        finished = true;
        return file == null;
    }

    /** The bytes of a range. The result holds no file of its own, so a merge can have thousands and need not close them. */
    public Input read(long from, long to, int bufferSize) {
        return file == null
                ? new Input(bytes, (int) from, (int) (to - from))
                : new Input(new SpilledInput(from, to), (int) Math.max(64, Math.min(bufferSize, to - from)));
    }

    /** The bytes of a range, all in the result's buffer. */
    public Input load(long from, int length) {
        if (file == null) {
            return new Input(bytes, (int) from, length);
        }
        byte[] range = new byte[length];
        readFile(from, range, 0, length);
        return new Input(range);
    }

    @Override
    public void close() {
        release();
        space.forget(this);
        if (file != null) {
            file.freeBlocks(blocks, blockCount);
            blocks = new int[0];
            blockCount = 0;
        }
        finished = true;
    }

    private void moveToFile() {
        file = space.file();
        cipher = space.isEncrypted() ? new SpillCipher() : null;
        flush();
        release();
    }

    private void flush() {
        SpillFile to = Objects.requireNonNull(file);
        for (int at = 0; at < used; ) {
            int offset = (int) (written % SpillFile.BLOCK_BYTES);
            int length = Math.min(used - at, Math.min(FILE_BUFFER, SpillFile.BLOCK_BYTES - offset));
            if (offset == 0) {
                blocks = blockCount < blocks.length ? blocks : Arrays.copyOf(blocks, 2 * blockCount + 1);
                blocks[blockCount++] = to.takeBlock();
            }
            if (cipher != null) {
                cipher.apply(written, bytes, at, length);
            }
            try {
                to.write(blocks[blockCount - 1], offset, ByteBuffer.wrap(bytes, at, length));
            } catch (IOException e) {
                throw space.failure("write to", e);
            }
            written += length;
            at += length;
        }
        space.countSpilled(used);
        used = 0;
    }

    private void readFile(long from, byte[] into, int start, int total) {
        for (int done = 0; done < total; ) {
            long position = from + done;
            int offset = (int) (position % SpillFile.BLOCK_BYTES);
            int length = Math.min(total - done, Math.min(FILE_BUFFER, SpillFile.BLOCK_BYTES - offset));
            try {
                int block = blocks[(int) (position / SpillFile.BLOCK_BYTES)];
                Objects.requireNonNull(file).read(block, offset, ByteBuffer.wrap(into, start + done, length));
            } catch (IOException e) {
                throw space.failure("read from", e);
            }
            if (cipher != null) {
                cipher.apply(position, into, start + done, length);
            }
            done += length;
        }
    }

    private void release() {
        budget.release(reserved);
        reserved = 0;
        bytes = NOTHING;
    }

    private final class SpilledInput extends BulkInput {
        private final long end;
        private long position;

        SpilledInput(long from, long to) {
            this.position = from;
            this.end = to;
        }

        @Override
        protected int readSome(byte[] into, int offset, int length) {
            if (position == end) {
                return -1;
            }
            int read = (int) Math.min(length, end - position);
            readFile(position, into, offset, read);
            position += read;
            return read;
        }
    }
}
