package dev.holdall.monitor;

import java.util.ArrayList;
import java.util.List;
import org.jline.utils.WCWidth;

/** Fits text into columns of a fixed-width font, since SVG does not wrap text. */
final class Lettering {
    private Lettering() {}

    /** The text, or as much of its start as fits with an ellipsis. */
    static String clip(String text, int columns) {
        return fitting(text, 0, columns) == text.length()
                ? text
                : text.substring(0, fitting(text, 0, columns - 1)) + "…";
    }

    /** The text, or as much of its end as fits after an ellipsis. */
    static String clipStart(String text, int columns) {
        return new StringBuilder(clip(new StringBuilder(text).reverse().toString(), columns))
                .reverse()
                .toString();
    }

    /**
     * Breaks after spaces and slashes where it can, and makes later lines one column shorter for their indent. Of more than three
     * lines, the first and the last two are kept.
     */
    static List<String> wrap(String text, int columns) {
        List<String> lines = new ArrayList<>();
        for (int from = 0; from < text.length(); ) {
            int to = fitting(text, from, from == 0 ? columns : columns - 1);
            if (to < text.length() && text.charAt(to) == ' ') {
                to++;
            } else if (to < text.length()) {
                String line = text.substring(from, to);
                int slash = line.lastIndexOf('/');
                int gap = Math.max(line.lastIndexOf(' '), line.startsWith(" ", slash - 1) ? -1 : slash);
                to = gap > line.length() / 3 ? from + gap + 1 : to;
            }
            lines.add(text.substring(from, to).strip());
            from = to;
        }
        int count = lines.size();
        return count <= 3
                ? lines
                : List.of(clip(lines.get(0) + "…", columns), lines.get(count - 2), lines.get(count - 1));
    }

    private static int fitting(String text, int from, int columns) {
        int end = from;
        for (int used = 0; end < text.length(); end = text.offsetByCodePoints(end, 1)) {
            used += Math.max(1, WCWidth.wcwidth(text.codePointAt(end)));
            if (used > columns) {
                break;
            }
        }
        return end;
    }
}
