package dev.holdall.local;

import dev.holdall.engine.Cursor;
import dev.holdall.engine.Skipped;
import dev.holdall.engine.StepCursor;
import dev.holdall.spill.Scratch;
import dev.holdall.spill.ScratchTask;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

final class LocalTask extends ScratchTask {
    private final Scope scope;
    private final Consumer<Skipped> skipped;

    LocalTask(String step, int partition, long memory, Scratch scratch, Scope scope, Consumer<Skipped> skipped) {
        super(step, partition, memory, scratch);
        this.scope = scope;
        this.skipped = skipped;
    }

    @Override
    public void checkCancelled() {
        scope.check();
    }

    @Override
    public void skip(Skipped record) {
        scope.check();
        skipped.accept(record);
    }

    @Override
    public void countBytes(long bytes) {
        scope.meter().countBytes(bytes);
    }

    /** The same elements, for as long as they are wanted. */
    <T extends @Nullable Object> Cursor<T> watch(Cursor<T> input) {
        if (scope.meter() != Meter.OfPartition.NONE) {
            return new RecordCounter<T>(input, scope);
        }
        return new StepCursor<T>(input) {
            @Override
            public boolean advance() {
                scope.check();
                return input.advance() && emit(input.current());
            }
        };
    }
}
