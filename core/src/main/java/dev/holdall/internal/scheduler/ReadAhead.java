package dev.holdall.internal.scheduler;

import dev.holdall.internal.scheduler.Lane.Effect;
import dev.holdall.internal.scheduler.Lane.Part;
import dev.holdall.internal.types.OutOfLine;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Place;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The elements of a sequence of parts, in order, while workers compute the next few parts into {@link Lane}s, as far as
 * the budget allows. A failure is thrown when the consumer reaches it, as a serial loop would.
 */
final class ReadAhead<T extends @Nullable Object> extends Cursor<T> implements Work {
    private static final long MIN_BUFFER_BYTES = 64 << 10;
    private static final long MAX_BUFFER_BYTES = 16 << 20;

    /** What an open part holds apart from its buffer: a block of input, and the batch that is being filled. */
    private static final long LANE_OVERHEAD = 512 << 10;

    /** Who takes the elements, which decides what it computes itself. */
    enum Consumer {
        /** A user's thread, which has no permit and computes nothing. */
        CALLER,
        /** A task that runs a nested job. It reads a part directly, with no buffer, unless a worker has it. */
        TASK,
        /** A task that reads its own partition's chunks. As those are short, it fills a later one rather than wait. */
        OWNER
    }

    private final Scheduler scheduler;
    private final Scope parent;
    private final Scope scope;
    private final Cursor<Part<T>> parts;
    private final Consumer consumer;
    private final int window;
    private final long bufferBytes;

    /** Changed only by the consumer, under the scheduler's lock. */
    private final List<Lane<T>> lanes = new ArrayList<>();

    // Only for the consumer.
    private boolean partsEnded;
    private boolean pastFirstPart;
    private boolean closed;
    private @Nullable Cursor<T> direct;
    private @Nullable Buffer buffer;

    /** Closes {@code parts} when it is closed. */
    ReadAhead(Cursor<Part<T>> parts, Consumer consumer, Scope parent) {
        this.scheduler = parent.scheduler;
        this.parent = parent;
        this.scope = parent.newGroup();
        this.parts = parts;
        this.consumer = consumer;
        this.window = scheduler.permits() == 1 ? 1 : 2 * scheduler.permits();
        this.bufferBytes = Math.max(MIN_BUFFER_BYTES, Math.min(MAX_BUFFER_BYTES, scope.memory.forAStep() / window));
        scheduler.submit(this);
    }

    // The consumer's side

    @Override
    @SuppressWarnings({"unchecked", "NullAway"}) // all but effects are elements
    public boolean advance() {
        while (true) {
            if (direct != null) {
                if (direct.advance()) {
                    return emit(direct.current());
                }
                OutOfLine.run(this::removeHead);
            } else if (buffer != null && buffer.hasItem()) {
                scope.check();
                Object item = buffer.take();
                if (!(item instanceof Effect effect)) {
                    return emit((T) item);
                }
                effect.action().run();
            } else if (buffer != null && buffer.hasCompleteBatch()) {
                if (!buffer.look()) {
                    buffer.nextBatch();
                    scheduler.dispatch();
                }
            } else if (!OutOfLine.get(this::findMore)) {
                return false;
            }
        }
    }

    @Override
    public @Nullable Place place() {
        return direct != null ? direct.place() : buffer != null ? buffer.place() : null;
    }

    /** Whether the next {@link #advance} only takes from a buffer, and so is safe against a {@link #close} elsewhere. */
    boolean hasBuffered() {
        return direct == null && buffer != null && buffer.hasItem();
    }

    /** Takes one step towards the next element. Returns false if there is none. */
    private boolean findMore() {
        scope.check();
        addLanes();
        if (lanes.isEmpty()) {
            return false;
        }
        Lane<T> head = lanes.get(0);
        buffer = head.buffer;
        boolean ended;
        Lane<T> mine;
        synchronized (scheduler) {
            if (head.buffer.hasCompleteBatch() || (!head.claimed && head.buffer.look())) {
                return true;
            }
            ended = head.done;
            mine = ended || consumer == Consumer.CALLER ? null : nextToFill();
            if (mine == head) {
                // The consumer reads this lane directly, so no worker may claim it.
                head.done = true;
            } else if (mine != null && consumer == Consumer.OWNER && !scope.memory.isOverdrawn()) {
                // A later lane holds its memory until its turn, so overdrafts would pile up.
                mine.claimed = true;
            } else {
                mine = null;
            }
        }
        if (ended) {
            Failures.rethrow(head.failure);
            removeHead();
        } else if (mine == head) {
            direct = OutOfLine.get(head::cursor);
        } else if (mine != null) {
            // Nobody else would remove the lanes before it, so it may overdraw once the head stands still.
            mine.scope.aheadOfSiblings(() -> !head.claimed, mine);
        } else {
            head.awaitNews(consumer != Consumer.CALLER);
        }
        return true;
    }

    private void addLanes() {
        while (!partsEnded && (lanes.isEmpty() || (lanes.size() < window && isWorthLookingAhead()))) {
            long overhead = Math.min(LANE_OVERHEAD, scope.memory.capacity() / 16);
            // A partition that has had one large record may have another in each chunk.
            overhead += lanes.isEmpty() ? 0 : parent.recordRoom();
            if (lanes.isEmpty()) {
                scope.memory.readAhead.overdraw(overhead);
            } else if (!scope.memory.readAhead.reserve(overhead)) {
                return;
            }
            boolean added = false;
            try {
                Part<T> part = nextPart();
                if (part != null) {
                    add(new Lane<T>(this, part, scope.newTask(), bufferBytes, overhead));
                    added = true;
                }
            } finally {
                scope.memory.readAhead.release(added ? 0 : overhead);
            }
        }
    }

    /**
     * A task reads its first part without looking ahead, since that may be all that take(5) needs. After that it looks
     * ahead if another thread can help.
     */
    private boolean isWorthLookingAhead() {
        synchronized (scheduler) {
            return consumer == Consumer.CALLER || (pastFirstPart && (filling() > 0 || scheduler.hasFreePermit()));
        }
    }

    /** For the consumer: whether it has no part but the first, and no thread could help it with another. */
    boolean readsAlone() {
        synchronized (scheduler) {
            return lanes.size() == 1 && (window == 1 || !scheduler.hasFreePermit());
        }
    }

    private @Nullable Part<T> nextPart() {
        try {
            partsEnded = !OutOfLine.get(parts::advance);
            return partsEnded ? null : parts.current();
        } catch (RuntimeException e) {
            partsEnded = true;
            return lane -> {
                throw e;
            };
        }
    }

    private void add(Lane<T> lane) {
        synchronized (scheduler) {
            lanes.add(lane);
            if (demand() != Demand.NONE) {
                scheduler.dispatch();
            }
        }
    }

    private void removeHead() {
        direct = null;
        buffer = null;
        pastFirstPart = true;
        Lane<T> head;
        synchronized (scheduler) {
            head = lanes.remove(0);
            if (demand() != Demand.NONE) {
                scheduler.dispatch();
            }
        }
        Failures.rethrow(head.closeAfter(null));
    }

    /** Cancels the workers, waits for them, and closes every part. */
    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        direct = null;
        scheduler.withdraw(this);
        scope.cancel();
        scheduler.awaitEnd(scope, () -> filling() == 0);
        Throwable failure = null;
        for (Lane<T> lane : lanes) {
            failure = lane.closeAfter(failure);
        }
        lanes.clear();
        scope.close();
        parts.close();
        Failures.rethrow(failure);
    }

    // The scheduler's side

    @Override
    public Scope scope() {
        return scope;
    }

    @Override
    public Demand demand() {
        Lane<T> next = nextToFill();
        if (next == null) {
            return Demand.NONE;
        }
        if (consumer != Consumer.CALLER) {
            return lanes.size() > 1 ? Demand.OPTIONAL : Demand.NONE;
        }
        return next == lanes.get(0) ? Demand.URGENT : Demand.NORMAL;
    }

    /**
     * The first lane that wants filling, unless it comes after a failure. Later lanes leave one thread free for the
     * first, as they may run for long and give nothing.
     */
    private @Nullable Lane<T> nextToFill() {
        for (int i = 0; i < lanes.size() && lanes.get(i).failure == null && !scope.isCancelled(); i++) {
            if (lanes.get(i).wantsFilling()) {
                int later = filling() - (lanes.get(0).claimed ? 1 : 0);
                return i == 0 || consumer != Consumer.CALLER || later < scheduler.permits() - 1 ? lanes.get(i) : null;
            }
        }
        return null;
    }

    private int filling() {
        int filling = 0;
        for (int i = 0; i < lanes.size(); i++) {
            filling += lanes.get(i).claimed ? 1 : 0;
        }
        return filling;
    }

    @Override
    public Runnable claim() {
        Lane<T> lane = nextToFill();
        if (lane == null) {
            return NOTHING;
        }
        lane.claimed = true;
        return lane;
    }

    @Override
    public void abort(Throwable failure) {
        Lane<T> lane = nextToFill();
        if (lane != null) {
            lane.failure = failure;
            lane.done = true;
        }
    }
}
