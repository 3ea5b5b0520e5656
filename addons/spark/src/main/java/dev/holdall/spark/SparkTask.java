package dev.holdall.spark;

import dev.holdall.engine.HoldallException;
import dev.holdall.internal.spill.AbstractTask;
import dev.holdall.internal.spill.SpillSpace;
import dev.holdall.spi.Plan;
import dev.holdall.spi.Skipped;
import java.io.Serializable;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** What one node of a stage gets inside a Spark task. */
final class SparkTask extends AbstractTask {
    private final Chain chain;
    private final Plan<?> node;

    /** The node's index in its stage, looked up at the first bad record. */
    private int index = -1;

    SparkTask(Chain chain, Plan<?> node, int partition, long memory, SpillSpace scratch) {
        super(node.label(), partition, memory, scratch);
        this.chain = chain;
        this.node = node;
    }

    Chain chain() {
        return chain;
    }

    @Override
    public void checkCancelled() {
        chain.checkCancelled();
    }

    @Override
    public boolean spansJvms() {
        return true;
    }

    @Override
    public long[] hashAtDriver(List<@Nullable Object> keys) {
        if (!(chain.outbox().ask(new Message.Hash(SerializedBlocks.of(keys))) instanceof long[] hashes)) {
            throw new HoldallException("The job has ended, and hashes no more keys");
        }
        return hashes;
    }

    @Override
    public void tellDriver(Recipient transform, Serializable message) {
        checkCancelled();
        chain.outbox().ask(new Message.ForStep(chain.indexOf(node), Wire.write(message)));
    }

    @Override
    public void skip(Skipped record) {
        checkCancelled();
        index = index < 0 ? chain.indexOf(node) : index;
        chain.outbox().skip(index, sinkPart(), partition(), record);
    }

    @Override
    public void endPartition(LongSupplier kept) {
        checkCancelled();
        chain.outbox().endPartition(chain.indexOf(node), partition(), kept.getAsLong());
    }

    @Override
    public void countBytes(long bytes) {
        chain.countBytes(bytes);
    }
}
