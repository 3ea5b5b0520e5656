package dev.holdall.spark;

import dev.holdall.engine.HoldallException;
import dev.holdall.engine.Position;
import dev.holdall.internal.codec.Portable;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;

/** Brings what a task threw to the caller as it was, and tells the failures that a retry could cure from the rest. */
final class TaskFailures {
    private static final int MAX_CAUSES = 32;

    private TaskFailures() {}

    /**
     * Whether the job should end with this failure. If not, it is left to Spark, which retries after a lost shuffle
     * file, a lost executor or a fault of I/O.
     */
    static boolean isFinal(Throwable failure, TaskContext context) {
        if (context.isInterrupted() || SparkInternals.fetchFailed(context)) {
            return false;
        }
        if (failure instanceof Error) {
            return failure instanceof StackOverflowError || !(failure instanceof VirtualMachineError);
        }
        return failure instanceof HoldallException
                && (causes(failure).stream().noneMatch(TaskFailures::mayBeTransient)
                        || context.attemptNumber() + 1 >= SparkSettings.attempts());
    }

    private static boolean mayBeTransient(Throwable failure) {
        return failure instanceof IOException
                && !(failure instanceof CharacterCodingException || failure instanceof ObjectStreamException);
    }

    private static List<Throwable> causes(Throwable failure) {
        List<Throwable> causes = new ArrayList<>();
        for (Throwable cause = failure; cause != null && causes.size() < MAX_CAUSES; cause = cause.getCause()) {
            causes.add(cause);
        }
        return causes;
    }

    /** What to throw when Spark has failed a job by itself. */
    static HoldallException ofSpark(Throwable failure) {
        for (Throwable cause : causes(failure)) {
            if (cause instanceof HoldallException ours) {
                return ours;
            }
        }
        String reason = String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
        return new HoldallException("The Spark job failed: " + reason, failure);
    }

    /** Throws an error or an unchecked exception as it is. */
    static RuntimeException rethrow(Throwable failure) {
        if (failure instanceof Error error) {
            throw error;
        }
        throw failure instanceof RuntimeException unchecked
                ? unchecked
                : new HoldallException(failure.toString(), failure);
    }

    static byte[] write(Throwable failure) {
        byte[] exact;
        try {
            exact = writeLeniently(failure);
        } catch (IOException | RuntimeException | StackOverflowError refused) {
            exact = null;
        }
        Position position = failure instanceof HoldallException ours ? ours.position() : null;
        Throwable cause = failure instanceof HoldallException ? failure.getCause() : failure;
        return Wire.write(new Sent(exact, String.valueOf(failure.getMessage()), position, StandIn.of(cause)));
    }

    static Throwable read(byte[] bytes) {
        Sent sent = (Sent) Wire.read(bytes);
        try {
            if (sent.exact() != null) {
                return (Throwable) Wire.read(sent.exact());
            }
        } catch (RuntimeException | LinkageError unreadable) {
            // Only the executor has the class, or its serialization is broken.
        }
        return new Reconstructed(sent.message(), sent.position(), sent.cause());
    }

    private static byte[] writeLeniently(Throwable failure) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new LenientStream(bytes)) {
            out.writeObject(failure);
        }
        return bytes.toByteArray();
    }

    /** An exception keeps its class though a field is not serializable: that goes as elements do, or else as null. */
    private static final class LenientStream extends ObjectOutputStream {
        LenientStream(ByteArrayOutputStream bytes) throws IOException {
            super(bytes);
            enableReplaceObject(true);
        }

        @Override
        protected @Nullable Object replaceObject(Object object) {
            try {
                return object instanceof Serializable ? object : new Field(Wire.write(new Portable<>(object)));
            } catch (UncheckedIOException refused) {
                return null;
            }
        }
    }

    @SuppressWarnings("ArrayRecordComponent")
    private record Field(byte[] portable) implements Serializable {
        Object readResolve() {
            return ((Portable<?>) Wire.read(portable)).get();
        }
    }

    /** A serialized failure, with its message, position and causes as a fallback if it cannot be deserialized. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Sent(
            byte @Nullable [] exact,
            String message,
            @Nullable Position position,
            @Nullable StandIn cause) implements Serializable {}

    private static final class Reconstructed extends HoldallException {
        private final @Nullable Position position;

        Reconstructed(String message, @Nullable Position position, @Nullable Throwable cause) {
            super(message, cause);
            this.position = position;
        }

        @Override
        public @Nullable Position position() {
            return position;
        }
    }

    /** The text and the stack trace of an exception that cannot travel. */
    private static final class StandIn extends RuntimeException {
        private StandIn(Throwable original, @Nullable StandIn cause) {
            super(original.toString(), cause);
            setStackTrace(original.getStackTrace());
        }

        static @Nullable StandIn of(@Nullable Throwable failure) {
            List<Throwable> causes = failure == null ? List.of() : causes(failure);
            StandIn standIn = null;
            for (int i = causes.size() - 1; i >= 0; i--) {
                standIn = new StandIn(causes.get(i), standIn);
            }
            return standIn;
        }
    }
}
