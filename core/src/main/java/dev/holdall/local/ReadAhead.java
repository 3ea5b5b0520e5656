package dev.holdall.local;

import dev.holdall.engine.Cursor;
import dev.holdall.engine.Place;
import dev.holdall.local.Lane.Batch;
import dev.holdall.local.Lane.Effect;
import dev.holdall.local.Lane.Part;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * The elements of a sequence of parts, in order, while workers compute a bounded number of parts ahead. The parts are a
 * job's partitions for a stream, and a partition's chunks for a task.
 *
 * <p>A consumer that is itself a worker never stands idle. It reads the first part directly, with no buffer, unless a
 * helper has it; then it fills a later one. It looks ahead only while other workers have nothing to do. Any other
 * consumer leaves the work to the workers.
 *
 * <p>A failure is thrown when the consumer reaches it, as a serial loop would.
 */
final class ReadAhead<T extends @Nullable Object> extends Cursor<T> {
    private static final long LEAST_LANE_BYTES = 64 << 10;
    private static final long MOST_LANE_BYTES = 16 << 20;
    private static final long POLL_MILLIS = 10;

    private final Workers workers;
    private final Scope scope;
    private final Cursor<Part<T>> parts;
    private final int window;
    private final long laneBytes;

    private final Object lock = new Object();
    private final Queue<Lane<T>> lanes = new ArrayDeque<>();
    private int helpers;
    private int helpersAtWork;
    private volatile int removed;
    private volatile int filledByConsumer = -1;
    private volatile boolean closed;

    // Only for the consumer.
    private final boolean consumerWorks;
    private boolean partsEnded;
    private boolean starved;
    private @Nullable Cursor<T> direct;
    private @Nullable Batch batch;
    private int index;
    private int limit;

    /** Closes {@code parts} when it is closed. */
    ReadAhead(Cursor<Part<T>> parts, boolean consumerWorks, Workers workers, Scope scope, long memory) {
        this.parts = parts;
        this.consumerWorks = consumerWorks;
        this.workers = workers;
        this.scope = scope;
        this.window = workers.threads() == 1 ? 1 : 2 * workers.threads();
        this.laneBytes = Math.max(LEAST_LANE_BYTES, Math.min(MOST_LANE_BYTES, memory / window));
    }

    @Override
    @SuppressWarnings({"unchecked", "NullAway"}) // all but effects are elements
    public boolean advance() {
        while (true) {
            if (direct != null) {
                if (direct.advance()) {
                    return emit(direct.current());
                }
                removeHead();
            } else if (batch != null && index < limit) {
                check();
                Object item = batch.items[index++];
                if (!(item instanceof Effect effect)) {
                    return emit((T) item);
                }
                effect.action().run();
            } else if (!refill()) {
                return false;
            }
        }
    }

    @Override
    public @Nullable Place place() {
        if (direct != null) {
            return direct.place();
        }
        return batch == null || index == 0 ? null : batch.places[index - 1];
    }

    /** Whether the next {@link #advance} only takes from a buffer, and so is safe against a {@link #close} elsewhere. */
    boolean hasBuffered() {
        return direct == null && batch != null && index < limit;
    }

    private void check() {
        scope.check();
        if (closed) {
            throw new CancellationException();
        }
    }

    /** Finds more to read, in a batch or directly. Returns false at the end. */
    private boolean refill() {
        long since = System.nanoTime();
        boolean waited = false;
        while (true) {
            check();
            addLanes();
            Lane<T> head;
            Lane<T> mine = null;
            synchronized (lock) {
                check();
                head = lanes.peek();
                if (head == null) {
                    return false;
                }
                if (takeBatch(head, waited)) {
                    return true;
                }
                if (head.failure != null) {
                    throw Scope.rethrow(head.failure);
                }
                if (!head.done) {
                    // The helpers may be with other jobs, or with later parts that give nothing for a long time.
                    starved = !head.claimed
                            && ((starved && helpersAtWork == 0 && !workers.hasIdle())
                                    || System.nanoTime() - since > Workers.PATIENCE_NANOS);
                    mine = consumerWorks || starved ? claim() : null;
                    callHelpers();
                    if (mine == null) {
                        pause();
                        waited = true;
                        continue;
                    }
                }
            }
            if (mine == null) {
                removeHead();
            } else if (mine == head) {
                direct = head.cursor();
                return true;
            } else {
                filledByConsumer = removed + mine.scope.ahead();
                mine.fill();
                filledByConsumer = -1;
            }
        }
    }

    /** Moves on within the head's batches. One that is still being filled is taken only if it is slow in coming. */
    private boolean takeBatch(Lane<T> head, boolean waited) {
        Batch first = head.batches.peek();
        if (first != null && first.sealed && index == first.size.get()) {
            head.batches.remove();
            head.weight -= first.weight;
            batch = null;
            index = 0;
            first = head.batches.peek();
        }
        if (first == null || !(first.sealed || waited) || index == first.size.get()) {
            return false;
        }
        batch = first;
        limit = first.size.get();
        callHelpers();
        return true;
    }

    private void addLanes() {
        while (!partsEnded) {
            synchronized (lock) {
                // A consumer that works reads its first part alone, since that is all that take(5) needs.
                boolean ahead = !consumerWorks || (parts.count() > 0 && (helpers > 0 || workers.hasIdle()));
                if (lanes.size() >= (ahead ? reach() : 1)) {
                    return;
                }
            }
            Part<T> part;
            try {
                partsEnded = !parts.advance();
                if (partsEnded) {
                    return;
                }
                part = parts.current();
            } catch (RuntimeException e) {
                partsEnded = true;
                part = lane -> {
                    throw e;
                };
            }
            synchronized (lock) {
                int number = removed + lanes.size();
                lanes.add(new Lane<T>(part, new Scope(scope, () -> ahead(number)), laneBytes, lock));
                if (!consumerWorks || lanes.size() > 1) {
                    callHelpers();
                }
            }
            if (consumerWorks && parts.count() == 1) {
                return;
            }
        }
    }

    /** How many parts may be open. Large records narrow the window, and a task shares what is left with the others. */
    private int reach() {
        return Math.max(1, Math.min(window, scope.mostAtOnce() / (consumerWorks ? workers.threads() : 1)));
    }

    /** The lanes before this one. The consumer must never wait for those, as nobody else removes them. */
    private int ahead(int lane) {
        return lane == filledByConsumer ? 0 : lane - removed;
    }

    private void removeHead() {
        direct = null;
        Lane<T> head;
        synchronized (lock) {
            check();
            head = lanes.remove();
            removed++;
        }
        Throwable failure = head.closeAfter(null);
        if (failure != null) {
            throw Scope.rethrow(failure);
        }
    }

    /** Takes the first lane that wants filling. */
    private @Nullable Lane<T> claim() {
        for (Lane<T> lane : lanes) {
            if (!isWanted(lane)) {
                break;
            }
            if (lane.wantsFilling()) {
                lane.claimed = true;
                return lane;
            }
        }
        return null;
    }

    /** False from the first lane on that has failed, or that large records have put out of reach. */
    private boolean isWanted(Lane<T> lane) {
        return lane.failure == null && lane.scope.ahead() < reach();
    }

    private void callHelpers() {
        int wanted = helpersAtWork;
        for (Lane<T> lane : lanes) {
            if (!isWanted(lane)) {
                break;
            }
            wanted += lane.wantsFilling() ? 1 : 0;
        }
        while (helpers < Math.min(wanted, workers.threads()) && (!consumerWorks || workers.hasIdle())) {
            helpers++;
            workers.start(this::help);
        }
    }

    private void help() {
        boolean atWork = false;
        try {
            while (true) {
                Lane<T> lane;
                synchronized (lock) {
                    lane = closed ? null : claim();
                    if (lane == null) {
                        retire(atWork);
                        return;
                    }
                    helpersAtWork += atWork ? 0 : 1;
                    atWork = true;
                }
                lane.fill();
            }
        } catch (OutOfMemoryError betweenLanes) {
            // No lane is lost: the consumer calls another helper. But closing would wait for this one for ever.
            synchronized (lock) {
                retire(atWork);
            }
        }
    }

    private void retire(boolean atWork) {
        helpersAtWork -= atWork ? 1 : 0;
        helpers--;
        lock.notifyAll();
    }

    @SuppressWarnings("WaitNotInLoop") // the loop is the caller's
    private void pause() {
        try {
            lock.wait(POLL_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Cancels the helpers, waits for them, and closes every part. */
    @Override
    public void close() {
        List<Lane<T>> open;
        synchronized (lock) {
            closed = true;
            open = List.copyOf(lanes);
            lanes.clear();
            open.forEach(lane -> lane.scope.cancel());
            boolean interrupted = false;
            while (helpersAtWork > 0) {
                interrupted |= Thread.interrupted();
                pause();
            }
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
        direct = null;
        Throwable failure = null;
        for (Lane<T> lane : open) {
            failure = lane.closeAfter(failure);
        }
        parts.close();
        if (failure != null) {
            throw Scope.rethrow(failure);
        }
    }
}
