package dev.holdall.json.internal.bind;

import dev.holdall.json.internal.scan.Declined;
import org.jspecify.annotations.Nullable;

/**
 * Makes one value from what a scan has found. It gives what the strict mapper would, or throws anything at all, and then
 * Jackson gets the line.
 *
 * <p>Decoders are lambdas and records, whose fields the JIT takes for constants. So it compiles a constructor with all
 * the decoders below it as if they had been written by hand, with no boxing.
 */
@FunctionalInterface
interface Decoder {
    @Nullable
    Object decode(ScannedValues values) throws Throwable;

    /** Gives null where the slot is null or absent. */
    default Decoder orNull(int slot) {
        return new OrNull(slot, this);
    }

    record OrNull(int slot, Decoder present) implements Decoder {
        @Override
        public @Nullable Object decode(ScannedValues values) throws Throwable {
            return values.isNull(slot) ? null : present.decode(values);
        }
    }

    default Decoder required(int slot) {
        return values -> {
            if (values.isAbsent(slot)) {
                throw Declined.LINE;
            }
            return decode(values);
        };
    }
}
