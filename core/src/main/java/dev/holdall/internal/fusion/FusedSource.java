package dev.holdall.internal.fusion;

import dev.holdall.internal.metrics.RecordCounter;
import org.jspecify.annotations.Nullable;

/** The steps that are fused into a {@link BuildingCursor}. */
final class FusedSource<T, R extends @Nullable Object> extends FusedCursor<T, R> {
    private final BuildingCursor<T> source;
    private final RecordCounter<T> counter;

    FusedSource(BuildingCursor<T> source, RecordCounter<T> counter, Fusion<T, R> steps) {
        super(source, source.code, steps);
        this.source = source;
        this.counter = counter;
    }

    @Override
    public boolean advance() {
        while (true) {
            counter.startRecord();
            Object fields = source.nextFields();
            if (fields == null) {
                counter.exhaust();
                return source.end();
            } else if (offer(fields, 0)) {
                return true;
            }
        }
    }

    @Override
    protected void built() {
        source.built();
        counter.endRecord();
    }

    @Override
    protected void reject(RuntimeException cause) {
        source.reject(cause);
    }
}
