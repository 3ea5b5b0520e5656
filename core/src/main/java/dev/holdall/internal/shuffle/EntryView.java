package dev.holdall.internal.shuffle;

import com.esotericsoftware.kryo.kryo5.io.Input;
import dev.holdall.internal.bytes.Bytes;
import dev.holdall.internal.codec.Codec;
import dev.holdall.internal.spill.AbstractTask;
import dev.holdall.spi.Task;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Steps through the serialized entries of some pages, and decodes only what it is asked for. */
@SuppressWarnings("TypeParameterUnusedInFormals") // callers read back what they wrote
public abstract class EntryView {
    final AbstractTask task;
    final List<Page> pages;
    private final Codec[] codecs;
    private final Input view = new Input(new byte[0]);

    // The current entry.
    int page;

    /** The hash that the entry was sent by. On another JVM, {@code Keys.hash} may give its key a different one. */
    long hash;

    byte[] buffer = {};
    int keyStart;
    int keyLength;
    int valueLength;

    EntryView(List<Page> pages, Task task) {
        this.task = (AbstractTask) task;
        this.pages = pages;
        this.codecs = new Codec[pages.size()];
        for (int i = 0; i < codecs.length; i++) {
            codecs[i] = pages.get(i).codec(task);
        }
    }

    /** Moves to the next entry, if there is one. */
    public abstract boolean next();

    /** The tag of the entry's page. */
    public final int tag() {
        return pages.get(page).tag();
    }

    /** A fresh copy of the key. */
    public final <K extends @Nullable Object> K key() {
        return this.<K>decode(keyStart, keyLength);
    }

    /** A fresh copy of the value. */
    public final <V extends @Nullable Object> V value() {
        return this.<V>decode(keyStart + keyLength, valueLength);
    }

    /** Finds the key and the value of the entry that starts at this offset of the buffer. */
    final void locate(int entry, long lengths) {
        keyStart = entry + EntryFormat.headerBytes(lengths);
        keyLength = EntryFormat.keyLength(lengths);
        valueLength = EntryFormat.valueLength(lengths);
    }

    /** Copies the key and the eight bytes before it, into {@code spare} if that is large enough. */
    final byte[] copyKeyBytes(byte[] spare) {
        int length = Long.BYTES + keyLength;
        byte[] copy = length <= spare.length ? spare : new byte[length];
        EntryFormat.copy(buffer, keyStart - Long.BYTES, copy, 0, length);
        return copy;
    }

    /** Compares with such a copy, from the end and by words. Most keys are too short to be worth {@code Arrays.equals}. */
    final boolean hasKeyBytes(byte[] copy, int length) {
        if (length != keyLength) {
            return false;
        }
        long difference = 0;
        for (int end = length; end > 0; end -= Long.BYTES) {
            long word = Bytes.word(copy, end) ^ Bytes.word(buffer, keyStart + end - Long.BYTES);
            difference |= word >>> (Byte.SIZE * Math.max(0, Long.BYTES - end));
        }
        return difference == 0;
    }

    final Codec codec() {
        return codecs[page];
    }

    private <T extends @Nullable Object> T decode(int start, int length) {
        if (view.getBuffer() != buffer) {
            view.setBuffer(buffer);
        }
        view.setPosition(start);
        view.setLimit(start + length);
        return task.<T>deserialize(codec(), view);
    }
}
