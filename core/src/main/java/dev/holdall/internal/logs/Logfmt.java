package dev.holdall.internal.logs;

import static dev.holdall.internal.text.Search.find;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.holdall.internal.bytes.Bytes;
import dev.holdall.internal.convert.Names;
import dev.holdall.internal.text.Decoding;
import dev.holdall.internal.text.FieldBinding;
import dev.holdall.internal.text.FieldConversion;
import dev.holdall.internal.text.FieldDecoder;
import dev.holdall.internal.text.Marks;
import dev.holdall.internal.text.Search;
import dev.holdall.internal.text.UsualField;
import dev.holdall.internal.text.UsualField.Shape;
import dev.holdall.internal.text.UsualLine;
import dev.holdall.internal.types.OutOfLine;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Lines of {@code key=value} pairs. A component's slot is its own index. */
public record Logfmt(FieldBinding<?> binding) implements Decoding<Marks> {
    /** The keys that fill a component where the line has none of its own name. */
    private static final Map<String, String> ALIASES =
            Map.of("ts", "time", "t", "time", "timestamp", "time", "msg", "message", "lvl", "level");

    /** The keys of what other formats write at the start of a line. */
    private static final List<String> HEAD = List.of("time", "level", "msg");

    private static final int DATE_LENGTH = "2024-03-01 ".length();
    private static final Pattern SPACED_TIME = Pattern.compile("[\\d./-]{10} \\d\\d?:\\d\\d[\\d:.,Z+-]*+"
            + "(?: (?:[-+]\\d[\\d:]++|[AP]M|UTC|[A-Z]{2,3}T)(?!\\S)){0,3}(?!\\S)");

    private static final Pattern GO_DURATION =
            Pattern.compile("(\\d{1,19}(?:\\.\\d{1,19})?)(ns|[u\u00b5\u03bc]s|ms|s|m|h)");
    private static final Map<String, Long> UNIT_NANOS =
            Map.of("ns", 1L, "ms", 1_000_000L, "s", 1_000_000_000L, "m", 60_000_000_000L, "h", 3_600_000_000_000L);

    @Override
    public Decoder<Marks> newDecoder() {
        return new PairDecoder(binding);
    }

    @Override
    public List<String> details() {
        return List.of("logfmt", binding.toString());
    }

    /** Takes Go's {@code 1m30.5s} beside the usual spelling. */
    private static FieldConversion toDuration(FieldConversion usual) {
        return (bytes, from, to) -> {
            String text = Bytes.text(bytes, from, to);
            Matcher part = GO_DURATION.matcher(text);
            Duration sum = Duration.ZERO;
            int sign = text.startsWith("-") ? 1 : 0;
            int at = sign;
            for (; part.region(at, text.length()).lookingAt(); at = part.end()) {
                long unit = UNIT_NANOS.getOrDefault(requireNonNull(part.group(2)), 1_000L);
                sum = sum.plus(FieldConversion.duration(new BigDecimal(part.group(1)), unit));
            }
            return at > sign && at == text.length() ? (sign > 0 ? sum.negated() : sum) : usual.apply(bytes, from, to);
        };
    }

    /** A key that has been seen. Lines mostly repeat their order of keys, so each remembers the one that came after it. */
    private static final class Key {
        final int length;
        final int slot;

        /** Of several keys for a component, the lowest counts: its very name, another spelling, or an alias. */
        final int rank;

        private final byte[] text;
        private final long word;
        private final long mask;

        @Nullable
        Key next;

        /** @param text with its equals sign */
        Key(byte[] text, int slot, int rank) {
            this.text = text;
            this.length = text.length - 1;
            this.word = Bytes.word(Arrays.copyOf(text, Long.BYTES), 0);
            this.mask = -1L >>> (8 * Math.max(0, Long.BYTES - text.length));
            this.slot = slot;
            this.rank = rank;
        }

        boolean isAt(byte[] bytes, int at, int to) {
            return (Bytes.word(bytes, at) & mask) == word
                    && (length < Long.BYTES
                            || (length < to - at && Arrays.equals(text, 0, length + 1, bytes, at, at + length + 1)));
        }
    }

    private static final class PairDecoder extends FieldDecoder {
        private static final int UNWANTED = -1;
        private static final int MAX_KNOWN_KEYS = 1024;
        private static final byte[] NO_BREAK_SPACE = "\u00a0".getBytes(UTF_8);

        private final FieldBinding<?> binding;
        private final List<String> names;
        private final List<String> looseNames;

        /** That of the key which has filled each slot. */
        private final int[] ranks;

        private final int[] headSlots;

        private final Map<String, Key> known = new HashMap<>();

        /** Stands before each line's first key. */
        private final Key lineStart = new Key(new byte[] {0}, UNWANTED, 0);

        // The keys of the line that the usual form was made of. Its unwanted values go to a slot after the last.
        private Key[] usualKeys = {};
        private @Nullable UsualLine usual;

        /** How many keys the last line had. */
        private int keyCount;

        PairDecoder(FieldBinding<?> binding) {
            super(new Marks(binding.model().size() + 1));
            this.binding = binding;
            this.names = binding.model().names();
            this.looseNames = names.stream().map(Names::loose).toList();
            this.ranks = new int[names.size()];
            this.headSlots =
                    HEAD.stream().mapToInt(name -> newKey(name, name).slot).toArray();
            binding.bind(marks, IntStream.range(0, names.size()).toArray(), this::conversion);
        }

        private @Nullable FieldConversion conversion(int component) {
            if (binding.typeOf(component) == Duration.class) {
                return toDuration(FieldConversion.to(Duration.class, binding.notation()));
            }
            String name = looseNames.get(component);
            return ALIASES.getOrDefault(name, name).equals("time") ? binding.timeConversion(component) : null;
        }

        @Override
        protected void mark(byte[] bytes, int from, int to) {
            for (int slot = 0; slot < ranks.length; slot++) {
                marks.clear(slot);
            }
            boolean paired = false;
            boolean beginsWithText = false;
            Key key = lineStart;
            int keys = 0;
            // Where words end in the 64 bytes from base on. A search for each would have to wait for the one before.
            int base = from - Long.SIZE;
            long ends = 0;
            for (int at = from; at < to; at++) {
                Key next = key.next;
                if (next == null || !next.isAt(bytes, at, to)) {
                    if (isSpace(bytes, at) || bytes[at] == NO_BREAK_SPACE[1]) {
                        continue;
                    }
                    next = key(bytes, at, from, to);
                    key.next = next;
                }
                key = next;
                keys++;
                int slot = key.slot == UNWANTED ? UNWANTED : claim(key);
                at += key.length;
                if (bytes[at] != '=') {
                    if (keys > 1 || slot != UNWANTED) {
                        at = word(slot, bytes, at - key.length, at, to);
                    } else if (markSlog(bytes, from, to)) {
                        return;
                    } else {
                        beginsWithText = true;
                    }
                    continue;
                }
                paired = true;
                if (bytes[++at] == '"') {
                    at = quoted(slot, bytes, at, to);
                    continue;
                }
                if (at - base >= Long.SIZE || ends >>> (at - base) == 0) {
                    base = at;
                    ends = Search.wordEnds(bytes, at);
                }
                at = bare(slot, bytes, at, at + Long.numberOfTrailingZeros(ends >>> (at - base)), to);
            }
            keyCount = keys;
            if (!paired) {
                throw bad("it has no key=value");
            } else if (beginsWithText) {
                requireHead();
            }
        }

        private boolean markSlog(byte[] bytes, int from, int to) {
            SlogLine line = SlogLine.of(new String(bytes, from, to - from, ISO_8859_1));
            if (line == null) {
                return false;
            } else if (from + line.messageTo() < to) {
                mark(bytes, from + line.messageTo() + 1, to);
            }
            int[] bounds = {0, line.timeTo(), line.levelFrom(), line.levelTo(), line.messageFrom(), line.messageTo()};
            for (int i = 0; i < headSlots.length; i++) {
                if (headSlots[i] != UNWANTED) {
                    marks.set(headSlots[i], from + bounds[2 * i], from + bounds[2 * i + 1]);
                }
            }
            return true;
        }

        /** A null would be wrong where the value stands in the text before the pairs. */
        private void requireHead() {
            for (int slot : headSlots) {
                if (slot != UNWANTED && marks.from(slot) == Marks.ABSENT) {
                    throw bad("it has no key for " + names.get(slot) + ", which may be in the text before its first"
                            + " key=value. Read that text with Text.from(files).read(pattern, type)");
                }
            }
        }

        @Override
        protected @Nullable UsualLine usualLine() {
            boolean isSame = usualKeys.length == keyCount;
            for (int i = 0; isSame && i < keyCount; i++) {
                isSame = usualKeys[i].equals((i == 0 ? lineStart : usualKeys[i - 1]).next);
            }
            if (!isSame) {
                OutOfLine.run(this::learnKeys);
            }
            return usual;
        }

        private void learnKeys() {
            List<Key> keys = new ArrayList<>();
            for (Key key = lineStart.next; key != null && keys.size() < keyCount; key = key.next) {
                keys.add(key);
            }
            usualKeys = keys.toArray(new Key[0]);
            usual = usualLine(keys);
        }

        /** Null if two of the keys are for one component. */
        private @Nullable UsualLine usualLine(List<Key> keys) {
            int unwanted = ranks.length;
            BitSet filled = new BitSet();
            List<UsualField> fields = new ArrayList<>();
            Shape shape = Shape.NOTHING;
            int slot = unwanted;
            for (Key key : keys) {
                String before = (shape == Shape.NOTHING ? "" : " ") + new String(key.text, ISO_8859_1);
                for (int at = 0; at < before.length(); at += Long.BYTES) {
                    String part = before.substring(at, Math.min(before.length(), at + Long.BYTES));
                    fields.add(
                            at == 0
                                    ? new UsualField(shape, slot, part)
                                    : new UsualField(Shape.NOTHING, unwanted, part));
                }
                shape = Shape.VALUE;
                slot = key.slot == UNWANTED ? unwanted : key.slot;
                if (slot != unwanted && filled.get(slot)) {
                    return null;
                }
                filled.set(slot);
            }
            fields.add(new UsualField(shape, slot, ""));
            return new UsualLine(
                    fields, UsualLine.NO_MESSAGE, IntStream.range(0, unwanted).toArray());
        }

        /** For a key without a value, which may also be the clock of a time that lacks its quotes. Gives where it ends. */
        private int word(int slot, byte[] bytes, int from, int end, int to) {
            if (slot != UNWANTED && binding.model().type(slot).boxed() == Boolean.class) {
                marks.replace(slot, "true");
            }
            int date = from - DATE_LENGTH;
            for (int dated = 0; dated < ranks.length && date >= 0; dated++) {
                if (marks.from(dated) == date) {
                    Matcher time = SPACED_TIME.matcher(new String(bytes, date, to - date, ISO_8859_1));
                    if (time.lookingAt()) {
                        marks.set(dated, date, date + time.end());
                        return date + time.end();
                    }
                }
            }
            return end;
        }

        /** The key's slot, unless a better key has filled it. */
        private int claim(Key key) {
            if (marks.from(key.slot) != Marks.ABSENT && ranks[key.slot] < key.rank) {
                return UNWANTED;
            }
            ranks[key.slot] = key.rank;
            return key.slot;
        }

        /** Text that has been through a web page or a word processor may have no-break spaces between its pairs. */
        private static boolean isSpace(byte[] bytes, int at) {
            return bytes[at] == ' ' || bytes[at] == '\t' || isNoBreakSpace(bytes, at);
        }

        private static boolean isNoBreakSpace(byte[] bytes, int at) {
            return bytes[at] == NO_BREAK_SPACE[0] && bytes[at + 1] == NO_BREAK_SPACE[1];
        }

        private static int keyEnd(byte[] bytes, int from) {
            int at = from;
            while (bytes[at] != '=' && bytes[at] != '"' && (bytes[at] & 0xFF) > ' ' && !isNoBreakSpace(bytes, at)) {
                at++;
            }
            return at;
        }

        private Key key(byte[] bytes, int from, int lineFrom, int lineTo) {
            // Go's slog quotes a key as it quotes a value.
            boolean quoted = bytes[from] == '"';
            int to = quoted ? Search.closingQuote(bytes, from + 1, lineTo) + 1 : keyEnd(bytes, from);
            if (quoted ? to >= lineTo || bytes[to] != '=' : to == from || bytes[to] == '"') {
                throw bad("no valid key at byte " + (from - lineFrom + 1));
            }
            if (known.size() > MAX_KNOWN_KEYS) {
                known.values().forEach(key -> key.next = null);
                known.clear();
            }
            return known.computeIfAbsent(
                    Bytes.text(bytes, from, to),
                    written -> newKey(
                            written, quoted ? new String(Backslashes.undo(bytes, from + 1, to - 1), UTF_8) : written));
        }

        private Key newKey(String written, String name) {
            String loose = Names.loose(name);
            int slot = names.contains(name) ? names.indexOf(name) : looseNames.indexOf(loose);
            int aliased = slot >= 0 ? slot : looseNames.indexOf(ALIASES.getOrDefault(loose, loose));
            // A single letter may well mean something else.
            int rank = names.contains(name) ? 0 : slot >= 0 ? 1 : loose.length() > 1 ? 2 : 3;
            return new Key((written + '=').getBytes(UTF_8), aliased, rank);
        }

        /** Marks a value that ends no earlier than {@code earliest}, and gives where it ends. */
        private int bare(int slot, byte[] bytes, int from, int earliest, int to) {
            int end = bytes[earliest] == ' ' || earliest == to ? earliest : find(bytes, earliest, to, ' ', '\t');
            end = marks.plain ? end : beforeNextPair(bytes, from, end);
            if (slot != UNWANTED) {
                marks.set(slot, from, end);
            }
            return end;
        }

        /** A no-break space is part of a value, unless a key and its equals sign follow, which a writer would quote. */
        private static int beforeNextPair(byte[] bytes, int from, int to) {
            int at = find(bytes, from, to, NO_BREAK_SPACE[0]);
            while (at < to) {
                int key = at;
                while (isNoBreakSpace(bytes, key)) {
                    key += NO_BREAK_SPACE.length;
                }
                int end = key == at ? at + 1 : keyEnd(bytes, key);
                if (key > at && end > key && bytes[end] == '=') {
                    return at;
                }
                at = find(bytes, end, to, NO_BREAK_SPACE[0]);
            }
            return to;
        }

        private int quoted(int slot, byte[] bytes, int from, int to) {
            int first = Bytes.plainEnd(bytes, from + 1);
            int end = bytes[first] == '"' ? first : Search.closingQuote(bytes, first, to);
            if (end == to) {
                throw bad("a quote is not closed");
            } else if (end + 1 < to && !isSpace(bytes, end + 1)) {
                throw bad("text follows a closing quote");
            } else if (slot != UNWANTED && (end == first || find(bytes, first, end, '\\') == end)) {
                marks.set(slot, from + 1, end);
            } else if (slot != UNWANTED) {
                byte[] plain = Backslashes.undo(bytes, from + 1, end);
                String text = new String(plain, UTF_8);
                // Go writes bytes that are not text as escapes, and so they stay.
                marks.replace(slot, text.indexOf('\uFFFD') < 0 ? text : Bytes.text(bytes, from + 1, end));
            }
            return end + 1;
        }

        private static IllegalArgumentException bad(String fault) {
            return new IllegalArgumentException("not a logfmt line: " + fault);
        }
    }
}
