package dev.holdall.io;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The syntax of file patterns: {@code *}, {@code **}, {@code ?}, {@code [a-z]} and <code>{a,b}</code>. */
final class Glob {
    private static final int MOST_ALTERNATIVES = 100_000;

    private Glob() {}

    static boolean hasWildcard(String name) {
        return name.indexOf('*') >= 0 || name.indexOf('?') >= 0 || name.indexOf('[') >= 0;
    }

    /** One pattern for each choice among the braces. Braces without a comma are part of a name. */
    static List<String> alternatives(String pattern) {
        List<String> all = new ArrayList<>();
        expand(pattern, 0, all);
        return all;
    }

    private static void expand(String pattern, int from, List<String> all) {
        for (int open = pattern.indexOf('{', from); open >= 0; open = pattern.indexOf('{', open + 1)) {
            List<Integer> marks = marks(pattern, open);
            if (marks.size() > 2) {
                String rest = pattern.substring(marks.get(marks.size() - 1) + 1);
                for (int i = 1; i < marks.size(); i++) {
                    String choice = pattern.substring(marks.get(i - 1) + 1, marks.get(i));
                    expand(pattern.substring(0, open) + choice + rest, open, all);
                }
                return;
            }
        }
        if (all.size() == MOST_ALTERNATIVES) {
            throw new IllegalArgumentException("A pattern's braces may give at most " + MOST_ALTERNATIVES + " choices");
        }
        all.add(pattern);
    }

    /** Where the brace opens, its own commas are, and it closes. Empty if it never does. */
    private static List<Integer> marks(String pattern, int open) {
        List<Integer> marks = new ArrayList<>(List.of(open));
        int depth = 0;
        for (int i = open + 1; i < pattern.length(); i++) {
            char c = pattern.charAt(i);
            if (depth == 0 && (c == ',' || c == '}')) {
                marks.add(i);
                if (c == '}') {
                    return marks;
                }
            }
            depth += c == '{' ? 1 : c == '}' ? -1 : 0;
        }
        return List.of();
    }

    /** What matches one name, which has no braces or slashes left. */
    static Pattern forName(String glob) {
        StringBuilder regex = new StringBuilder();
        int i = 0;
        while (i < glob.length()) {
            int c = glob.codePointAt(i);
            int close = c == '[' ? glob.indexOf(']', i + 2) : -1;
            if (close >= 0) {
                boolean negated = glob.charAt(i + 1) == '!' && close > i + 2;
                regex.append(negated ? "[^" : "[");
                glob.substring(i + (negated ? 2 : 1), close)
                        .codePoints()
                        .forEach(member -> regex.append(member == '-' ? "-" : literal(member)));
                regex.append(']');
            } else {
                regex.append(c == '*' ? ".*" : c == '?' ? "." : literal(c));
            }
            i = close >= 0 ? close + 1 : i + Character.charCount(c);
        }
        return Pattern.compile(regex.toString(), Pattern.DOTALL);
    }

    private static String literal(int codePoint) {
        return "\\x{" + Integer.toHexString(codePoint) + "}";
    }
}
