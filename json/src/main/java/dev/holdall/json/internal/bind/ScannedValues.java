package dev.holdall.json.internal.bind;

import static dev.holdall.json.internal.scan.FieldScanner.ABSENT;
import static dev.holdall.json.internal.scan.Tokens.skipSpace;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdall.internal.bytes.Bytes;
import dev.holdall.internal.bytes.StringTable;
import dev.holdall.internal.convert.Parser;
import dev.holdall.internal.convert.TextValues;
import dev.holdall.internal.types.Handles;
import dev.holdall.json.internal.scan.Declined;
import dev.holdall.json.internal.scan.Field;
import dev.holdall.json.internal.scan.FieldScanner;
import dev.holdall.json.internal.scan.JsonStrings;
import dev.holdall.json.internal.scan.Scalars;
import dev.holdall.json.internal.scan.Tokens;
import dev.holdall.json.internal.tree.Pointers;
import dev.holdall.json.internal.tree.TreeBuilder;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * The tuned path for one thread: scans a value, and gives what it found in each slot as a Java value. {@link Decoder}s
 * call the {@code as} methods, each of which gives what the strict mapper would, or throws.
 */
public final class ScannedValues {
    /** Each level scans its part of the record again, so Jackson is quicker with one that nests deeper. */
    private static final int MAX_LEVELS = 32;

    /** Opaque to the JIT, as in {@code OutOfLine}. Otherwise it compiles the decoder again into each cursor above it. */
    @SuppressWarnings("FieldCanBeFinal")
    private static MethodHandle decode =
            Handles.method(MethodHandles.lookup(), Decoder.class, "decode", Object.class, ScannedValues.class);

    /** Makes a value of a range of bytes. */
    @FunctionalInterface
    interface Conversion<T> {
        T convert(byte[] bytes, int start, int end);
    }

    final TextValues texts;

    private final Binding binding;
    private final int maxDepth;
    private final StringTable table;
    private final StringTable.Field keys;
    private final FieldScanner scanner;
    private final int[] spans;
    private final StringTable.Field[] strings;

    /** For each level of values that are scanned again, their readers. One of a level is at work at a time. */
    private final List<Map<Binding, ScannedValues>> levels;

    private final int level;

    /** For each slot, the reader from the next level that it used last. */
    private final @Nullable ScannedValues[] inner;

    private @Nullable TreeBuilder trees;
    private @Nullable Untyped untyped;
    private Map<String, String> folders = Map.of();
    private @Nullable FolderValues folderValues;
    private byte[] bytes = {};

    /** See {@link FieldScanner#escapedSlots}. */
    private long escaped;

    public ScannedValues(Binding binding, int maxDepth, StringTable table, TextValues texts) {
        this(binding, maxDepth, table, texts, new ArrayList<>(), 0);
    }

    private ScannedValues(
            Binding binding,
            int maxDepth,
            StringTable table,
            TextValues texts,
            List<Map<Binding, ScannedValues>> levels,
            int level) {
        this.binding = binding;
        this.maxDepth = maxDepth;
        this.table = table;
        this.texts = texts;
        this.levels = levels;
        this.level = level;
        keys = table.newField();
        scanner = new FieldScanner(binding.fields(), maxDepth, keys);
        spans = scanner.spans;
        strings = new StringTable.Field[binding.fields().slots()];
        for (int slot = 0; slot < strings.length; slot++) {
            strings[slot] = table.newField();
        }
        inner = new ScannedValues[strings.length];
    }

    /** Gives the objects that are scanned from here on these values, for the keys that they lack. */
    @SuppressWarnings("ReferenceEquality") // one map serves a whole file
    public void setFolders(Map<String, String> values) {
        if (values != folders) {
            folders = values;
            folderValues = FolderValues.of(values, binding.fields());
        }
    }

    /** Checks the value at {@code start}, and returns its end. */
    public int scan(byte[] line, int start) {
        if (bytes != line) { // spares the collector's write barrier
            bytes = line;
        }
        int end = scanner.scan(line, start);
        escaped = scanner.escapedSlots();
        if (folderValues != null && folderValues.areNeededBy(spans)) {
            bytes = folderValues.addTo(line, start, end, spans);
            escaped = -1;
        }
        return end;
    }

    public Binding binding() {
        return binding;
    }

    /** The value that was scanned last. */
    @Nullable
    public Object build() {
        try {
            return (Object) decode.invokeExact(binding.decoder, this);
        } catch (Error e) {
            throw e;
        } catch (Throwable e) {
            throw Declined.LINE; // from a conversion or the user's code: Jackson will meet it too
        }
    }

    boolean isAbsent(int slot) {
        return spans[2 * slot] == ABSENT;
    }

    boolean isNull(int slot) {
        return spans[2 * slot] == ABSENT || bytes[spans[2 * slot]] == 'n';
    }

    boolean isString(int slot) {
        return bytes[start(slot)] == '"';
    }

    boolean asBoolean(int slot) {
        byte first = bytes[start(slot)];
        if (first != 't' && first != 'f') {
            throw Declined.LINE;
        }
        return first == 't';
    }

    /** Also takes digits in quotes, as ids are often written. */
    long asLong(int slot) {
        int start = start(slot);
        return bytes[start] == '"'
                ? Scalars.toLong(bytes, start + 1, end(slot) - 1)
                : Scalars.toLong(bytes, start, end(slot));
    }

    /** Within the range of a signed type whose greatest value is {@code max}. */
    long asLong(int slot, long max) {
        long value = asLong(slot);
        if (value > max || value < ~max) {
            throw Declined.LINE;
        }
        return value;
    }

    double asDouble(int slot) {
        return Scalars.toDouble(bytes, numberStart(slot), end(slot));
    }

    <T> T asNumber(int slot, Conversion<T> conversion) {
        return conversion.convert(bytes, numberStart(slot), end(slot));
    }

    /** From text or a number. */
    Object asTime(int slot, Parser parser) {
        int start = start(slot);
        if (bytes[start] != '"') {
            return parser.parse(texts, bytes, numberStart(slot), end(slot));
        }
        return isPlain(slot) && end(slot) > start + 2
                ? parser.parse(texts, bytes, start + 1, end(slot) - 1)
                : asParsed(slot, parser, 1);
    }

    /** Declines text that is empty, or whose length is no multiple of {@code unit}. */
    Object asParsed(int slot, Parser parser, int unit) {
        byte[] text = bytes;
        int from = start(slot, '"') + 1;
        int to = end(slot) - 1;
        if (Tokens.nextBackslash(text, from, to) < to) {
            String unescaped = JsonStrings.decode(text, from, to);
            text = unescaped.getBytes(UTF_8);
            from = 0;
            to = new String(text, UTF_8).equals(unescaped) ? text.length : 0; // else it has half a surrogate pair
        }
        if (from == to || (to - from) % unit != 0) {
            throw Declined.LINE;
        }
        return parser.parse(texts, text, from, to);
    }

    /** Also takes a number, as it is spelt. */
    String asString(int slot) {
        int start = start(slot);
        if (bytes[start] != '"') {
            return Scalars.text(bytes, numberStart(slot), end(slot));
        }
        return isPlain(slot)
                ? strings[slot].getPlain(bytes, start + 1, end(slot) - 1)
                : strings[slot].get(bytes, start + 1, end(slot) - 1);
    }

    /** The value's own text. */
    String asJson(int slot) {
        int start = start(slot);
        return new String(bytes, start, Tokens.valueEnd(bytes, start, maxDepth) - start, UTF_8);
    }

    @Nullable
    Object asUntyped(int slot) {
        if (untyped == null) {
            untyped = new Untyped(keys);
        }
        return untyped.build(bytes, start(slot), strings[slot]);
    }

    @Nullable
    Object asNested(int slot, Binding nested) {
        ScannedValues reader = reader(slot, nested);
        if (slot == 0) { // this very value, as a subtype
            reader.setFolders(folders);
        }
        reader.scan(bytes, start(slot));
        return reader.build();
    }

    Collection<@Nullable Object> addElements(int slot, Binding element, Collection<@Nullable Object> into) {
        int at = skipSpace(bytes, start(slot, '[') + 1);
        while (bytes[at] != ']') {
            if (element.ofStrings && bytes[at] == '"') {
                at = Tokens.nextElement(bytes, addString(strings[slot], at + 1, into));
            } else {
                ScannedValues reader = reader(slot, element);
                at = Tokens.nextElement(bytes, reader.scanElement(bytes, at));
                into.add(reader.build());
            }
        }
        return into;
    }

    /** Returns the position after the string's closing quote. */
    private int addString(StringTable.Field field, int start, Collection<@Nullable Object> into) {
        int stop = Bytes.plainEnd(bytes, start);
        boolean isPlain = bytes[stop] == '"';
        int end = isPlain ? stop : Tokens.stringEnd(bytes, stop) - 1;
        into.add(isPlain ? field.getPlain(bytes, start, end) : field.get(bytes, start, end));
        return end + 1;
    }

    Map<Object, @Nullable Object> putMembers(
            int slot, Function<String, Object> toKey, Binding member, Map<Object, @Nullable Object> into) {
        int at = skipSpace(bytes, start(slot, '{') + 1);
        while (bytes[at] != '}') {
            ScannedValues reader = reader(slot, member);
            int keyEnd = Tokens.stringEnd(bytes, at + 1);
            Object key = toKey.apply(strings[slot].get(bytes, at + 1, keyEnd - 1));
            at = Tokens.nextElement(bytes, reader.scanElement(bytes, Tokens.skipPast(':', bytes, keyEnd)));
            into.put(key, reader.build());
        }
        return into;
    }

    /** The tree at {@code field}, cut down to its children, or null if it is absent. */
    @Nullable
    JsonNode asTree(Field field) {
        int start = spans[2 * field.slot];
        if (start == ABSENT) {
            return null;
        }
        if (field.children.isEmpty() || bytes[start] != '{') {
            if (trees == null) {
                trees = new TreeBuilder(keys);
            }
            return Pointers.cut(trees.build(bytes, start, strings[field.slot]), field);
        }
        ObjectNode object = JsonNodeFactory.instance.objectNode();
        for (Map.Entry<String, Field> child : field.children.entrySet()) {
            JsonNode value = asTree(child.getValue());
            if (value != null) {
                object.set(child.getKey(), value);
            }
        }
        return object;
    }

    /** Like {@link #scan}, but a string or an atom that is wanted whole needs no scanner. */
    private int scanElement(byte[] line, int start) {
        byte first = line[start];
        if (strings.length > 1 || first == '{' || first == '[') {
            return scan(line, start);
        }
        if (bytes != line) {
            bytes = line;
        }
        escaped = -1;
        spans[0] = start;
        spans[1] = first == '"' ? Tokens.stringEnd(line, start + 1) : Tokens.atomEnd(line, start);
        return spans[1];
    }

    private ScannedValues reader(int slot, Binding wanted) {
        ScannedValues last = inner[slot];
        return last != null && last.binding == wanted ? last : findReader(slot, wanted);
    }

    private ScannedValues findReader(int slot, Binding wanted) {
        if (level == MAX_LEVELS) {
            throw Declined.LINE;
        } else if (level == levels.size()) {
            levels.add(new HashMap<>());
        }
        ScannedValues reader = levels.get(level).get(wanted);
        if (reader == null) {
            reader = new ScannedValues(wanted, maxDepth, table, texts, levels, level + 1);
            levels.get(level).put(wanted, reader);
        }
        inner[slot] = reader;
        return reader;
    }

    int start(int slot) {
        int start = spans[2 * slot];
        if (start == ABSENT) {
            throw Declined.LINE;
        }
        return start;
    }

    int start(int slot, char first) {
        int start = start(slot);
        if (bytes[start] != first) {
            throw Declined.LINE;
        }
        return start;
    }

    private boolean isPlain(int slot) {
        return (escaped >>> slot & 1) == 0;
    }

    private int numberStart(int slot) {
        int start = start(slot);
        if (!Scalars.isNumber(bytes[start])) {
            throw Declined.LINE;
        }
        return start;
    }

    private int end(int slot) {
        return spans[2 * slot + 1];
    }
}
