package dev.holdall.internal.pass;

import dev.holdall.engine.Engine;
import dev.holdall.engine.HoldallException;
import dev.holdall.spi.AbstractEngine;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Engines;
import dev.holdall.spi.Job;
import dev.holdall.spi.Place;
import dev.holdall.spi.Plan;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One action of a joint job, and the engine that this action sees. The action is suspended when it asks for the plan
 * that reads its bag, and a write once more when it closes its job, since it publishes after that.
 */
final class Participant extends AbstractEngine {
    enum State {
        NEW,
        /** It waits for the results of its {@link #request}. */
        ASKING,
        WORKING,
        /** A write that has only to publish. */
        COMPUTED,
        ENDED
    }

    private record Result(@Nullable Object value, @Nullable Place place) {}

    private final Engine engine;
    final JointJob joint;
    private final Coroutine coroutine;

    private State state = State.NEW;
    private boolean publishing;

    /** The exception to throw inside the action when it resumes. */
    private @Nullable RuntimeException signal;

    private @Nullable Plan<?> request;
    private boolean streamed;

    /** The results of its request, or null if it is to compute them itself. */
    private @Nullable Queue<Result> inbox;

    private boolean complete;

    Participant(Consumer<Engine> action, Engine engine, JointJob joint) {
        this.engine = engine;
        this.joint = joint;
        this.coroutine = new Coroutine(() -> {
            try {
                action.accept(this);
            } finally {
                state = State.ENDED;
            }
        });
    }

    // For the joint job

    State state() {
        return state;
    }

    Plan<?> request() {
        return Objects.requireNonNull(request);
    }

    /** Lets it run until it is next suspended, and throws what it has failed with. */
    void resume() {
        coroutine.resume();
        coroutine.rethrow();
    }

    /** Its request's results will be {@linkplain #offer offered}. */
    void expectResults() {
        inbox = new ArrayDeque<>();
        state = State.WORKING;
    }

    void offer(@Nullable Object value, @Nullable Place place) {
        if (state == State.WORKING && inbox != null) {
            inbox.add(new Result(value, streamed ? place : null));
            if (streamed) {
                resume();
            }
        }
    }

    /** Resumes it after its request. It computes the results itself, unless {@link #expectResults} was called. */
    void finish() {
        complete = true;
        if (state == State.ASKING || state == State.WORKING) {
            state = State.WORKING;
            resume();
        }
    }

    /** Throws {@code thrown} where it is suspended. */
    void raise(RuntimeException thrown) {
        if (coroutine.isSuspended()) {
            signal = thrown;
            coroutine.resume();
        }
    }

    /** Makes the action fail, so that it deletes what it has staged. */
    void abort() {
        while (coroutine.isSuspended()) {
            raise(new HoldallException("Another part of the pass has failed"));
        }
    }

    /** An interrupt does not stop it, as the outputs before it have been published. */
    void publish() {
        publishing = true;
        coroutine.resumeUninterruptibly();
        coroutine.rethrow();
    }

    // For the action

    private void suspend(State as) {
        state = as;
        coroutine.suspend();
        RuntimeException thrown = signal;
        signal = null;
        if (thrown != null) {
            throw thrown;
        }
    }

    @Override
    protected Job start(String action, Plan<?> plan) {
        return publishing ? Engines.start(engine, action, plan) : new OwnJob(action, plan);
    }

    @Override
    protected boolean inProcess() {
        return Engines.inProcess(engine);
    }

    @Override
    protected boolean encryptsSpills() {
        return Engines.encryptsSpills(engine);
    }

    @Override
    protected void unpersist(UUID id) {
        Engines.unpersist(engine, id);
    }

    private final class OwnJob extends ForwardingJob {
        private final String action;
        private final Plan<?> bag;
        private boolean asked;
        private boolean failed;

        OwnJob(String action, Plan<?> bag) {
            super(joint::current);
            this.action = action;
            this.bag = bag;
        }

        @Override
        public <T extends @Nullable Object> List<T> collect(Plan<T> plan) {
            return isOffered(plan, false) ? this.<T>offered().drainTo(new ArrayList<>()) : super.collect(plan);
        }

        @Override
        public <T extends @Nullable Object> Cursor<T> stream(Plan<T> plan) {
            return isOffered(plan, true) ? this.<T>offered() : super.stream(plan);
        }

        /** Finding a schema comes before the action's own reading, and so does not count as that. */
        private boolean isOffered(Plan<?> plan, boolean asStream) {
            if (asked || action.equals("schema") || !new PlanGraph(List.of(plan)).contains(bag)) {
                return false;
            }
            asked = true;
            request = plan;
            streamed = asStream;
            inbox = null;
            complete = false;
            suspend(State.ASKING);
            return inbox != null;
        }

        private <T extends @Nullable Object> Cursor<T> offered() {
            Queue<Result> results = Objects.requireNonNull(inbox);
            return new Cursor<T>() {
                private @Nullable Place place;

                @Override
                @SuppressWarnings({"unchecked", "NullAway"}) // they are the elements of the request
                public boolean advance() {
                    while (results.isEmpty() && !complete) {
                        suspend(State.WORKING);
                    }
                    Result next = results.poll();
                    place = next == null ? null : next.place;
                    return next != null && emit((T) next.value);
                }

                @Override
                public @Nullable Place place() {
                    return place;
                }
            };
        }

        @Override
        public void failed(Throwable cause) {
            failed = true;
        }

        @Override
        public void close() {
            if (action.equals("write") && !failed) {
                suspend(State.COMPUTED);
            }
        }
    }
}
