package dev.holdall.json;

import static dev.holdall.json.Tokens.nextBackslash;
import static java.nio.charset.StandardCharsets.UTF_8;

/** Makes the strings of one field from checked bytes, and reuses them for as long as the field's values repeat. */
final class Strings {
    /** A field is judged each time that it has missed the table so often. */
    private static final int TRIAL_MISSES = 2048;

    private static final int PAUSE = 200_000;

    private final StringTable table;
    private int lookups;
    private int misses;
    private int paused;

    Strings(StringTable table) {
        this.table = table;
    }

    /** The string for the bytes between two quotes. */
    String get(byte[] bytes, int start, int end) {
        if (paused > 0) {
            paused--;
        } else if (end - start <= StringTable.LONGEST) {
            lookups++;
            return table.get(bytes, start, end, this);
        }
        return decode(bytes, start, end);
    }

    /** Makes a string that the table lacks. */
    String missed(byte[] bytes, int start, int end) {
        if (++misses == TRIAL_MISSES) {
            paused = Integer.toUnsignedLong(lookups) < 2 * TRIAL_MISSES ? PAUSE : 0;
            lookups = 0;
            misses = 0;
        }
        return decode(bytes, start, end);
    }

    private static String decode(byte[] bytes, int start, int end) {
        int escape = nextBackslash(bytes, start, end);
        return escape >= end ? new String(bytes, start, end - start, UTF_8) : unescape(bytes, start, escape, end);
    }

    private static String unescape(byte[] bytes, int start, int escape, int end) {
        StringBuilder text = new StringBuilder(end - start);
        while (escape < end) {
            if (escape > start) {
                text.append(new String(bytes, start, escape - start, UTF_8));
            }
            byte code = bytes[escape + 1];
            text.append(
                    switch (code) {
                        case 'b' -> '\b';
                        case 'f' -> '\f';
                        case 'n' -> '\n';
                        case 'r' -> '\r';
                        case 't' -> '\t';
                        case 'u' -> (char) Tokens.hex(bytes, escape + 2);
                        default -> (char) code;
                    });
            start = escape + (code == 'u' ? 6 : 2);
            escape = nextBackslash(bytes, start, end);
        }
        return text.append(new String(bytes, start, end - start, UTF_8)).toString();
    }
}
