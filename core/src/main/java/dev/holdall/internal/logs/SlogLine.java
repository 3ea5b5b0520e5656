package dev.holdall.internal.logs;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where the parts are in a line of Go's default {@code slog} logger: {@code 2024/03/01 10:00:00 INFO a message key=value}.
 * The time begins the line, a space follows the level, and the pairs follow the message.
 */
record SlogLine(int timeTo, int levelFrom, int levelTo, int messageTo) {
    private static final Pattern HEAD = Pattern.compile(
            "(\\d{4}/\\d\\d/\\d\\d \\d\\d:\\d\\d:\\d\\d(?:\\.\\d+)?) (?:\\S+:\\d+: )?((?:DEBUG|INFO|WARN|ERROR)(?:[-+]\\d+)?)(?!\\S)");

    private static final String QUOTED = "\"(?:[^\"\\\\]++|\\\\[\\s\\S])*+\"";
    private static final Pattern PAIR =
            Pattern.compile(" (?:[^\\s=\"]++|" + QUOTED + ")=(?:[^\\s=\"]++|" + QUOTED + ")(?= |$)");

    /** Null for any other line. */
    static @Nullable SlogLine of(String line) {
        Matcher head = HEAD.matcher(line);
        if (!head.lookingAt()) {
            return null;
        }
        // The message has no quotes, so only the pairs that run to the line's end are not part of it.
        Matcher pair = PAIR.matcher(line);
        int messageTo = head.end();
        for (int at = messageTo; at < line.length(); ) {
            if (pair.region(at, line.length()).lookingAt()) {
                at = pair.end();
            } else {
                int space = line.indexOf(' ', at + 1);
                at = space < 0 ? line.length() : space;
                messageTo = at;
            }
        }
        return new SlogLine(head.end(1), head.start(2), head.end(2), messageTo);
    }

    int messageFrom() {
        return Math.min(levelTo + 1, messageTo);
    }
}
