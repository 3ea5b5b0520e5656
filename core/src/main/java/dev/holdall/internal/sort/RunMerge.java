package dev.holdall.internal.sort;

import com.esotericsoftware.kryo.kryo5.io.Output;
import dev.holdall.internal.shuffle.Page;
import dev.holdall.internal.shuffle.PageWriter;
import dev.holdall.internal.spill.AbstractTask;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Entry;
import dev.holdall.spi.Task;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Merges sorted runs, and emits their values. Of equal keys, those of an earlier run come first.
 *
 * <p>It uses a loser tree, where replacing the winner takes one comparison for each level, mostly of two longs.
 */
final class RunMerge<T extends @Nullable Object> extends Cursor<T> {
    private static final int MIN_BUFFER_BYTES = 4 << 10;
    private static final int BYTES_FOR_A_READER = 256;

    private final KeyOrder order;
    private final AbstractTask task;
    private final List<Page> owned;
    private final RunReader[] readers;

    /** How many bytes all keys begin with. */
    private final int prefix;

    // For each run, the two words of its next key after the prefix, and whether it has ended.
    private final boolean[] ended;
    private final long[] firstWords;
    private final long[] secondWords;

    /** The winner at 0, and above the leaves, the run that lost at each node. */
    private final int[] tree;

    private boolean started;

    private RunMerge(List<Page> runs, List<Page> owned, int prefix, KeyOrder order, Task task) {
        this.prefix = prefix;
        this.order = order;
        this.task = (AbstractTask) task;
        this.owned = owned;
        int width = runs.size();
        this.readers = new RunReader[width];
        this.ended = new boolean[width];
        this.firstWords = new long[width];
        this.secondWords = new long[width];
        this.tree = new int[width];
        long share = Math.max(MIN_BUFFER_BYTES, task.memory() / Math.max(1, width));
        for (int run = 0; run < width; run++) {
            readers[run] = new RunReader(runs.get(run), (int) Math.min(RunReader.BUFFER_BYTES, share), task);
        }
    }

    /** Sorts entries by their keys within one task, on disk if need be. Close the result. */
    static <T extends @Nullable Object> Cursor<T> sort(
            Cursor<Entry<@Nullable Object, T>> entries, KeyOrder order, Task task) {
        List<Page> runs = RunWriter.<T>write(entries, order, task, null);
        return RunMerge.<T>of(runs, runs, 0, order, task);
    }

    /**
     * Merges in several rounds if the task's memory does not cover all runs at once.
     *
     * @param owned pages to free once they have been read
     * @param prefix how many bytes all keys are known to begin with
     */
    static <T extends @Nullable Object> Cursor<T> of(
            List<Page> runs, List<Page> owned, int prefix, KeyOrder order, Task task) {
        int largest = 0;
        for (Page run : runs) {
            largest = Math.max(largest, run.largestRecord());
        }
        task.awaitRoomFor(largest);
        for (List<List<Page>> groups = group(runs, task); groups.size() > 1; groups = group(runs, task)) {
            runs = new ArrayList<>();
            for (List<Page> group : groups) {
                runs.addAll(new RunMerge<T>(group, List.of(), prefix, order, task).toRun());
            }
            owned.forEach(Page::free);
            owned = runs;
        }
        return new RunMerge<T>(runs, owned, prefix, order, task);
    }

    /** Groups of adjacent runs that fit the memory together. A full group has at least two. */
    private static List<List<Page>> group(List<Page> runs, Task task) {
        List<List<Page>> groups = new ArrayList<>();
        long memory = 0;
        int from = 0;
        for (int i = 0; i < runs.size(); i++) {
            Page run = runs.get(i);
            long cost = BYTES_FOR_A_READER + Math.min(run.bytes(), MIN_BUFFER_BYTES + 2L * run.largestRecord());
            if (memory + cost > task.memory() && i - from >= 2) {
                groups.add(runs.subList(from, i));
                from = i;
                memory = 0;
            }
            memory += cost;
        }
        groups.add(runs.subList(from, runs.size()));
        return groups;
    }

    /** Copies the records' bytes, unless another JVM wrote them with a class table of its own. */
    private List<Page> toRun() {
        PageWriter pages = new PageWriter(task);
        pages.expect(Arrays.stream(readers).mapToLong(run -> run.page.bytes()).sum());
        Output out = new Output(256, -1);
        for (RunReader next; (next = next()) != null; out.reset()) {
            RunFormat.begin(out, next.buffer, next.keyStart, next.keyEnd - next.keyStart, next.exact);
            if (next.page.classes().equals(task.space().classes())) {
                out.writeBytes(next.buffer, next.keyEnd, next.end - next.keyEnd);
            } else {
                if (!next.exact) {
                    task.codec().write(out, next.key());
                }
                task.codec().write(out, next.<@Nullable Object>value());
            }
            RunFormat.end(out, 0);
            pages.append(out.getBuffer(), 0, out.position());
        }
        pages.endPage(task.partition(), StoredPages.RECORDS);
        return pages.finish();
    }

    @Override
    public boolean advance() {
        RunReader next = next();
        return next != null && emit(next.<T>value());
    }

    private @Nullable RunReader next() {
        task.checkCancelled();
        if (readers.length == 0) {
            return null;
        } else if (started) {
            step(tree[0]);
            replay(tree[0]);
        } else {
            started = true;
            tree[0] = play(1);
        }
        return ended[tree[0]] ? null : readers[tree[0]];
    }

    private void step(int run) {
        RunReader reader = readers[run];
        if (reader.next()) {
            firstWords[run] = KeyBytes.word(reader.buffer, reader.keyStart + prefix, reader.keyEnd);
            secondWords[run] = KeyBytes.word(reader.buffer, reader.keyStart + prefix + Long.BYTES, reader.keyEnd);
        } else {
            firstWords[run] = Long.MAX_VALUE;
            ended[run] = true;
        }
    }

    private int play(int node) {
        if (node >= tree.length) {
            step(node - tree.length);
            return node - tree.length;
        }
        int a = play(2 * node);
        int b = play(2 * node + 1);
        boolean first = beats(a, b);
        tree[node] = first ? b : a;
        return first ? a : b;
    }

    /**
     * Swaps with masks, since a branch would be mispredicted. The words are halved, so that no difference overflows.
     */
    private void replay(int winner) {
        long word = firstWords[winner] >> 1;
        for (int node = (winner + tree.length) >> 1; node > 0; node >>= 1) {
            int rival = tree[node];
            long lead = (firstWords[rival] >> 1) - word;
            long loses = lead != 0 ? lead >> 63 : beats(rival, winner) ? -1 : 0;
            int swap = (rival ^ winner) & (int) loses;
            tree[node] = rival ^ swap;
            winner ^= swap;
            word += lead & loses;
        }
        tree[0] = winner;
    }

    private boolean beats(int a, int b) {
        if (firstWords[a] != firstWords[b]) {
            return firstWords[a] < firstWords[b];
        } else if (ended[a] || ended[b]) {
            return !ended[a];
        } else if (secondWords[a] != secondWords[b]) {
            return secondWords[a] < secondWords[b];
        }
        int byRest = compareRest(readers[a], readers[b]);
        return byRest == 0 ? a < b : byRest < 0;
    }

    private int compareRest(RunReader a, RunReader b) {
        int known = prefix + 2 * Long.BYTES;
        int byBytes = a.keyEnd - a.keyStart <= known
                ? 0
                : Arrays.compareUnsigned(
                        a.buffer, a.keyStart + known, a.keyEnd, b.buffer, b.keyStart + known, b.keyEnd);
        if (byBytes != 0 || a.exact) {
            return byBytes;
        }
        Object first = a.key();
        Object second = b.key();
        try {
            return order.compare(first, second);
        } catch (RuntimeException e) {
            throw task.failure(null, e);
        }
    }

    @Override
    public void close() {
        owned.forEach(Page::free);
    }
}
