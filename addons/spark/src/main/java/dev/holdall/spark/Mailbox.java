package dev.holdall.spark;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.holdall.internal.keys.Keys;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.UUID;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.apache.spark.SparkContext;
import org.jspecify.annotations.Nullable;

/**
 * Where the driver takes {@linkplain Message messages} from running tasks, over Spark's own connections.
 *
 * <p>Results and accumulators would not do: they arrive only when a task has ended, whole, and for a failure only after
 * every retry. Here a task waits for each answer, so nothing piles up on either side.
 */
final class Mailbox {
    private final String name = "holdall-" + UUID.randomUUID();
    private final AtomicLong ids = new AtomicLong();
    private final Cache<Long, Origin> origins =
            Caffeine.newBuilder().executor(Runnable::run).weakValues().build();
    private final Cache<Long, Inbox> inboxes =
            Caffeine.newBuilder().executor(Runnable::run).weakValues().build();

    /** An answer may wait for the user's code, which must not hold up the threads that carry Spark's heartbeats. */
    private final Executor handlers = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(work, "holdall-spark");
        thread.setDaemon(true);
        return thread;
    });

    /** The name of the driver's endpoint, and the id of the stage's {@link Origin} there. */
    record Address(String mailbox, long origin) implements Serializable {}

    private Mailbox() {}

    static Mailbox open(SparkContext context) {
        Mailbox mailbox = new Mailbox();
        SparkInternals.Rpc.serve(
                context, mailbox.name, (bytes, reply) -> mailbox.handlers.execute(() -> mailbox.answer(bytes, reply)));
        return mailbox;
    }

    Address register(Origin origin) {
        long id = ids.incrementAndGet();
        origins.put(id, origin);
        return new Address(name, id);
    }

    long register(Inbox inbox) {
        long id = ids.incrementAndGet();
        inboxes.put(id, inbox);
        return id;
    }

    private void answer(byte[] bytes, Consumer<Object> reply) {
        Inbox inbox = null;
        try {
            Thread.currentThread().setContextClassLoader(Mailbox.class.getClassLoader());
            Message.Envelope envelope = (Message.Envelope) Wire.read(bytes);
            inbox = inboxes.getIfPresent(envelope.inbox());
            Origin origin = origins.getIfPresent(envelope.origin());
            reply.accept(origin == null ? false : handle(envelope.message(), envelope.stage(), origin, inbox));
        } catch (InterruptedException | RuntimeException | Error e) {
            if (inbox != null) {
                inbox.fail(e);
            }
            // The task must fail too, or a cache would keep its result and no later job would meet this failure.
            reply.accept(TaskFailures.write(e));
        }
    }

    private static Object handle(Message message, int stage, Origin origin, @Nullable Inbox inbox)
            throws InterruptedException {
        Thread.currentThread().setContextClassLoader(origin.loader());
        if (message instanceof Message.Skips skips) {
            return origin.enter(skips, inbox)
                    || (inbox != null && inbox.isClosed() && inbox.isLeftToOthers(stage) && origin.enter(skips, null));
        }
        if (message instanceof Message.Counts counts) {
            origin.enter(counts, inbox);
            return true;
        }
        if (message instanceof Message.ForStep forStep) {
            origin.deliver(forStep);
            return true;
        }
        if (message instanceof Message.Hash hash) {
            return SerializedBlocks.<@Nullable Object>read(hash.keys()).drainTo(new ArrayList<>()).stream()
                    .mapToLong(Keys::hash)
                    .toArray();
        }
        if (inbox == null) {
            return false;
        }
        if (message instanceof Message.Failed failed) {
            inbox.taskFailed(stage, failed.partition(), TaskFailures.read(failed.failure()));
            return !inbox.isLeftToOthers(stage);
        }
        inbox.offer((Message.ResultBlock) message);
        return true;
    }
}
