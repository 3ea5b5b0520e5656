package dev.holdall.internal.text;

import dev.holdall.internal.convert.Names;
import dev.holdall.internal.regex.ByteMatcher;
import dev.holdall.internal.types.FlatModel;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a record of the named groups of a pattern that matches the whole text. */
public final class NamedGroups implements Decoding<Marks> {
    static final String TOO_DEEP = "the pattern repeats a group more often than the stack allows."
            + " Repeat a character class instead, or make the repetition possessive, as in (a|b)*+";

    private final TunedPattern pattern;
    private final FieldBinding<?> binding;

    /** For each component. */
    private final List<String> groups;

    public NamedGroups(Pattern pattern, FieldBinding<?> binding) {
        FlatModel model = binding.model();
        List<String> names = groupNames(pattern, model.names());
        int[] found = Names.match(model.names(), names);
        for (int i = 0; i < found.length; i++) {
            if (found[i] < 0) {
                throw new IllegalArgumentException("The pattern has no group for " + model.describe(i)
                        + (names.isEmpty() ? ". Name one with (?<name>...)" : ". It has " + String.join(", ", names)));
            }
        }
        this.pattern = new TunedPattern(pattern, true);
        this.binding = binding;
        this.groups = Arrays.stream(found).mapToObj(names::get).toList();
    }

    /** Java 17 does not list them. What looks like a group may be quoted or in a comment, so a matcher is asked. */
    private static List<String> groupNames(Pattern pattern, List<String> likely) {
        Stream<String> written = Pattern.compile("\\(\\?<(\\p{Alnum}+)>")
                .matcher(pattern.pattern())
                .results()
                .map(group -> group.group(1));
        return Stream.concat(written, likely.stream())
                .distinct()
                .filter(name -> hasGroup(pattern, name))
                .toList();
    }

    private static boolean hasGroup(Pattern pattern, String name) {
        // A matcher answers only after a match, and keeps that state when its pattern changes.
        Matcher matcher = Pattern.compile("").matcher("");
        try {
            return matcher.matches() && matcher.usePattern(pattern).group(name) == null;
        } catch (IllegalArgumentException noSuchGroup) {
            return false;
        }
    }

    @Override
    public Decoder<Marks> newDecoder() {
        return new GroupDecoder();
    }

    private final class GroupDecoder implements Decoder<Marks> {
        private final Matcher matcher = pattern.pattern().matcher("");
        private final @Nullable ByteMatcher onBytes = pattern.byteMatcher();
        private final int[] numbers = groups.stream()
                .mapToInt(name -> onBytes == null ? 0 : onBytes.group(name))
                .toArray();
        private final Marks marks = new Marks(numbers.length);

        GroupDecoder() {
            binding.bind(marks, IntStream.range(0, numbers.length).toArray(), component -> null);
        }

        @Override
        public Marks decode(String text) {
            match(matcher, pattern.visible(text));
            for (int i = 0; i < numbers.length; i++) {
                marks.replace(i, matcher.group(groups.get(i)));
            }
            return marks;
        }

        @Override
        public @Nullable Marks tryDecode(byte[] bytes, int from, int to, boolean printable) {
            ByteMatcher match = onBytes;
            if (match == null
                    || mayEndInBlankLine(bytes, from, to)
                    || match.match(bytes, from, to) != ByteMatcher.Result.MATCH) {
                return null;
            }
            marks.in(bytes, printable);
            for (int i = 0; i < numbers.length; i++) {
                int start = match.start(numbers[i]);
                marks.set(i, start == ByteMatcher.ABSENT ? Marks.ABSENT : start, match.end(numbers[i]));
            }
            return marks;
        }
    }

    /** Any byte beyond ASCII may be part of a space. */
    private static boolean mayEndInBlankLine(byte[] bytes, int from, int to) {
        int at = to - 1;
        while (at >= from && bytes[at] <= ' ' && bytes[at] != '\n' && bytes[at] != '\r') {
            at--;
        }
        return at < from || bytes[at] <= ' ';
    }

    /** The blank lines between two entries fall to the first, but are no part of what it says. */
    private static void match(Matcher matcher, String text) {
        int end = text.length();
        for (int at = end - 1; at >= 0 && Character.isWhitespace(text.charAt(at)); at--) {
            end = text.charAt(at) == '\n' || text.charAt(at) == '\r' ? at : end;
        }
        try {
            if (matcher.reset(text).region(0, end).matches()
                    || (end < text.length() && matcher.reset().matches())) {
                return;
            }
        } catch (StackOverflowError e) {
            throw new IllegalArgumentException(TOO_DEEP, e);
        }
        throw new IllegalArgumentException("the pattern does not match the whole record"
                + (text.lastIndexOf('\n', end - 1) >= 0
                        ? ". It has several lines, and a dot matches a line end only after (?s)"
                        : ""));
    }

    @Override
    public List<String> details() {
        return List.of(
                binding.type().getSimpleName() + " from the groups " + String.join(", ", groups),
                "they are " + pattern.path());
    }
}
