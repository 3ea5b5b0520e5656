package dev.holdall.duckdb;

import dev.holdall.spi.Cursor;
import dev.holdall.table.Batch;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBTableFunctionState;
import org.jspecify.annotations.Nullable;

/**
 * One pass of a statement over a feed. The table's engine computes the batches side by side; DuckDB's threads take turns
 * to fetch one, and each copies its own.
 */
final class Scan implements DuckDBTableFunctionState {
    private final Feed.Bound source;

    /** For each of DuckDB's vectors, the index of its column, or a negative one if it only counts rows. */
    private final int[] columns;

    private final List<InColumn> used;
    private final boolean inTask;
    private final Consumer<Scan> onClose;

    private final Object turn = new Object();
    private @Nullable Cursor<Batch> batches;
    private boolean ended;

    // Guarded by this, which is never held for long.
    private boolean stopped;
    private @Nullable Thread fetching;
    private boolean interruptedIt;

    Scan(Feed.Bound source, int[] columns, boolean inTask, Consumer<Scan> onClose) {
        this.source = source;
        this.columns = columns;
        this.used = Arrays.stream(columns)
                .filter(column -> column >= 0)
                .mapToObj(source.columns()::get)
                .toList();
        this.inTask = inTask;
        this.onClose = onClose;
    }

    /** Null at the end. */
    @Nullable
    Batch next() {
        synchronized (turn) {
            enter();
            try {
                if (ended) {
                    return null;
                } else if (batches == null) {
                    batches =
                            source.feed().open(used.stream().map(InColumn::name).toList(), inTask);
                }
                Batch batch = batches.advance() ? batches.current() : null;
                source.feed().precision.note(used, batch);
                if (batch == null) {
                    ended = true;
                    batches.close();
                }
                return batch;
            } finally {
                leave();
            }
        }
    }

    private synchronized void enter() {
        if (stopped) {
            throw new CancellationException();
        }
        fetching = Thread.currentThread();
    }

    /** Clears the interrupt that {@link #stop} has set, since the thread is DuckDB's or the caller's. */
    private synchronized void leave() {
        fetching = null;
        if (interruptedIt) {
            interruptedIt = false;
            Thread.interrupted();
        }
    }

    /** Fails the fetch that is under way, and all later ones. Does not wait. */
    synchronized void stop() {
        stopped = true;
        if (fetching != null && !fetching.isInterrupted()) {
            interruptedIt = true;
            fetching.interrupt();
        }
    }

    @Override
    public void close() {
        stop();
        synchronized (turn) {
            if (batches != null) {
                batches.close();
            }
        }
        onClose.accept(this);
    }

    /** The batch that one of DuckDB's threads is copying. */
    static final class Reader {
        private @Nullable Batch batch;
        private int from;

        /** Returns the number of rows, which is 0 only at the end. */
        int fill(Scan scan, DuckDBDataChunkWriter chunk) {
            while (batch == null || from == batch.size()) {
                batch = scan.next();
                from = 0;
                if (batch == null) {
                    return 0;
                }
            }
            int rows = (int) Math.min(chunk.capacity(), batch.size() - from);
            for (int i = 0; i < scan.columns.length; i++) {
                if (scan.columns[i] >= 0) {
                    scan.source.columns().get(scan.columns[i]).write(batch, from, rows, chunk.vector(i));
                }
            }
            from += rows;
            return rows;
        }
    }
}
