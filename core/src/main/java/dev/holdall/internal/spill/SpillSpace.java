package dev.holdall.internal.spill;

import dev.holdall.engine.HoldallException;
import dev.holdall.internal.codec.ClassTable;
import dev.holdall.internal.codec.Codec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One job's temporary bytes: in the heap while a budget lasts, and then in a spill folder that is made on demand.
 * Closing it frees all of them. Thread-safe.
 */
public final class SpillSpace implements AutoCloseable {
    private final Budget budget;
    private final Budget indexes;
    private final Path parent;
    private final ClassTable classes;
    private final String setting;
    private final boolean encrypted;
    private final Set<SpillBuffer> spills = ConcurrentHashMap.newKeySet();
    private final LongAdder spilled = new LongAdder();
    private @Nullable SpillFolder folder;
    private @Nullable SpillFile file;
    private boolean closed;

    /** Spills into a new folder inside {@code parent}. */
    public SpillSpace(Budget budget, Path parent) {
        this(budget, parent, "LocalEngine.builder().spillTo(folder)", new ClassTable(), false);
    }

    /**
     * For other engines.
     *
     * @param setting how their users choose the folder, for messages
     * @param encrypted whether files are encrypted, with keys that never leave the heap
     */
    public SpillSpace(Budget budget, Path parent, String setting, ClassTable classes, boolean encrypted) {
        this.budget = budget;
        this.indexes = new Budget(budget.capacity() / 4);
        this.parent = parent;
        this.setting = setting;
        this.classes = classes;
        this.encrypted = encrypted;
    }

    /** A codec that reads what any other of this spill space wrote. */
    public Codec codec() {
        return new Codec(classes);
    }

    /** The bytes written to disk so far. */
    public long spilledBytes() {
        return spilled.sum();
    }

    /** Stores the bytes. The supplier returns them, once, and frees their space. */
    public Supplier<byte[]> keep(byte[] bytes) {
        SpillBuffer spill = newBuffer();
        spill.append(bytes, 0, bytes.length);
        spill.finish();
        return () -> {
            try (spill) {
                return spill.read(0, spill.size(), 64 << 10).readBytes((int) spill.size());
            }
        };
    }

    boolean isEncrypted() {
        return encrypted;
    }

    public ClassTable classes() {
        return classes;
    }

    public SpillBuffer newBuffer() {
        SpillBuffer spill = new SpillBuffer(this, budget);
        spills.add(spill);
        return spill;
    }

    /** Reserves heap for a page index, if there is room. Indexes have their own budget, as buffers use theirs up. */
    public boolean tryReserveIndex(long bytes) {
        return indexes.reserve(bytes);
    }

    void forget(SpillBuffer spill) {
        spills.remove(spill);
    }

    void countSpilled(long bytes) {
        spilled.add(bytes);
    }

    synchronized SpillFile file() {
        try {
            if (closed) {
                throw new IOException("the job has ended");
            }
            if (folder == null) {
                folder = SpillFolder.create(parent);
            }
            if (file == null) {
                file = new SpillFile(folder.resolve("blocks.spill"));
            }
            return file;
        } catch (IOException e) {
            throw failure("write to", e);
        }
    }

    HoldallException failure(String verb, IOException cause) {
        return new HoldallException(
                "Cannot " + verb + " the spill folder " + parent + ": " + cause
                        + ". Make room there, or choose another with " + setting,
                cause);
    }

    @Override
    public synchronized void close() {
        closed = true;
        spills.forEach(SpillBuffer::close);
        SpillFolder used = folder;
        folder = null;
        if (used != null) {
            try {
                try {
                    if (file != null) {
                        file.close();
                    }
                } finally {
                    used.delete();
                }
            } catch (IOException e) {
                throw failure("clean", e);
            }
        }
    }
}
