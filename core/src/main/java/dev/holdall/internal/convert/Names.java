package dev.holdall.internal.convert;

import dev.holdall.internal.messages.Excerpt;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** How names are matched, and what is suggested for one that matches none. */
public final class Names {
    private static final int MAX_LISTED = 30;

    private Names() {}

    /** Only the letters and digits, in one case. A name with none stays as it is. */
    public static String loose(String name) {
        // A JSON reader asks about each key that it does not know, so ASCII has a quick way.
        char[] kept = new char[name.length()];
        int count = 0;
        for (int i = 0; i < kept.length; i++) {
            char c = name.charAt(i);
            if (c >= 0x80) {
                return looseUnicode(name);
            } else if (Character.isLetterOrDigit(c)) {
                kept[count++] = Character.toLowerCase(c);
            }
        }
        return count == 0 ? name : new String(kept, 0, count);
    }

    private static String looseUnicode(String name) {
        StringBuilder kept = new StringBuilder();
        Normalizer.normalize(name, Normalizer.Form.NFC)
                .toLowerCase(Locale.ROOT)
                .codePoints()
                .filter(c -> Character.isLetterOrDigit(c) || (isMark(c) && c != '\u0307'))
                .forEach(kept::appendCodePoint);
        return kept.isEmpty() ? name : kept.toString();
    }

    /**
     * For each wanted name, the index of the column of just that name, or else of the one that is the same {@link
     * #loose}ly, or else -1. Throws {@link IllegalArgumentException} if a name fits two columns, or a column two names.
     */
    public static int[] match(List<String> wanted, List<String> columns) {
        Set<String> exact = new HashSet<>(wanted);
        Map<String, List<Integer>> byName = new HashMap<>();
        Map<String, List<Integer>> byLooseName = new HashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            String name = columns.get(i);
            boolean taken = exact.contains(name);
            (taken ? byName : byLooseName)
                    .computeIfAbsent(taken ? name : loose(name), unused -> new ArrayList<>())
                    .add(i);
        }
        int[] found = new int[wanted.size()];
        Arrays.fill(found, -1);
        Map<Integer, String> owners = new HashMap<>();
        for (int i = 0; i < found.length; i++) {
            String name = wanted.get(i);
            List<Integer> fitting = byName.getOrDefault(name, byLooseName.getOrDefault(loose(name), List.of()));
            if (fitting.size() > 1) {
                throw new IllegalArgumentException(Excerpt.quoted(name) + " matches two columns, "
                        + Excerpt.quoted(columns.get(fitting.get(0))) + " and "
                        + Excerpt.quoted(columns.get(fitting.get(1)))
                        + ". Rename one, or spell the name exactly as its column does");
            } else if (fitting.size() == 1) {
                found[i] = fitting.get(0);
                String other = owners.put(found[i], name);
                if (other != null) {
                    throw new IllegalArgumentException(
                            "The column " + Excerpt.quoted(columns.get(found[i])) + " matches both "
                                    + Excerpt.quoted(other) + " and " + Excerpt.quoted(name) + ". Rename one of them");
                }
            }
        }
        return found;
    }

    public static boolean isMark(int c) {
        int type = Character.getType(c);
        return type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
    }

    /** The sentence that a {@link #hint} follows, and a space. */
    public static String noColumn(String missing) {
        return "There is no column " + Excerpt.quoted(missing) + ". ";
    }

    /** A sentence or two for someone who asked for a name that is not among {@code names}. */
    public static String hint(String missing, List<String> names) {
        return names.isEmpty() ? "There are no columns" : suggestion(missing, names) + "The columns are " + list(names);
    }

    /** A question that offers the names close to {@code missing}, and a space; or nothing if none is close. */
    public static String suggestion(String missing, List<String> names) {
        String wanted = loose(missing);
        List<String> near = names.stream()
                .filter(name -> isNear(wanted, loose(name)))
                .sorted(Comparator.comparingInt(name -> Math.abs(loose(name).length() - wanted.length())))
                .limit(3)
                .map(Excerpt::quoted)
                .toList();
        return near.isEmpty() ? "" : "Did you mean " + String.join(" or ", near) + "? ";
    }

    /** Whether one holds the other, or they differ only in a stretch of two characters. */
    private static boolean isNear(String a, String b) {
        int shorter = Math.min(a.length(), b.length());
        int same = 0;
        while (same < shorter && a.charAt(same) == b.charAt(same)) {
            same++;
        }
        for (int back = 1; same < shorter && a.charAt(a.length() - back) == b.charAt(b.length() - back); back++) {
            same++;
        }
        int different = Math.max(a.length(), b.length()) - same;
        return (different <= 2 && same > 0 && 2 * same >= different)
                || (shorter > 2 && (a.contains(b) || b.contains(a)));
    }

    public static String list(List<String> names) {
        String first = names.stream().limit(MAX_LISTED).map(Excerpt::of).collect(Collectors.joining(", "));
        return names.size() > MAX_LISTED ? first + " and " + (names.size() - MAX_LISTED) + " more" : first;
    }
}
