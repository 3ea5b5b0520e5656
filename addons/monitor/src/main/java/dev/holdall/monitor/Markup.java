package dev.holdall.monitor;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;

/** Writes HTML or SVG. All text and attribute values are escaped, and only this package's resources are written unescaped. */
final class Markup {
    /** A style sheet or script that ships with this package. */
    record Resource(String text) {
        static Resource join(String... names) {
            StringBuilder text = new StringBuilder();
            for (String name : names) {
                try (InputStream in = Objects.requireNonNull(Markup.class.getResourceAsStream(name), name)) {
                    text.append(new String(in.readAllBytes(), StandardCharsets.UTF_8));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
            // A browser drops carriage returns before it computes the hash for the content security policy.
            return new Resource(text.toString().replace("\r", ""));
        }
    }

    private final StringBuilder out = new StringBuilder();
    private final Deque<String> open = new ArrayDeque<>();

    /**
     * Opens an element.
     *
     * @param element its name and then its classes, as in {@code p.note.small}
     * @param attributes names and values in turn
     */
    Markup open(String element, Object... attributes) {
        open.push(tag(element, attributes));
        out.append('>');
        return this;
    }

    Markup close() {
        out.append("</").append(open.pop()).append('>');
        return this;
    }

    /** An SVG element without content, or an HTML element that cannot have any. */
    Markup empty(String element, Object... attributes) {
        tag(element, attributes);
        out.append("/>");
        return this;
    }

    Markup leaf(String element, String text, Object... attributes) {
        return open(element, attributes).text(text).close();
    }

    Markup embed(String element, Resource resource) {
        open(element).out.append(resource.text());
        return close();
    }

    Markup text(String text) {
        text.codePoints().forEach(c -> {
            switch (c) {
                case '&' -> out.append("&amp;");
                case '<' -> out.append("&lt;");
                case '>' -> out.append("&gt;");
                case '"' -> out.append("&quot;");
                default -> out.appendCodePoint(isText(c) ? c : 0xFFFD);
            }
        });
        return this;
    }

    /** A file's path, with a possible line break after each separator. */
    Markup path(String path) {
        for (String part : path.split("(?<=[/\\\\])", -1)) {
            text(part).empty("wbr");
        }
        return this;
    }

    /** False for characters that XML forbids, and for bidirectional controls, which would reorder the text after them. */
    private static boolean isText(int c) {
        boolean control = Character.isISOControl(c) && c != '\n' && c != '\t';
        boolean bidi = (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
        return !control && !bidi && Character.getType(c) != Character.SURROGATE && c != 0xFFFE && c != 0xFFFF;
    }

    private String tag(String element, Object[] attributes) {
        int dot = element.indexOf('.');
        String name = dot < 0 ? element : element.substring(0, dot);
        out.append('<').append(name);
        if (dot >= 0) {
            attribute("class", element.substring(dot + 1).replace('.', ' '));
        }
        for (int i = 0; i < attributes.length; i += 2) {
            attribute(attributes[i], attributes[i + 1]);
        }
        return name;
    }

    private void attribute(Object name, Object value) {
        out.append(' ').append(name).append("=\"");
        text(value instanceof Double number ? number(number) : value.toString())
                .out
                .append('"');
    }

    /** A coordinate, to two decimals. */
    static String number(double value) {
        long hundredths = Math.round(value * 100);
        return hundredths % 100 == 0 ? Long.toString(hundredths / 100) : Double.toString((double) hundredths / 100);
    }

    @Override
    public String toString() {
        return out.toString();
    }
}
