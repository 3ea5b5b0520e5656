package dev.holdall.json.internal.tree;

import static dev.holdall.json.internal.scan.Tokens.skipPast;
import static dev.holdall.json.internal.scan.Tokens.skipSpace;
import static dev.holdall.json.internal.scan.Tokens.stringEnd;

import dev.holdall.internal.bytes.ByteSink;
import dev.holdall.json.internal.scan.JsonStrings;
import dev.holdall.json.internal.scan.Tokens;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * The bytes of an array or an object, from which each value is built when it is first asked for. They are valid JSON on
 * one line, and no object in them has a key twice. Any number of threads may read one, and all get the same arrays and objects.
 *
 * <p>Its node is Jackson's own class, around a {@link LazyArray} or a {@link LazyObject}. Those report each change here,
 * so a tree knows at once whether its bytes still stand for it.
 */
public final class TreeBytes {
    /** After a line's bytes come a line end and so many more, so that a scanner may read them a word at a time. */
    public static final int PADDING = 64;

    /** Nearer the root, finding the members passes over their insides. From here on it finds those too, in one pass. */
    private static final int INDEXED_WHOLE = 2;

    /** Values beyond so many are kept only while they are held or changed, and otherwise built again. */
    private static final int MAX_KEPT = 4096;

    private static final VarHandle VALUES = MethodHandles.arrayElementVarHandle(JsonNode[].class);

    private final byte[] bytes;
    private final int start;
    private final @Nullable TreeBytes parent;

    /** No less than the number of arrays and objects that nest here, with this one. */
    private final int height;

    private final JsonNode node;

    private int end;
    private boolean changed;

    /** Where each member's key, or each element, begins. Published by the write to {@link #values}. */
    private int @Nullable [] starts;

    private volatile @Nullable JsonNode @Nullable [] values;

    private volatile @Nullable WeakSegments laterValues;

    /** Where its parent has it, if weakly. While this is held, so is that, and the parent gives the same node. */
    private @Nullable JsonNode @Nullable [] segment;

    private TreeBytes(byte[] bytes, int start, int end, @Nullable TreeBytes parent, int height) {
        this.bytes = bytes;
        this.start = start;
        this.end = end;
        this.parent = parent;
        this.height = height;
        this.node = isObject()
                ? new ObjectNode(JsonNodeFactory.instance, new LazyObject(this))
                : new ArrayNode(JsonNodeFactory.instance, new LazyArray(this));
    }

    /** Room for a tree of so many bytes. */
    static byte[] allocate(int length) {
        byte[] line = new byte[length + 1 + PADDING];
        line[length] = '\n';
        return line;
    }

    /** Like {@link #allocate}, with a copy of a range. */
    static byte[] copy(byte[] bytes, int start, int end) {
        int length = end - start;
        // Copying the padding too spares the JVM clearing the whole array first.
        byte[] line = Arrays.copyOfRange(bytes, start, end + 1 + PADDING);
        Arrays.fill(line, length, line.length, (byte) '\n');
        return line;
    }

    /** The tree in an array from {@link #allocate}, with its members' starts if they are known. */
    static JsonNode tree(byte[] line, int height, int @Nullable [] starts) {
        TreeBytes root = new TreeBytes(line, 0, line.length - 1 - PADDING, null, height);
        if (starts != null) {
            root.starts = starts;
            root.values = new JsonNode[starts.length];
        }
        return root.node;
    }

    /** The bytes that an array or an object was read from. Null if it was built otherwise, or changed at any depth. */
    public static @Nullable TreeBytes of(JsonNode node) {
        TreeBytes source = null;
        if (node.getClass() == ObjectNode.class && node.properties() instanceof LazyObject.Members members) {
            source = members.source();
        } else if (node.getClass() == ArrayNode.class && node.values() instanceof LazyArray elements) {
            source = elements.source;
        }
        return source == null || source.changed ? null : source;
    }

    /** The whole line, which must not be changed. */
    public byte[] bytes() {
        return bytes;
    }

    /** The position of the opening bracket. */
    public int start() {
        return start;
    }

    /** The position after the closing bracket. */
    public int end() {
        return end;
    }

    /** A bound on how deep it nests. */
    public int height() {
        return height;
    }

    /** A new tree of these bytes, whatever has been done to the first since. */
    public JsonNode unchanged() {
        TreeBytes copy = new TreeBytes(bytes, start, end, null, height);
        int size = size();
        copy.starts = starts;
        copy.values = new JsonNode[size];
        return copy.node;
    }

    /** Whether the test holds for an unchanged array or object that has this one inside it. */
    boolean anyAround(Predicate<JsonNode> test) {
        for (TreeBytes each = parent; each != null && !each.changed; each = each.parent) {
            if (test.test(each.node)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the test holds for an array or an object inside this one, among those that have been built. */
    boolean anyInside(Predicate<JsonNode> test) {
        @Nullable JsonNode[] built = values;
        for (int i = 0; built != null && i < built.length; i++) {
            JsonNode value = ifBuilt(built, i);
            TreeBytes inner = value == null ? null : of(value);
            if (inner != null && (test.test(inner.node) || inner.anyInside(test))) {
                return true;
            }
        }
        return false;
    }

    private @Nullable JsonNode ifBuilt(@Nullable JsonNode[] kept, int index) {
        if (index < MAX_KEPT) {
            return (JsonNode) VALUES.getAcquire(kept, index);
        }
        WeakSegments later = laterValues;
        @Nullable JsonNode[] slots = later == null ? null : later.find(index);
        return slots == null ? null : (JsonNode) VALUES.getAcquire(slots, index % WeakSegments.SLOTS);
    }

    JsonNode parentNode() {
        return Objects.requireNonNull(parent).node;
    }

    int indexInParent() {
        TreeBytes outer = Objects.requireNonNull(parent);
        int size = outer.size();
        int found = Arrays.binarySearch(Objects.requireNonNull(outer.starts), 0, size, start);
        return found >= 0 ? found : -found - 2; // a member begins before its value
    }

    private boolean isObject() {
        return bytes[start] == '{';
    }

    void markChanged() {
        for (TreeBytes each = this; each != null && !each.changed; each = each.parent) {
            each.changed = true;
            if (each.segment != null) {
                // Its bytes cannot give it again, so the parent holds it.
                Objects.requireNonNull(each.parent).values()[each.indexInParent()] = each.node;
            }
        }
    }

    /** The number of members or elements. */
    public int size() {
        return values().length;
    }

    String key(int index) {
        return keyAt(startOf(index));
    }

    private String keyAt(int member) {
        int from = member + 1;
        return JsonStrings.decode(bytes, from, stringEnd(bytes, from) - 1);
    }

    /** The index of the member with this key, or -1. */
    int find(String key) {
        int size = size();
        for (int i = 0; i < size; i++) {
            if (hasKey(startOf(i), key)) {
                return i;
            }
        }
        return -1;
    }

    /** Where the value of this key begins, in this object or in one within it that begins at {@code object}; or -1. */
    public int locate(int object, String key) {
        if (object == start) {
            int index = find(key);
            return index < 0 ? -1 : valueStart(startOf(index));
        }
        int at = skipSpace(bytes, object + 1);
        while (!Tokens.isCloser(bytes[at])) {
            int value = skipPast(':', bytes, stringEnd(bytes, at + 1));
            if (hasKey(at, key)) {
                return value;
            }
            at = Tokens.nextElement(bytes, endOf(value));
        }
        return -1;
    }

    /** A new node for the value that begins at a position, whatever has been done to the tree. */
    public JsonNode valueAt(int at) {
        return Tokens.isOpener(bytes[at])
                ? new TreeBytes(bytes, at, endOf(at), null, height).node
                : build(at, endOf(at), null);
    }

    private int endOf(int value) {
        if (Tokens.isOpener(bytes[value])) {
            return bracketsEnd(bytes, value);
        }
        return bytes[value] == '"' ? stringEnd(bytes, value + 1) : Tokens.atomEnd(bytes, value);
    }

    private boolean hasKey(int member, String key) {
        int at = member + 1;
        for (int i = 0; i < key.length(); i++) {
            byte b = bytes[at++];
            if (b == '\\' || b < 0) {
                return keyAt(member).equals(key);
            } else if (b != key.charAt(i) || b == '"') {
                return false;
            }
        }
        return bytes[at] == '"';
    }

    JsonNode value(int index) {
        boolean kept = index < MAX_KEPT;
        @Nullable JsonNode[] built = kept ? values() : laterValues().segmentOf(index);
        int slot = kept ? index : index % WeakSegments.SLOTS;
        JsonNode value = (JsonNode) VALUES.getAcquire(built, slot);
        if (value != null) {
            return value;
        }
        value = build(valueStart(startOf(index)), valueEnd(index), kept ? null : built);
        JsonNode earlier = (JsonNode) VALUES.compareAndExchange(built, slot, (JsonNode) null, value);
        return earlier == null ? value : earlier;
    }

    private synchronized WeakSegments laterValues() {
        WeakSegments later = laterValues;
        if (later == null) {
            later = new WeakSegments(size());
            laterValues = later;
        }
        return later;
    }

    private JsonNode build(int from, int to, @Nullable JsonNode @Nullable [] weakSegment) {
        if (bytes[from] == '"') {
            return JsonNodeFactory.instance.stringNode(JsonStrings.decode(bytes, from + 1, to - 1));
        }
        if (!Tokens.isOpener(bytes[from])) {
            return TreeBuilder.atom(bytes, from, to);
        }
        TreeBytes inner = new TreeBytes(bytes, from, to, this, height - 1);
        inner.segment = weakSegment;
        return inner.node;
    }

    /** Copies the value, unless it is an array or an object. */
    boolean copyScalar(int index, ByteSink out) {
        int from = valueStart(startOf(index));
        if (Tokens.isOpener(bytes[from])) {
            return false;
        }
        out.write(bytes, from, valueEnd(index) - from);
        return true;
    }

    /** Where a member's key, or an element, begins. Call {@link #size} first. */
    public int startOf(int index) {
        return Objects.requireNonNull(starts)[index];
    }

    private int valueStart(int member) {
        return isObject() ? skipPast(':', bytes, stringEnd(bytes, member + 1)) : member;
    }

    /** Steps back from what follows the value, so that a large one is not read. */
    private int valueEnd(int index) {
        int at = index + 1 < size() ? startOf(index + 1) : end - 1;
        while (bytes[at - 1] == ',' || bytes[at - 1] == ' ' || bytes[at - 1] == '\t') {
            at--;
        }
        return at;
    }

    private @Nullable JsonNode[] values() {
        @Nullable JsonNode[] known = values;
        return known != null ? known : indexOnce();
    }

    private synchronized @Nullable JsonNode[] indexOnce() {
        @Nullable JsonNode[] known = values;
        if (known != null) {
            return known;
        }
        int level = 0;
        for (TreeBytes each = parent; each != null; each = each.parent) {
            level++;
        }
        return index(level >= INDEXED_WHOLE);
    }

    /** Finds the members, and the end. */
    private @Nullable JsonNode[] index(boolean whole) {
        int[] found = new int[4];
        @Nullable JsonNode[] built = new JsonNode[4];
        int size = 0;
        int at = skipSpace(bytes, start + 1);
        for (; !Tokens.isCloser(bytes[at]); size++) {
            if (size == found.length) {
                found = Arrays.copyOf(found, 2 * size);
                built = Arrays.copyOf(built, 2 * size);
            }
            found[size] = at;
            at = valueStart(at);
            if (whole && size < MAX_KEPT && Tokens.isOpener(bytes[at])) {
                TreeBytes inner = new TreeBytes(bytes, at, at, this, height - 1);
                inner.index(true);
                built[size] = inner.node;
                at = inner.end;
            } else {
                at = endOf(at);
            }
            at = Tokens.nextElement(bytes, at);
        }
        end = at + 1;
        starts = found;
        built = size == built.length ? built : Arrays.copyOf(built, size);
        values = built;
        return built;
    }

    /** The position after the array or object that begins at {@code at}. */
    public static int bracketsEnd(byte[] bytes, int at) {
        int open = 0;
        do {
            byte b = bytes[at++];
            if (b == '"') {
                at = stringEnd(bytes, at);
            } else {
                open += Tokens.isOpener(b) ? 1 : Tokens.isCloser(b) ? -1 : 0;
            }
        } while (open > 0);
        return at;
    }
}
