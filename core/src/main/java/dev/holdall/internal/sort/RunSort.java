package dev.holdall.internal.sort;

import static dev.holdall.internal.sort.RunFormat.HEADER_BYTES;

import com.esotericsoftware.kryo.kryo5.io.Input;
import dev.holdall.internal.shuffle.RankSort;
import dev.holdall.internal.spill.AbstractTask;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * A stable sort of the records in a buffer. It sorts by the first eight bytes of their keys, and then each stretch of
 * ties by the next eight in which they differ. Keys are decoded only where their bytes are equal and not exact.
 */
final class RunSort {
    /** Up to this many ties are sorted by insertion. */
    private static final int FEW = 12;

    /** Records whose keys are equal in their first {@code depth} bytes. */
    private record Ties(int from, int to, int depth) {}

    private record Decoded(int record, @Nullable Object key) {}

    private final byte[] bytes;
    private final int[] starts;
    private final KeyOrder keyOrder;
    private final AbstractTask task;
    private final Deque<Ties> todo = new ArrayDeque<>();
    private final int[] order;

    private RunSort(byte[] bytes, int[] starts, int[] order, KeyOrder keyOrder, AbstractTask task) {
        this.bytes = bytes;
        this.starts = starts;
        this.order = order;
        this.keyOrder = keyOrder;
        this.task = task;
    }

    /**
     * The numbers of the records, in order.
     *
     * @param words the first {@linkplain KeyBytes#word word} of each key; overwritten
     */
    static int[] sort(byte[] bytes, int[] starts, long[] words, int size, KeyOrder keyOrder, AbstractTask task) {
        RunSort sort = new RunSort(bytes, starts, RankSort.sort(words, size), keyOrder, task);
        sort.findTies(words, 0, size, Long.BYTES);
        for (Ties ties; (ties = sort.todo.poll()) != null; ) {
            task.checkCancelled();
            sort.byNextWord(ties, words);
        }
        return sort.order;
    }

    private void findTies(long[] words, int offset, int size, int depth) {
        for (int from = 0, to = 1; from < size; from = to++) {
            while (to < size && words[to] == words[from]) {
                to++;
            }
            if (to - from > 1) {
                settle(offset + from, offset + to, depth);
            }
        }
    }

    private void settle(int from, int to, int depth) {
        // No key begins with another, so if one ends here they all do.
        if (keyEnd(order[from]) <= keyStart(order[from]) + depth) {
            if (!RunFormat.isExact(bytes, starts[order[from]])) {
                byDecoding(from, to);
            }
        } else if (to - from <= FEW && areExact(from, to)) {
            byInsertion(from, to, depth);
        } else {
            todo.push(new Ties(from, to, depth));
        }
    }

    private void byNextWord(Ties ties, long[] words) {
        int[] records = Arrays.copyOfRange(order, ties.from(), ties.to());
        int depth = ties.depth();
        if (!readWords(records, depth, words)) {
            depth = commonPrefix(records, depth);
            readWords(records, depth, words);
        }
        int[] moved = RankSort.sort(words, records.length);
        for (int i = 0; i < records.length; i++) {
            order[ties.from() + i] = records[moved[i]];
        }
        findTies(words, ties.from(), records.length, depth + Long.BYTES);
    }

    /** Tells whether any two of the words differ. */
    private boolean readWords(int[] records, int depth, long[] words) {
        long differences = 0;
        for (int i = 0; i < records.length; i++) {
            words[i] = KeyBytes.word(bytes, keyStart(records[i]) + depth, keyEnd(records[i]));
            differences |= words[i] ^ words[0];
        }
        return differences != 0;
    }

    private int commonPrefix(int[] records, int known) {
        int first = keyStart(records[0]) + known;
        int common = keyEnd(records[0]) - first;
        for (int i = 1; i < records.length && common > 0; i++) {
            int other = keyStart(records[i]) + known;
            int differs = Arrays.mismatch(bytes, first, first + common, bytes, other, keyEnd(records[i]));
            common = differs < 0 ? common : differs;
        }
        return known + common;
    }

    private boolean areExact(int from, int to) {
        boolean exact = true;
        for (int i = from; i < to; i++) {
            exact &= RunFormat.isExact(bytes, starts[order[i]]);
        }
        return exact;
    }

    private void byInsertion(int from, int to, int depth) {
        for (int i = from + 1; i < to; i++) {
            int record = order[i];
            int at = i;
            for (; at > from && compare(order[at - 1], record, depth) > 0; at--) {
                order[at] = order[at - 1];
            }
            order[at] = record;
        }
    }

    private int compare(int a, int b, int depth) {
        return Arrays.compareUnsigned(bytes, keyStart(a) + depth, keyEnd(a), bytes, keyStart(b) + depth, keyEnd(b));
    }

    private void byDecoding(int from, int to) {
        Input in = new Input(bytes);
        Decoded[] keys = new Decoded[to - from];
        for (int i = 0; i < keys.length; i++) {
            in.setPosition(keyEnd(order[from + i]));
            keys[i] = new Decoded(order[from + i], task.<@Nullable Object>deserialize(in));
        }
        try {
            Arrays.sort(keys, (a, b) -> keyOrder.compare(a.key(), b.key()));
        } catch (RuntimeException e) {
            throw task.failure(null, e);
        }
        for (int i = 0; i < keys.length; i++) {
            order[from + i] = keys[i].record();
        }
    }

    private int keyStart(int record) {
        return starts[record] + HEADER_BYTES;
    }

    private int keyEnd(int record) {
        return keyStart(record) + RunFormat.keyLength(bytes, starts[record]);
    }
}
