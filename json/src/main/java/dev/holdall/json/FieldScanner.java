package dev.holdall.json;

import dev.holdall.io.StringTable;
import java.util.Arrays;

/**
 * Checks a whole JSON value, and notes where the wanted fields lie in it.
 *
 * <p>The records of a file differ in their values and seldom in what stands between them. So the scanner parses each
 * stretch of keys and punctuation once, keeps it as a {@link Step}, and from then on only compares it, a word at a time.
 * A record then costs one comparison and one scan for each string or number, however deep it lies.
 */
final class FieldScanner {
    static final int ABSENT = -1;

    /** After so many surprises the layout is dropped, so that it follows a file whose records change. */
    private static final int PATIENCE = 50_000;

    /** For each slot, the start of its value or {@link #ABSENT}, and then the end if it is a string or an atom. */
    final int[] spans;

    private final Field wanted;
    private final int maxDepth;
    private final StringTable.Field keys;
    private Layout layout;
    private int surprises;

    FieldScanner(Field wanted, int maxDepth, StringTable.Field keys) {
        this.wanted = wanted;
        this.maxDepth = maxDepth;
        this.keys = keys;
        this.spans = new int[2 * wanted.slots()];
        this.layout = new Layout(wanted, maxDepth, keys);
    }

    /** Returns the end of the value that starts at {@code at}, or after spaces there. */
    int scan(byte[] bytes, int at) {
        if (surprises > PATIENCE) {
            layout = new Layout(wanted, maxDepth, keys);
            surprises = 0;
        }
        Arrays.fill(spans, ABSENT);
        Site site = layout.start;
        Step step = site.next;
        while (true) {
            if (step == null) {
                surprises++;
                step = layout.learn(site, bytes, at);
            } else if (!step.matches(bytes, at)) {
                step = step.alternative;
                continue;
            }
            int start = at + step.length;
            int end;
            if (step.kind == Step.STRING) {
                end = Tokens.stringEnd(bytes, start);
                start--;
            } else if (step.kind == Step.END) {
                noteOpened(step, at);
                return start;
            } else {
                end = step.kind == Step.ATOM ? Tokens.atomEnd(bytes, start) : untrackedEnd(step, bytes, start);
                if (end < 0) {
                    step = step.alternative; // the same key, with another kind of value
                    continue;
                }
            }
            noteOpened(step, at);
            if (step.slot >= 0) {
                note(step.slot, start, end);
            }
            at = end;
            site = step.target;
            step = site.next;
        }
    }

    private int untrackedEnd(Step step, byte[] bytes, int at) {
        return bytes[at] == '{' || bytes[at] == '[' ? Tokens.valueEnd(bytes, at, maxDepth - step.target.depth) : -1;
    }

    private void noteOpened(Step step, int at) {
        int[] opened = step.opened;
        for (int i = 0; i < opened.length; i += 2) {
            note(opened[i], at + opened[i + 1], ABSENT);
        }
    }

    private void note(int slot, int start, int end) {
        if (spans[2 * slot] != ABSENT) {
            throw Declined.LINE; // a repeated key
        }
        spans[2 * slot] = start;
        spans[2 * slot + 1] = end;
    }
}
