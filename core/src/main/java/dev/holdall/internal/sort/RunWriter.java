package dev.holdall.internal.sort;

import com.esotericsoftware.kryo.kryo5.io.Output;
import dev.holdall.internal.codec.Codec;
import dev.holdall.internal.shuffle.Page;
import dev.holdall.internal.shuffle.PageWriter;
import dev.holdall.internal.spill.AbstractTask;
import dev.holdall.internal.spill.SizeEstimator;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Entry;
import dev.holdall.spi.Task;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Serializes values with their sort keys, and sorts as many as the task's memory holds into a run, which is one page. */
final class RunWriter {
    /** Longer runs would save a merge little, and be gathered from beyond the processor's caches. */
    private static final int MAX_RUN_BYTES = 64 << 20;

    /** A start, a word, and what the radix sort needs. */
    private static final int BYTES_TO_SORT_A_RECORD = 32;

    private final KeyOrder order;
    private final AbstractTask task;
    private final Codec codec;
    private final KeyEncoder encoder;
    private final int capacity;
    private final Output out = new Output(1024, -1);
    private final List<Page> runs = new ArrayList<>();
    private int[] starts = new int[17];
    private long[] words = new long[16];
    private int size;
    private long held;
    private long reserved;

    private RunWriter(KeyEncoder encoder, KeyOrder order, Task task) {
        this.order = order;
        this.task = (AbstractTask) task;
        this.codec = this.task.codec();
        this.encoder = encoder;
        this.capacity = (int) Math.min(task.memory(), MAX_RUN_BYTES);
    }

    /** The runs of all entries, in input order and addressed to the task's own partition. */
    static <T extends @Nullable Object> List<Page> write(
            Cursor<Entry<@Nullable Object, T>> entries, KeyOrder order, Task task, @Nullable KeySampler sampler) {
        RunWriter writer = new RunWriter(sampler == null ? new KeyEncoder(order) : sampler.encoder, order, task);
        while (entries.advance()) {
            Entry<@Nullable Object, T> entry = entries.current();
            boolean exact;
            try {
                exact = writer.add(entry.key(), entry.value());
            } catch (RuntimeException e) {
                throw task.failure(entries, e);
            }
            if (sampler != null) {
                sampler.offer(entry.key(), exact);
            }
            writer.makeRoom();
        }
        writer.flush();
        task.release(writer.reserved);
        return writer.runs;
    }

    private boolean add(@Nullable Object key, @Nullable Object value) {
        boolean exact = encoder.encode(key);
        KeyBytes bytes = encoder.bytes;
        int start = RunFormat.begin(out, bytes.array, 0, bytes.length, exact);
        if (!exact) {
            codec.write(out, key);
            held += (long) SizeEstimator.INFLATION * (out.position() - start);
        }
        codec.write(out, value);
        RunFormat.end(out, start);
        words[size] = KeyBytes.word(bytes.array, 0, bytes.length);
        starts[++size] = out.position();
        held += out.position() - start + BYTES_TO_SORT_A_RECORD;
        return exact;
    }

    /** Leaves room for another record like the last, so that the buffer does not double beyond the capacity. */
    private void makeRoom() {
        int last = starts[size] - starts[size - 1];
        if (held > reserved) {
            long more = held - reserved + capacity / 16;
            task.reserve(more);
            reserved += more;
        }
        if (held + last > capacity) {
            flush();
            return;
        }
        int position = out.position();
        if (position + 2L * last > out.getBuffer().length && out.getBuffer().length < capacity) {
            out.setBuffer(Arrays.copyOf(out.getBuffer(), (int) Math.min(capacity, 3L * (position + last))), -1);
            out.setPosition(position);
        }
        if (size == words.length) {
            words = Arrays.copyOf(words, 2 * size);
            starts = Arrays.copyOf(starts, 2 * size + 1);
        }
    }

    private void flush() {
        if (size == 0) {
            return;
        }
        byte[] bytes = out.getBuffer();
        int[] sorted = RunSort.sort(bytes, starts, words, size, order, task);
        PageWriter pages = new PageWriter(task);
        pages.expect(out.position());
        for (int record : sorted) {
            pages.append(bytes, starts[record], starts[record + 1] - starts[record]);
        }
        pages.endPage(task.partition(), StoredPages.RECORDS);
        runs.addAll(pages.finish());
        out.reset();
        size = 0;
        held = 0;
    }
}
