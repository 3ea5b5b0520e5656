package dev.holdall.spark;

import dev.holdall.engine.HoldallException;
import dev.holdall.spi.RecordCounts;
import dev.holdall.spi.Skipped;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskKilledException;

/** Sends a task's messages to the driver's {@link Mailbox}. Most tasks send none. */
final class Outbox {
    /** The local property in which Spark carries the id of a job's {@link Inbox} to its tasks. */
    static final String INBOX = "holdall.inbox";

    private static final int BATCH_CHARACTERS = 256 << 10;

    private final Mailbox.Address address;
    private final TaskContext context;

    /** The bad records of one sink: those that wait, and how many have been sent. */
    private static final class SkipBatch {
        final List<Skipped> records = new ArrayList<>();
        int partition;
        long sent;
    }

    /** @param node its index in the stage */
    private record Sink(int node, int part) {}

    private final Map<Sink, SkipBatch> batches =
            new TreeMap<>(Comparator.comparingInt(Sink::node).thenComparingInt(Sink::part));

    private long characters;

    Outbox(Mailbox.Address address, TaskContext context) {
        this.address = address;
        this.context = context;
    }

    void skip(int node, int part, int partition, Skipped record) {
        SkipBatch batch = batchOf(node, part);
        batch.partition = partition;
        batch.records.add(record);
        characters += 200L + record.position().text().length() + record.reason().length();
        if (characters >= BATCH_CHARACTERS) {
            flush();
        }
    }

    /** Returns when the driver has accepted the partition's share of bad records. */
    void endPartition(int source, int sourcePartition, long kept) {
        flush();
        // A killed task has not sent its last bad records.
        if (!context.isInterrupted()) {
            ask(new Message.Counts(source, sourcePartition, new RecordCounts(kept, batchOf(source, 0).sent)));
        }
    }

    /** Returns when the handler has had all bad records so far, or at once if the task has been killed. */
    void flush() {
        characters = 0;
        batches.forEach((sink, batch) -> {
            if (!batch.records.isEmpty() && !context.isInterrupted()) {
                Message skips = new Message.Skips(
                        sink.node, sink.part, batch.partition, batch.sent, List.copyOf(batch.records));
                batch.sent += batch.records.size();
                batch.records.clear();
                if (!ask(skips).equals(true)) {
                    throw new HoldallException("The job has ended, and takes no more bad records");
                }
            }
        });
    }

    private SkipBatch batchOf(int node, int part) {
        return batches.computeIfAbsent(new Sink(node, part), unused -> new SkipBatch());
    }

    /** Reports a failure, and then waits for the job to be cancelled, since Spark would retry a task that threw. */
    void giveUp(Throwable failure) {
        if (ask(new Message.Failed(context.partitionId(), TaskFailures.write(failure)))
                .equals(true)) {
            throw new TaskKilledException("the job has failed");
        }
    }

    /** Returns the driver's answer, or throws what the driver failed with. */
    Object ask(Message message) {
        String inbox = context.getLocalProperty(INBOX);
        Object answer = SparkInternals.Rpc.ask(
                address.mailbox(),
                Wire.write(new Message.Envelope(
                        address.origin(), inbox == null ? 0 : Long.parseLong(inbox), context.stageId(), message)));
        if (answer instanceof byte[] failure) {
            throw TaskFailures.rethrow(TaskFailures.read(failure));
        }
        return answer;
    }
}
