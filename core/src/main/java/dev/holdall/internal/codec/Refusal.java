package dev.holdall.internal.codec;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Says why an object cannot be written, and gathers the path to it on its way up the stack. */
final class Refusal extends RuntimeException {
    private static final int MAX_PATH = 12;

    private final Class<?> type;
    private final String reason;
    private final Deque<String> path = new ArrayDeque<>();

    /** The reason ends with the fix. */
    Refusal(Class<?> type, String reason) {
        this(type, reason, null);
    }

    Refusal(Class<?> type, String reason, @Nullable Throwable cause) {
        super(reason, cause);
        this.type = type;
        this.reason = reason;
    }

    /** Notes that the object was reached through this field. */
    Refusal in(String field) {
        path.addFirst(field);
        if (path.size() > MAX_PATH) {
            path.removeLast();
        }
        return this;
    }

    IllegalArgumentException within(Object root) {
        StringBuilder message = new StringBuilder("Cannot serialize ").append(type.getTypeName());
        if (!path.isEmpty()) {
            message.append(" in the field ").append(String.join(".", path));
            message.append(path.size() == MAX_PATH ? "..." : "");
        }
        if (!path.isEmpty() || root.getClass() != type) {
            message.append(" of ").append(root.getClass().getTypeName());
        }
        message.append(": ").append(reason).append('.');
        if (path.stream().anyMatch(field -> field.startsWith("this$"))) {
            message.append(" An inner class holds its outer object; a static class or a record does not.");
        }
        return new IllegalArgumentException(message.toString(), getCause());
    }
}
