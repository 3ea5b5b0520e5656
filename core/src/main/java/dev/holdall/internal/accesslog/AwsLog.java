package dev.holdall.internal.accesslog;

import static dev.holdall.internal.text.Search.digitsEnd;
import static dev.holdall.internal.text.Search.find;

import dev.holdall.internal.accesslog.AwsLayout.Shape;
import dev.holdall.internal.bytes.Bytes;
import dev.holdall.internal.text.Decoding;
import dev.holdall.internal.text.Escapes;
import dev.holdall.internal.text.FieldBinding;
import dev.holdall.internal.text.FieldConversion;
import dev.holdall.internal.text.FieldDecoder;
import dev.holdall.internal.text.Marks;
import dev.holdall.internal.text.Search;
import dev.holdall.internal.text.Separators;
import dev.holdall.internal.text.TimeMatcher;
import dev.holdall.internal.text.TimeShape;
import dev.holdall.spi.format.Line;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The lines of an {@link AwsLayout}. Each field has a slot, and more follow for the parts of the request and the client. */
public final class AwsLog implements Decoding<Marks> {
    private static final int PATH = 1;
    private static final int URL = 3;
    private static final int HOST = 4;
    private static final int PORT = 5;
    private static final int PARTS = 6;
    private static final long HTTPS = Search.wordOf("https://");

    // The quick checks for a field that no component takes.
    private static final byte NO_QUICK_CHECK = 0;
    private static final byte QUOTED_WORD = 1;
    private static final byte DIGITS = 2;
    private static final byte DECIMAL = 3;

    private final AwsLayout layout;
    private final FieldBinding<?> binding;
    private final int[] slots;

    public AwsLog(AwsLayout layout, FieldBinding<?> binding) {
        List<List<String>> names = new ArrayList<>(layout.names());
        LogLayout.REQUEST_PARTS.forEach(part -> names.add(List.of(part)));
        if (layout.shapes().contains(Shape.ENDPOINT)) {
            names.addAll(List.of(List.of("url"), List.of("host", "clientIp"), List.of("clientPort")));
        }
        this.layout = layout;
        this.binding = binding;
        this.slots = binding.slotsAmong(names);
    }

    @Override
    public Decoder<Marks> newDecoder() {
        return new AwsDecoder();
    }

    @Override
    public List<String> details() {
        return List.of("access log, format " + layout, binding.toString());
    }

    private static String decode(byte[] bytes, int from, int to) {
        String text = Bytes.text(bytes, from, to);
        return text.indexOf('\\') < 0 ? text : Escapes.undo(bytes, from, to);
    }

    private final class AwsDecoder extends FieldDecoder implements Marks.LineMarker {
        private final Shape[] shapes = layout.shapes().toArray(Shape[]::new);
        private final int parts = shapes.length;
        private final int request = layout.shapes().indexOf(Shape.REQUEST);
        private final int client = layout.shapes().indexOf(Shape.ENDPOINT);
        private final boolean wantsParts = Arrays.stream(slots).anyMatch(slot -> slot >= parts);
        private final LogClock clock = new LogClock(binding.notation());
        private final boolean wantsClient = Arrays.stream(slots).anyMatch(slot -> slot >= parts + HOST);
        private final TimeMatcher isoTime = new TimeMatcher(TimeShape.ISO);
        private final Separators spaces = new Separators();
        private final int[] allFields = IntStream.range(0, parts).toArray();

        /** Those that are checked or wanted. Any word will do for the others. */
        private final int[] markedFields = IntStream.range(0, parts)
                .filter(field -> (shapes[field] != Shape.TEXT && shapes[field] != Shape.ENDPOINT)
                        || (field == client && wantsClient)
                        || Arrays.stream(slots).anyMatch(slot -> slot == field))
                .toArray();

        /** Where each field begins and ends, and then each of the parts. */
        private final int[] scanned = new int[2 * (parts + PARTS)];

        private final int[] texts = IntStream.range(0, slots.length)
                .filter(component -> binding.typeOf(component) == String.class)
                .map(component -> slots[component])
                .toArray();

        private final byte[] quickChecks = new byte[parts];

        AwsDecoder() {
            super(new Marks(slots.length, AwsLog::decode));
            binding.bind(marks, IntStream.range(0, slots.length).toArray(), this::conversion);
            for (int field = 0; field < parts; field++) {
                quickChecks[field] = switch (shapes[field]) {
                    case QUOTED -> QUOTED_WORD;
                    case WHOLE, MILLISECONDS -> DIGITS;
                    case SECONDS -> DECIMAL;
                    default -> NO_QUICK_CHECK;
                };
            }
            Arrays.stream(slots).filter(slot -> slot < parts).forEach(slot -> quickChecks[slot] = NO_QUICK_CHECK);
        }

        private @Nullable FieldConversion conversion(int component) {
            Shape shape = slots[component] < parts ? shapes[slots[component]] : Shape.TEXT;
            Class<?> type = binding.typeOf(component);
            if (type == Duration.class && (shape == Shape.SECONDS || shape == Shape.MILLISECONDS)) {
                long unit = shape == Shape.SECONDS ? LogField.SECOND : LogField.SECOND / 1000;
                return FieldConversion.toDuration(unit, binding.notation());
            } else if (type == Instant.class && shape == Shape.BRACKETED_TIME) {
                return clock::instant;
            }
            return binding.timeConversion(component);
        }

        @Override
        public Marks parse(Line line) {
            int end = marks.markLines(line.bytes(), line.start(), line.limit(), this);
            if (end < 0) {
                return parseOne(line);
            }
            line.endsAt(end);
            return marks;
        }

        @Override
        public int markLine(byte[] bytes, int from) {
            int end = bytes[from] > ' ' ? spaces.splitLine(bytes, from, ' ') : -1;
            return end >= 0 && bytes[end - 1] != ' ' && markPlain(bytes) ? end : -1;
        }

        /** False if the line that has been split is bad, or has an escape in a field that is read. */
        private boolean markPlain(byte[] bytes) {
            try {
                markWords(bytes);
            } catch (IllegalArgumentException e) {
                return false; // it is reported when its turn comes
            }
            for (int slot : texts) {
                int to = scanned[2 * slot + 1];
                if (scanned[2 * slot] >= 0 && find(bytes, scanned[2 * slot], to, '\\') < to) {
                    return false;
                }
            }
            return true;
        }

        private void set(int field, int from, int to) {
            scanned[2 * field] = from;
            scanned[2 * field + 1] = to;
        }

        @Override
        protected void mark(byte[] bytes, int from, int lineEnd) {
            int to = lineEnd;
            while (to > from && bytes[to - 1] == ' ') {
                to--;
            }
            if (to - from > Separators.MAX_LINE_BYTES) {
                throw bad("it is longer than any line that AWS writes");
            }
            marks.in(bytes, false);
            spaces.split(bytes, from, to, ' ');
            markWords(bytes);
        }

        private void markWords(byte[] bytes) {
            int field = markFields(bytes, spaces.bounds());
            if (field < layout.requiredFields()) {
                throw bad("it ends before the " + layout.names().get(field).get(0));
            }
            for (; field < parts; field++) {
                set(field, Marks.ABSENT, 0);
            }
            if (wantsParts) {
                markParts(bytes, scanned);
            }
            marks.copy(scanned, slots);
        }

        /** Gives the number of fields. */
        private int markFields(byte[] bytes, int[] bounds) {
            int words = spaces.pieces();
            int inner = 0; // the spaces within the fields so far
            int[] fields = spaces.hasEmptyPiece() ? allFields : markedFields;
            for (int i = pastUsual(bytes, bounds, fields, 0, 0);
                    i < fields.length && fields[i] + inner < words;
                    i = pastUsual(bytes, bounds, fields, i + 1, inner)) {
                int word = fields[i] + inner;
                inner += markField(fields[i], bytes, bounds, word) - word;
            }
            return words - inner;
        }

        /** Skips unwanted fields while they are short numbers or single words in quotes, and gives the next index. */
        private int pastUsual(byte[] bytes, int[] bounds, int[] fields, int first, int inner) {
            byte[] quickChecks = this.quickChecks;
            int present = spaces.pieces() - inner;
            int i = first;
            while (i < fields.length) {
                int field = fields[i];
                int check = quickChecks[field];
                if (check == NO_QUICK_CHECK || field >= present) {
                    break;
                }
                int from = bounds[field + inner] + 1;
                int length = bounds[field + inner + 1] - from;
                if (check == QUOTED_WORD) {
                    int last = from + length - 1;
                    if (length < 2 || bytes[from] != '"' || bytes[last] != '"' || bytes[last - 1] == '\\') {
                        break;
                    }
                } else {
                    long start = Bytes.word(bytes, from);
                    long others = Search.nonDigits(start);
                    others ^= check == DECIMAL && (byte) (start >> 8) == '.' ? 0x8000 : 0;
                    if (length == 0 || Long.numberOfTrailingZeros(others) != 8 * length + 7) {
                        break;
                    }
                }
                i++;
            }
            return i;
        }

        /** Gives its last word. */
        private int markField(int field, byte[] bytes, int[] bounds, int word) {
            int words = spaces.pieces();
            Shape shape = shapes[field];
            int from = bounds[word] + 1;
            int last = word;
            boolean valid;
            if (shape.isQuoted() && bytes[from] == '"') {
                last = shape == Shape.LAST_QUOTED ? lastQuoted(bytes, bounds, word) : firstQuoted(bytes, bounds, word);
                int quote = bounds[Math.min(last + 1, words)] - 1;
                set(field, from + 1, quote);
                valid = last < words && quote > from && bytes[quote] == '"';
            } else {
                last += shape == Shape.BRACKETED_TIME && bytes[from] == '[' && word + 1 < words ? 1 : 0;
                int to = bounds[last + 1];
                set(field, from, to);
                valid = to > from && (shape == Shape.TEXT || fits(field, bytes, from, to));
            }
            if (!valid) {
                throw bad("no valid " + layout.names().get(field).get(0) + " at byte " + (from - bounds[0]));
            }
            return last;
        }

        /** Checks a field without quotes, and takes from its mark what is not its value. */
        private boolean fits(int field, byte[] bytes, int from, int to) {
            Shape shape = shapes[field];
            if (shape == Shape.ENDPOINT || (bytes[from] == '-' && from + 1 == to)) {
                return true;
            } else if (shape == Shape.ISO_TIME) {
                return isoTime.end(bytes, from) == to;
            } else if (shape == Shape.BRACKETED_TIME) {
                set(field, from + 1, to - 1);
                return to - from == LogClock.LENGTH + 2
                        && bytes[from] == '['
                        && bytes[to - 1] == ']'
                        && clock.isTime(bytes, from + 1);
            }
            int end = digitsEnd(bytes, from);
            if (shape != Shape.SECONDS) {
                return end == to && !shape.isQuoted();
            } else if (end > from) {
                return (bytes[end] == '.' ? digitsEnd(bytes, end + 1) : end) == to;
            }
            set(field, Marks.ABSENT, 0);
            return to - from == 2 && bytes[from] == '-' && bytes[from + 1] == '1';
        }

        /** The first word that closes the quote which a word opens, or else the number of words. */
        private int firstQuoted(byte[] bytes, int[] bounds, int opening) {
            int word = opening;
            for (; word < spaces.pieces(); word++) {
                int at = bounds[word + 1] - 1;
                if (bytes[at] == '"' && at > bounds[opening] + 1 && !Escapes.isEscaped(bytes, at)) {
                    break;
                }
            }
            return word;
        }

        /** The last word that ends with a quote, or else the opening one. */
        private int lastQuoted(byte[] bytes, int[] bounds, int opening) {
            int word = spaces.pieces() - 1;
            while (word > opening && bytes[bounds[word + 1] - 1] != '"') {
                word--;
            }
            return word;
        }

        private void markParts(byte[] bytes, int[] at) {
            RequestLine.split(bytes, at[2 * request], at[2 * request + 1], at, 2 * parts);
            if (client < 0) {
                return;
            }
            int url = at[2 * (parts + PATH)];
            int urlEnd = at[2 * (parts + PATH) + 1];
            set(parts + URL, url, urlEnd);
            if (url != Marks.ABSENT && bytes[url] != '/') {
                // A load balancer puts the scheme, the host and the port before the path.
                int host = Bytes.word(bytes, url) == HTTPS ? url + 8 : find(bytes, url, urlEnd, '/') + 2;
                int path = find(bytes, host, urlEnd, '/');
                set(parts + PATH, path < urlEnd ? path : Marks.ABSENT, urlEnd);
            }
            if (wantsClient) {
                markClient(bytes, at[2 * client], at[2 * client + 1]);
            }
        }

        private void markClient(byte[] bytes, int from, int to) {
            int colon = to - 1;
            while (colon > from && bytes[colon] != ':') {
                colon--;
            }
            int bracket = bytes[from] == '[' ? 1 : 0;
            set(parts + HOST, colon > from + 2 * bracket ? from + bracket : Marks.ABSENT, colon - bracket);
            set(parts + PORT, colon > from ? colon + 1 : Marks.ABSENT, to);
        }

        private IllegalArgumentException bad(String fault) {
            return new IllegalArgumentException("not in the format " + layout + ": " + fault);
        }
    }
}
