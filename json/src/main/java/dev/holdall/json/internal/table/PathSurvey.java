package dev.holdall.json.internal.table;

import static dev.holdall.json.internal.scan.Tokens.atomEnd;
import static dev.holdall.json.internal.scan.Tokens.skipPast;
import static dev.holdall.json.internal.scan.Tokens.skipSpace;
import static dev.holdall.json.internal.scan.Tokens.stringEnd;

import dev.holdall.internal.types.OutOfLine;
import dev.holdall.json.internal.scan.JsonStrings;
import dev.holdall.json.internal.scan.Literal;
import dev.holdall.json.internal.scan.Scalars;
import dev.holdall.json.internal.scan.Tokens;
import dev.holdall.json.internal.tree.TreeBuilder;
import dev.holdall.json.internal.tree.TreeBytes;
import dev.holdall.table.Projection;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.NumberOutput;
import tools.jackson.databind.JsonNode;

/**
 * Notes the values at one path of some trees in its {@link PathType}, and those below it if they are wanted. A tree that
 * still has its bytes is read from those, and no node is built. For one thread.
 */
final class PathSurvey {
    private static final long EXACT_WHOLE = 1L << 53;
    /** A double keeps so many digits of any number without an exponent. */
    private static final int EXACT_DIGITS = 15;

    private static final Literal NO_KEY = new Literal(new byte[Long.BYTES], 0, 0);

    final PathType type;

    private final PathType scope;
    private final Projection wanted;
    private final String prefix;
    private final int depth;
    private final Map<String, PathSurvey> members = new HashMap<>();
    private @Nullable PathSurvey elements;

    // Keys mostly come in the order of the object before, so each is first compared with the one that came then.
    private Literal quotedKey = NO_KEY;
    private @Nullable PathSurvey firstMember;
    private @Nullable PathSurvey nextMember;

    /** For records. */
    PathSurvey(Projection wanted) {
        this(new PathType(false), null, wanted, "", 0);
    }

    private PathSurvey(PathType type, @Nullable PathType scope, Projection wanted, String prefix, int depth) {
        this.type = type;
        this.scope = scope == null ? type : scope;
        this.wanted = wanted;
        this.prefix = prefix;
        this.depth = depth;
    }

    void add(JsonNode value) {
        TreeBytes source = TreeBytes.of(value);
        if (source != null && depth == 0) {
            // A record knows where its members begin, so those that are not wanted cost nothing.
            type.seen |= PathType.OBJECT;
            PathSurvey member = null;
            for (int i = 0; i < source.size(); i++) {
                member = member(member, source.bytes(), source.startOf(i));
                if (!member.type.skipped) {
                    member.add(source.bytes(), member.valueStart(source.bytes(), source.startOf(i)));
                }
            }
        } else if (source != null) {
            add(source.bytes(), source.start());
        } else if (!value.isContainer()) {
            type.seen |= kindOf(value);
        } else if (opens(value.isObject() ? PathType.OBJECT : PathType.ARRAY)) {
            for (Map.Entry<String, JsonNode> property : value.properties()) {
                PathSurvey member = member(property.getKey());
                if (!member.type.skipped) {
                    member.add(property.getValue());
                }
            }
            for (int i = 0; value.isArray() && i < value.size(); i++) {
                elements().add(value.get(i));
                elements().type.limitWidth();
            }
        }
    }

    /** A count that grows with each new path, and each new kind of value at one. */
    long facts() {
        long facts = 1 + Integer.bitCount(type.seen) + (elements == null ? 0 : elements.facts());
        for (PathSurvey member : members.values()) {
            facts += member.facts();
        }
        return facts;
    }

    /** Returns the position after the value. */
    private int add(byte[] bytes, int start) {
        byte first = bytes[start];
        if (first == '"') {
            type.seen |= PathType.STRING;
            return stringEnd(bytes, start + 1);
        } else if (first != '{' && first != '[') {
            int end = atomEnd(bytes, start);
            type.seen |= kindOf(bytes, start, end);
            return end;
        } else if (type.skipped || !opens(first == '{' ? PathType.OBJECT : PathType.ARRAY)) {
            return TreeBytes.bracketsEnd(bytes, start);
        }
        PathSurvey member = null;
        int at = skipSpace(bytes, start + 1);
        while (bytes[at] != '}' && bytes[at] != ']') {
            if (first == '{') {
                member = member(member, bytes, at);
                at = member.add(bytes, member.valueStart(bytes, at));
            } else {
                at = elements().add(bytes, at);
                elements().type.limitWidth();
            }
            at = Tokens.nextElement(bytes, at);
        }
        return at + 1;
    }

    /** Notes an array or an object, and tells whether to look inside. */
    private boolean opens(int kind) {
        type.seen |= depth == PathType.MAX_DEPTH ? PathType.OTHER : kind;
        return (type.seen & PathType.OTHER) == 0;
    }

    /** The member whose key begins at {@code at}, after {@code previous}. */
    private PathSurvey member(@Nullable PathSurvey previous, byte[] bytes, int at) {
        PathSurvey member = previous == null ? firstMember : previous.nextMember;
        return member != null && member.quotedKey.isAt(bytes, at)
                ? member
                : OutOfLine.get(() -> unforeseen(previous, bytes, at));
    }

    private PathSurvey unforeseen(@Nullable PathSurvey previous, byte[] bytes, int at) {
        int end = stringEnd(bytes, at + 1);
        PathSurvey member = member(JsonStrings.decode(bytes, at + 1, end - 1));
        member.quotedKey = new Literal(bytes, at, end);
        if (previous == null) {
            firstMember = member;
        } else {
            previous.nextMember = member;
        }
        return member;
    }

    private int valueStart(byte[] bytes, int keyStart) {
        return skipPast(':', bytes, keyStart + quotedKey.length());
    }

    private PathSurvey member(String key) {
        PathSurvey member = members.get(key);
        if (member == null) {
            PathType added = type.add(key, !wanted.touches(prefix + key), scope);
            member = new PathSurvey(added, scope, wanted, prefix + key + ".", depth + 1);
            members.put(key, member);
        }
        return member;
    }

    private PathSurvey elements() {
        if (elements == null) {
            elements = new PathSurvey(type.elements(), null, Projection.ALL, "", depth + 1);
        }
        return elements;
    }

    static int kindOf(byte[] bytes, int start, int end) {
        if (!Scalars.isNumber(bytes[start])) {
            return bytes[start] == 'n' ? 0 : PathType.BOOLEAN;
        }
        int point = Scalars.integerEnd(bytes, start, end);
        if (end - start <= EXACT_DIGITS && point == end && (bytes[start] != '-' || bytes[start + 1] != '0')) {
            return PathType.WHOLE;
        } else if (end - start <= EXACT_DIGITS && point < end && Scalars.isPlainFraction(bytes, point, end)) {
            return PathType.FRACTION;
        }
        return kindOf(TreeBuilder.atom(bytes, start, end));
    }

    private static int kindOf(JsonNode value) {
        return switch (value.getNodeType()) {
            case NULL, MISSING -> 0;
            case BOOLEAN -> PathType.BOOLEAN;
            case STRING -> PathType.STRING;
            case NUMBER -> value.isIntegralNumber() ? kindOfWhole(value) : kindOfFraction(value);
            case ARRAY, OBJECT, BINARY, POJO -> PathType.OTHER;
        };
    }

    private static int kindOfWhole(JsonNode number) {
        if (!number.canConvertToLong()) {
            return PathType.HUGE | PathType.PRECISE;
        }
        boolean exact = number.longValue() < EXACT_WHOLE && number.longValue() > -EXACT_WHOLE;
        return exact ? PathType.WHOLE : PathType.WHOLE | PathType.PRECISE;
    }

    private static int kindOfFraction(JsonNode number) {
        if (number.isBigDecimal()) {
            return printsAsDouble(number.decimalValue()) ? PathType.FRACTION : PathType.FRACTION | PathType.PRECISE;
        }
        boolean finite = Double.isFinite(number.numberValue().doubleValue());
        return finite ? PathType.FRACTION : PathType.FRACTION | PathType.NOT_FINITE;
    }

    /** Whether the nearest double is written with the same digits, as it is for any number that came from one. */
    private static boolean printsAsDouble(BigDecimal number) {
        if (number.precision() <= EXACT_DIGITS && Math.abs((long) number.scale()) < 250) {
            return true;
        }
        double near = number.doubleValue();
        return Double.isFinite(near) && new BigDecimal(NumberOutput.toString(near, true)).compareTo(number) == 0;
    }
}
