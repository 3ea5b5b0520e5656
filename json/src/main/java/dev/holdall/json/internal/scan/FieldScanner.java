package dev.holdall.json.internal.scan;

import dev.holdall.internal.bytes.Bytes;
import dev.holdall.internal.bytes.StringTable;
import dev.holdall.internal.types.OutOfLine;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Checks a whole JSON value, and notes where the wanted fields lie in it, or where all its own members begin. For one
 * thread.
 *
 * <p>The records of a file differ in their values and seldom in what stands between them. So the scanner parses each
 * stretch of keys and punctuation once, keeps it as a {@link Transition}, and from then on only compares it, a word
 * at a time. A record then costs one comparison and one scan for each string or number, however deep it lies.
 */
public final class FieldScanner {
    public static final int ABSENT = -1;

    /** How deep a value nests at most, unless it {@link #mayRepeatKeys}. */
    public static final int USUAL_DEPTH = LearntPaths.MAX_TRACKED_DEPTH + 1;

    /** In place of a start: more than one other spelling of a key is there. */
    private static final int AMBIGUOUS = -2;

    /** After so many surprises the layout is dropped, so that it follows a file whose records change. */
    private static final int MAX_SURPRISES = 50_000;

    /** For each slot, the start of its value or {@link #ABSENT}, and then the end if it is a string or an atom. */
    public final int[] spans;

    private final Field wanted;
    private final boolean notesMembers;
    private final int maxDepth;
    private final StringTable.Field keys;

    /** For each slot that holds a record, what scans it when it stands under another spelling. */
    private final @Nullable FieldScanner[] aliasScanners;

    private LearntPaths layout;
    private int surprises;
    private long escaped;

    private int[] members = new int[16];
    private int memberCount;
    private boolean mayRepeat;

    public FieldScanner(Field wanted, int maxDepth, StringTable.Field keys) {
        this(wanted, false, maxDepth, keys);
    }

    /** One that wants no field, but knows {@link #memberStarts} and {@link #mayRepeatKeys}. */
    public static FieldScanner ofMembers(int maxDepth, StringTable.Field keys) {
        return new FieldScanner(new Field(), true, maxDepth, keys);
    }

    private FieldScanner(Field wanted, boolean notesMembers, int maxDepth, StringTable.Field keys) {
        this.wanted = wanted;
        this.notesMembers = notesMembers;
        this.maxDepth = maxDepth;
        this.keys = keys;
        this.spans = new int[4 * wanted.slots()];
        this.aliasScanners = new FieldScanner[wanted.slots()];
        this.layout = new LearntPaths(wanted, notesMembers, maxDepth, keys);
        Arrays.fill(spans, ABSENT);
    }

    /** Returns the end of the value that starts at {@code at}, or after spaces there. */
    public int scan(byte[] bytes, int at) {
        if (surprises > MAX_SURPRISES) {
            layout = new LearntPaths(wanted, notesMembers, maxDepth, keys);
            Arrays.fill(spans, ABSENT);
            surprises = 0;
        }
        Arrays.fill(spans, 0, layout.aliased.isEmpty() ? spans.length / 2 : spans.length, ABSENT);
        escaped = 0;
        memberCount = 0;
        mayRepeat = false;
        Site site = layout.start;
        Transition transition = site.next;
        while (true) {
            if (transition == null) {
                transition = learn(site, bytes, at);
            } else if (!transition.matches(bytes, at)) {
                transition = transition.alternative;
                continue;
            }
            int start = at + transition.length;
            int end = start;
            if (transition.kind == Transition.STRING) {
                end = Bytes.plainEnd(bytes, start);
                if (bytes[end] == '"') {
                    end++;
                } else {
                    end = Tokens.stringEnd(bytes, end);
                    escaped |= transition.slot < 0 ? 0 : 1L << transition.slot;
                }
                start--;
            } else if (transition.kind != Transition.END) {
                end = transition.kind == Transition.ATOM
                        ? Tokens.atomEnd(bytes, start)
                        : transition.untrackedEnd(bytes, start, maxDepth);
                if (end < 0) {
                    transition = transition.alternative; // the same key, with another kind of value
                    continue;
                }
            }
            for (Transition.Mark mark = transition.marks; mark != null; mark = mark.next()) {
                note(mark, at);
            }
            if (transition.slot >= 0) {
                note(transition.slot, start, end);
            } else if (transition.kind == Transition.END) {
                if (!layout.aliased.isEmpty()) {
                    resolveAliases(bytes);
                }
                return end;
            }
            at = end;
            site = transition.target;
            transition = site.next;
        }
    }

    private Transition learn(Site site, byte[] bytes, int at) {
        surprises++;
        return OutOfLine.get(() -> layout.learn(site, bytes, at));
    }

    /** Where each member's key or each element of the last value begins, counted from {@code origin}. */
    public int[] memberStarts(int origin) {
        int[] starts = new int[memberCount];
        for (int i = 0; i < starts.length; i++) {
            starts[i] = members[i] - origin;
        }
        return starts;
    }

    /** False if it is sure that no object in the last value has a key twice. */
    public boolean mayRepeatKeys() {
        return mayRepeat;
    }

    /** A string in {@link #spans} is sure to be ASCII without escapes unless the bit {@code 1L << slot} is set here. */
    public long escapedSlots() {
        return escaped;
    }

    /** Gives each absent field the value that was found under another spelling of its key. */
    private void resolveAliases(byte[] bytes) {
        for (int i = 0; i < layout.aliased.size(); i++) {
            Field field = layout.aliased.get(i);
            int alias = 2 * field.aliasSlot();
            if (spans[alias] == ABSENT || spans[2 * field.slot] != ABSENT) {
                continue;
            }
            if (spans[alias] == AMBIGUOUS) {
                throw Declined.LINE;
            }
            if (field.children.isEmpty()) {
                note(field.slot, spans[alias], spans[alias + 1]);
                escaped |= (escaped >>> field.aliasSlot() & 1) << field.slot;
                continue;
            }
            FieldScanner inner = aliasScanners[field.slot];
            if (inner == null) {
                inner = new FieldScanner(field, maxDepth, keys);
                aliasScanners[field.slot] = inner;
            }
            inner.scan(bytes, spans[alias]);
            escaped |= inner.escaped;
            for (int slot = field.slot; slot < wanted.slots(); slot++) {
                if (inner.spans[2 * slot] != ABSENT) {
                    note(slot, inner.spans[2 * slot], inner.spans[2 * slot + 1]);
                }
            }
        }
    }

    private void note(Transition.Mark mark, int at) {
        if (mark.slot() >= 0) {
            note(mark.slot(), at + mark.offset(), ABSENT);
        } else if (mark.slot() == Transition.Mark.MEMBER) {
            if (memberCount == members.length) {
                members = Arrays.copyOf(members, 2 * memberCount);
            }
            members[memberCount++] = at + mark.offset();
        } else {
            mayRepeat = true;
        }
    }

    private void note(int slot, int start, int end) {
        if (spans[2 * slot] != ABSENT) {
            if (slot < wanted.slots()) {
                throw Declined.LINE; // a repeated key
            }
            start = AMBIGUOUS;
        }
        spans[2 * slot] = start;
        spans[2 * slot + 1] = end;
    }
}
