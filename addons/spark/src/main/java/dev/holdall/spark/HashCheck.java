package dev.holdall.spark;

import dev.holdall.engine.Cursor;
import dev.holdall.engine.Entry;
import dev.holdall.engine.HoldallException;
import dev.holdall.engine.Keys;
import dev.holdall.engine.Layout;
import dev.holdall.engine.StepCursor;
import dev.holdall.engine.Task;
import dev.holdall.spill.Merge;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Catches a key whose own {@code hashCode} differs between JVMs, which would split its group.
 *
 * <p>A receiver hashes each key again. With few keys that is not enough, as each may happen to be received in the JVM
 * that sent it. So each sender also has the driver, which is never an executor's JVM, hash its first keys.
 */
final class HashCheck {
    private static final int MOST_WITNESSES = 64;
    private static final int MOST_WITNESS_BYTES = 256 << 10;

    private HashCheck() {}

    static <K extends @Nullable Object, V extends @Nullable Object> Cursor<Entry<K, V>> sending(
            Cursor<Entry<K, V>> entries, Layout<K> layout, SparkTask task) {
        if (!isByHash(layout)) {
            return entries;
        }
        return new StepCursor<Entry<K, V>>(entries) {
            private final Map<Long, Entry<@Nullable Object, Long>> witnesses = new HashMap<>();
            private long bytes;
            private boolean asked;

            @Override
            public boolean advance() {
                boolean more = entries.advance();
                if (!asked && (!more || isFullWith(hashed(entries.current().key())))) {
                    asked = true;
                    if (!witnesses.isEmpty()) {
                        askDriver();
                    }
                }
                return more && emit(entries.current());
            }

            private boolean isFullWith(@Nullable Object key) {
                try {
                    if (Keys.ownHashCode(key) != null) {
                        long hash = Keys.hash(key);
                        if (!witnesses.containsKey(hash)) {
                            bytes += task.sizeOf(key);
                            witnesses.put(hash, new Entry<@Nullable Object, Long>(key, hash));
                        }
                    }
                } catch (RuntimeException refused) {
                    // The sorter is about to fail on this key, and knows best how to say so.
                }
                return witnesses.size() >= MOST_WITNESSES || bytes >= MOST_WITNESS_BYTES;
            }

            private void askDriver() {
                Message question = new Message.Witnesses(Blocks.of(witnesses.values()));
                if (task.chain().outbox().ask(question) instanceof String type) {
                    throw unstable(task, type);
                }
            }
        };
    }

    /** At the driver: the name of a class that hashes differently here, or else true. */
    static Object disagreement(byte[] witnesses) {
        for (Cursor<Entry<@Nullable Object, Long>> each = Blocks.read(witnesses); each.advance(); ) {
            if (Keys.hash(each.current().key()) != each.current().value()) {
                return culprit(each.current().key());
            }
        }
        return true;
    }

    static <K extends @Nullable Object, V extends @Nullable Object> Cursor<Entry<K, V>> receiving(
            Merge<K, V> merge, Layout<K> layout, Task task) {
        if (!isByHash(layout)) {
            return merge;
        }
        return new Cursor<Entry<K, V>>() {
            private long checked;

            @Override
            public boolean advance() {
                if (!merge.advance()) {
                    return false;
                }
                if (count() == 0 || merge.rank() != checked) {
                    checked = merge.rank();
                    if (rank(merge.current().key()) != checked) {
                        throw unstable(task, culprit(hashed(merge.current().key())));
                    }
                }
                return emit(merge.current());
            }

            private long rank(K key) {
                try {
                    return layout.rank(key);
                } catch (RuntimeException e) {
                    throw task.failure(null, e);
                }
            }

            @Override
            public void close() {
                merge.close();
            }
        };
    }

    private static boolean isByHash(Layout<?> layout) {
        return layout.kind().equals("hash");
    }

    /** Where groups are ordered, the shuffle's key is the user's key with a sort key, which is not hashed. */
    private static @Nullable Object hashed(@Nullable Object key) {
        return key instanceof Entry<?, ?> withSortKey ? withSortKey.key() : key;
    }

    private static String culprit(@Nullable Object key) {
        Class<?> type = Keys.ownHashCode(key);
        return type == null ? "a key" : type.getName();
    }

    private static HoldallException unstable(Task task, String type) {
        return new HoldallException(task.step() + " failed: the hashCode of " + type + " differs between JVMs or"
                + " between copies, which would split a group. It may use the hashCode of an enum, a class or an"
                + " array. Hash an enum's name(), or make the key a record without its own equals");
    }
}
