package dev.holdall.json.internal.tree;

import static dev.holdall.json.internal.scan.Tokens.skipPast;
import static dev.holdall.json.internal.scan.Tokens.skipSpace;

import dev.holdall.internal.bytes.StringTable;
import dev.holdall.json.internal.scan.FieldScanner;
import dev.holdall.json.internal.scan.Scalars;
import dev.holdall.json.internal.scan.Tokens;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Makes Jackson's tree for a value that has been checked. An array or an object gets a copy of its own bytes, and is built
 * from them lazily. One in which a key is repeated is built at once, so that copying the bytes never passes on a value that the
 * tree does not show. For one thread.
 */
public final class TreeBuilder {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private final StringTable.Field keys;

    /** The hashes of the keys in the objects that are open. */
    private int[] hashes = new int[16];

    private int hashCount;
    private int at;

    /** Whether an object in the last value has two keys with one hash. */
    private boolean repeats;

    public TreeBuilder(StringTable.Field keys) {
        this.keys = keys;
    }

    public JsonNode build(byte[] bytes, int start, StringTable.Field strings) {
        if (bytes[start] == '"') {
            return NODES.stringNode(strings.get(bytes, start + 1, Tokens.stringEnd(bytes, start + 1) - 1));
        } else if (!Tokens.isOpener(bytes[start])) {
            return atom(bytes, start, Tokens.atomEnd(bytes, start));
        }
        int height = checkKeys(bytes, start);
        return withoutRepeats(TreeBytes.tree(TreeBytes.copy(bytes, start, at), height, null));
    }

    /** The value from {@code start} up to {@code end}, which is the last that the scanner has checked. */
    public JsonNode build(byte[] bytes, int start, int end, FieldScanner scanner) {
        if (!Tokens.isOpener(bytes[start])) {
            return build(bytes, start, keys);
        }
        repeats = false;
        int height = scanner.mayRepeatKeys() ? checkKeys(bytes, start) : FieldScanner.USUAL_DEPTH;
        return withoutRepeats(TreeBytes.tree(TreeBytes.copy(bytes, start, end), height, scanner.memberStarts(start)));
    }

    private JsonNode withoutRepeats(JsonNode lazy) {
        TreeBytes source = repeats ? TreeBytes.of(lazy) : null;
        if (source == null) {
            return lazy;
        } else if (lazy.isArray()) {
            ArrayNode array = NODES.arrayNode();
            lazy.forEach(element -> array.add(withoutRepeats(element)));
            return array;
        }
        ObjectNode object = NODES.objectNode();
        for (int i = 0; i < source.size(); i++) {
            object.set(source.key(i), withoutRepeats(source.value(i)));
        }
        return object;
    }

    private int checkKeys(byte[] bytes, int start) {
        at = start;
        repeats = false;
        return pass(bytes);
    }

    /** Moves past a value, and returns how deep it nests. */
    private int pass(byte[] bytes) {
        byte first = bytes[at];
        if (!Tokens.isOpener(first)) {
            at = first == '"' ? Tokens.stringEnd(bytes, at + 1) : Tokens.atomEnd(bytes, at);
            return 0;
        }
        int outer = hashCount;
        int height = 0;
        for (at = skipSpace(bytes, at + 1); !Tokens.isCloser(bytes[at]); ) {
            if (first == '{') {
                int keyEnd = Tokens.stringEnd(bytes, at + 1);
                if (hashCount == hashes.length) {
                    hashes = Arrays.copyOf(hashes, 2 * hashCount);
                }
                hashes[hashCount++] = keys.get(bytes, at + 1, keyEnd - 1).hashCode();
                at = skipPast(':', bytes, keyEnd);
            }
            height = Math.max(height, pass(bytes));
            at = Tokens.nextElement(bytes, at);
        }
        at++;
        Arrays.sort(hashes, outer, hashCount);
        for (int i = outer + 1; i < hashCount; i++) {
            repeats |= hashes[i] == hashes[i - 1];
        }
        hashCount = outer;
        return height + 1;
    }

    /** A number, a boolean or null. */
    public static JsonNode atom(byte[] bytes, int start, int end) {
        if (!Scalars.isNumber(bytes[start])) {
            return bytes[start] == 'n' ? NODES.nullNode() : NODES.booleanNode(bytes[start] == 't');
        }
        if (Scalars.integerEnd(bytes, start, end) < end) {
            return decimal(bytes, start, end);
        }
        if (bytes[start] == '-' && bytes[start + 1] == '0') {
            return new VerbatimNumberNode("-0");
        }
        if (end - start > Scalars.SAFE_DIGITS) {
            BigInteger big = new BigInteger(Scalars.text(bytes, start, end));
            return big.bitLength() < Long.SIZE ? NODES.numberNode(big.longValue()) : NODES.numberNode(big);
        }
        long value = Scalars.toLong(bytes, start, end);
        return value == (int) value ? NODES.numberNode((int) value) : NODES.numberNode(value);
    }

    private static JsonNode decimal(byte[] bytes, int start, int end) {
        if (Scalars.isPlainFraction(bytes, Scalars.integerEnd(bytes, start, end), end)) {
            BigDecimal value = Scalars.toDecimal(bytes, start, end);
            if (VerbatimNumberNode.printsAsWritten(value, bytes[start] == '-')) {
                return NODES.numberNode(value);
            }
        }
        return new VerbatimNumberNode(Scalars.text(bytes, start, end));
    }
}
