package dev.holdall.internal.messages;

import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Makes users' text fit for a message.
 *
 * <p>Messages end up in logs and reports, so they quote the value at fault and never the record around it.
 */
public final class Excerpt {
    private static final int MAX_VALUE_LENGTH = 80;
    private static final int MAX_REASON_LENGTH = 1000;

    /** A user and a password, which may hold slashes, up to the @ or to where they were truncated. A port is no password. */
    private static final Pattern USER_INFO =
            Pattern.compile("(?<=://)[^\\s/:@]{0,256}:(?!\\d+/)[^\\s@]{1,2048}(@|\\.{3}(?![^\\s\"]))");

    /** A query, such as a signed URL's. Without a name and an equals sign, a question mark is a wildcard. */
    private static final Pattern QUERY = Pattern.compile("(://[^\\s?]{1,2048}+\\?)[\\w.-]++=[^\\s\"']*[^\\s\"':,)]");

    private Excerpt() {}

    /** {@link #of}, in quotes. */
    public static String quoted(String value) {
        return '"' + of(value) + '"';
    }

    /** The start of a value or a name, {@linkplain #escaped escaped}. */
    public static String of(String value) {
        return shortened(value, MAX_VALUE_LENGTH);
    }

    /** The same for a reason, which may have come from a user's exception or a library's. */
    public static String ofReason(String reason) {
        return withoutCredentials(shortened(reason, MAX_REASON_LENGTH));
    }

    /** With stars for the passwords and the queries of the URLs in it. */
    public static String withoutCredentials(String text) {
        return text.contains("://")
                ? QUERY.matcher(USER_INFO.matcher(text).replaceAll("***$1")).replaceAll("$1***")
                : text;
    }

    /** With escapes for all that a terminal would obey or hide: controls, line ends and changes of direction. */
    public static String escaped(String text) {
        StringBuilder shown = new StringBuilder();
        text.codePoints().forEach(c -> {
            switch (Character.getType(c)) {
                case Character.CONTROL,
                        Character.FORMAT,
                        Character.SURROGATE,
                        Character.LINE_SEPARATOR,
                        Character.PARAGRAPH_SEPARATOR -> shown.append(escape(c));
                default -> shown.appendCodePoint(c);
            }
        });
        return shown.toString();
    }

    private static String shortened(String text, int length) {
        return escaped(text.length() > length ? text.substring(0, length) + "..." : text);
    }

    private static String escape(int c) {
        int common = "\n\r\t".indexOf(c);
        return common >= 0 ? "\\" + "nrt".charAt(common) : String.format(Locale.ROOT, "\\u%04x", c);
    }
}
