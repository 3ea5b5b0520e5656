package dev.holdall.internal.csv.header;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdall.engine.HoldallException;
import dev.holdall.engine.Position;
import dev.holdall.internal.bytes.Bytes;
import dev.holdall.internal.convert.Names;
import dev.holdall.internal.csv.scan.Dialect;
import dev.holdall.internal.csv.scan.RowScanner;
import dev.holdall.internal.csv.scan.RowScanner.Fault;
import dev.holdall.spi.format.LineFormat;
import dev.holdall.spi.format.Slice;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the start of a file, and finds its separator, its title rows and its names. It decides no type. */
public final class HeaderReader {
    public static final String SEPARATORS = ",;\t|";

    private static final int FIRST_LOOK = 16 << 10;
    private static final int LONG_LOOK = 1 << 20;
    private static final int MIN_ROWS = 20;
    private static final int MAX_ROWS = 200;
    private static final int MAX_TITLES_SHOWN = 5;

    /** The line by which a file tells a spreadsheet its separator. */
    private static final Pattern HINT = Pattern.compile("\"?(?i:sep)=([\\t -!#-~])\"?[,;\\t| ]*(\\r\\n?|\\n|\\z)");

    /** The line among the comments of an IIS, CloudFront or Zeek log that names its fields, without commas between them. */
    private static final Pattern LOG_FIELDS = Pattern.compile("#(Fields: |fields\\t)[^,]*");

    private final Slice slice;
    private final CsvSettings settings;
    private final List<String> expected;

    /** The NUL bytes with which the file begins, as a crash or a truncation leaves them. */
    private long hole;

    // The text so far, which an LF follows, and where its rows begin.
    private byte[] bytes = {};
    private int length;
    private boolean complete;
    private int start;

    private HeaderReader(Slice slice, CsvSettings settings, List<String> expected) {
        this.slice = slice;
        this.settings = settings;
        this.expected = expected;
    }

    /** Reads a header. The {@code expected} names, which it is known to have, help to tell it from titles. */
    public static FileHeader read(Slice slice, CsvSettings settings, List<String> expected) {
        return new HeaderReader(slice, settings, expected).read();
    }

    private FileHeader read() {
        long maxBytes = (long) slice.options().maxRecordBytes() + LONG_LOOK;
        for (long size = FIRST_LOOK; ; size = Math.min(8 * size, maxBytes)) {
            byte[] text = slice.peekBytes(hole, hole + size);
            if (text.length > 0 && text[0] == 0) {
                hole = holeLength();
                text = slice.peekBytes(hole, hole + size);
            }
            complete = text.length < size;
            length = complete ? slice.withoutFragment(text, text.length, LineFormat::lastLineEnd) : text.length;
            bytes = Arrays.copyOf(text, length + 2);
            bytes[length] = '\n';
            List<HeaderCandidate> candidates = candidates();
            boolean lookedFar = size >= LONG_LOOK;
            if (candidates.stream().anyMatch(candidate -> complete || showsEnough(candidate, lookedFar))) {
                return describe(choose(candidates));
            } else if (complete) {
                return new FileHeader(
                        settings.dialect(','),
                        false,
                        List.of(),
                        0,
                        List.of(),
                        new BitSet(),
                        0,
                        hole + length,
                        new byte[0]);
            } else if (size == maxBytes) {
                while (start < length && Dialect.isLineEnd(bytes[start])) {
                    start++;
                }
                throw tooLong(start);
            }
        }
    }

    private long holeLength() {
        byte[] zeros = new byte[FIRST_LOOK];
        byte[] text = new byte[FIRST_LOOK];
        try (InputStream in = slice.peek(0, slice.fileEnd())) {
            for (long at = 0; ; at += text.length) {
                slice.checkCancelled();
                int found = Arrays.mismatch(text, 0, in.readNBytes(text, 0, text.length), zeros, 0, zeros.length);
                if (found >= 0) {
                    return at + found;
                }
            }
        } catch (IOException e) {
            throw slice.failure(e);
        }
    }

    /** Lines that start with # may be a long preamble. Only after a long look do they count as rows. */
    private static boolean showsEnough(HeaderCandidate candidate, boolean lookedFar) {
        long rows = candidate.rows().from(0).stream()
                .filter(row -> !row.isComment())
                .count();
        return lookedFar ? rows > 0 || candidate.body().size() >= MIN_ROWS : rows >= MIN_ROWS;
    }

    /** One for each separator that could be the file's. The first is the one to take for a single column. */
    private List<HeaderCandidate> candidates() {
        Matcher hint = HINT.matcher(new String(bytes, 0, Math.min(length, FIRST_LOOK), ISO_8859_1));
        Character given = settings.separator;
        start = 0;
        if (hint.lookingAt()) {
            start = hint.end();
            given = given == null ? Character.valueOf(hint.group(1).charAt(0)) : given;
        }
        start = Math.max(start, afterLines(settings.skippedLines == null ? 0 : settings.skippedLines));
        char usual = given != null ? given : slice.name().matches("(?is).*\\.(tsv|tab)(\\.\\w+)?") ? '\t' : ',';
        List<HeaderCandidate> candidates = new ArrayList<>();
        for (char separator : (usual + (given == null ? SEPARATORS.replace("" + usual, "") : "")).toCharArray()) {
            if (separator == usual || holds(separator)) {
                LeadingRows rows = rows(separator);
                if (rows.size() > 0) {
                    candidates.add(
                            Titles.findTable(rows, settings.hasHeader() && settings.skippedLines == null, expected));
                }
            }
        }
        return candidates;
    }

    /** Backslashes escape quotes only in rows that are malformed if they do not, since "C:\\" is a path. */
    private LeadingRows rows(char separator) {
        LeadingRows plain = rows(settings.dialect(separator));
        if (settings.escape != null || malformed(plain) == 0 || !holds('\\')) {
            return plain;
        }
        LeadingRows escaped = rows(new Dialect(separator, settings.quote, '\\'));
        return malformed(escaped) < malformed(plain) && escaped.from(0).stream().allMatch(row -> row.fault == null)
                ? escaped
                : plain;
    }

    private static long malformed(LeadingRows rows) {
        return rows.from(0).stream().filter(row -> !rows.fits(row)).count();
    }

    private boolean holds(char character) {
        int at = start;
        while (at < length && bytes[at] != character) {
            at++;
        }
        return at < length;
    }

    private int afterLines(int lines) {
        int at = 0;
        for (int passed = 0; passed < lines && at < length; at++) {
            passed += bytes[at] == '\n' || (bytes[at] == '\r' && bytes[at + 1] != '\n') ? 1 : 0;
        }
        return at;
    }

    private LeadingRows rows(Dialect dialect) {
        RowScanner scanner = new RowScanner(dialect, new int[0], settings.maxColumns + 1);
        scanner.open(bytes, start, length);
        List<LeadingRow> rows = new ArrayList<>();
        int blanks = 0;
        int comments = 0;
        while (rows.size() < MAX_ROWS + comments
                && scanner.nextInFull()
                && (complete || scanner.following() < length)) {
            if (!scanner.isBlank()) {
                rows.add(new LeadingRow(scanner, blanks));
                comments += comments == rows.size() - 1 && rows.get(comments).isComment() ? 1 : 0;
            }
            blanks = scanner.isBlank() ? blanks + 1 : 0;
        }
        return new LeadingRows(dialect, rows);
    }

    private HeaderCandidate choose(List<HeaderCandidate> candidates) {
        for (LeadingRow row : candidates.get(0).rows().from(0)) {
            if (!row.isComment() || !settings.hasHeader() || settings.skippedLines != null) {
                break;
            } else if (LOG_FIELDS.matcher(row.text()).matches()) {
                throw failure(
                        row,
                        "this is a log that names its fields in a #Fields line. Read it with Logs.from(files).w3c(...)");
            }
        }
        List<HeaderCandidate> wide = new ArrayList<>(candidates);
        wide.removeIf(candidate -> candidate.header().width == 1);
        if (wide.size() > 1 && wide.stream().anyMatch(HeaderReader::explainsCommas)) {
            wide.removeIf(candidate -> candidate.separator() == ',');
        }
        if (wide.isEmpty()) {
            return candidates.get(0);
        }
        Comparator<HeaderCandidate> worseFirst = Comparator.comparingInt(HeaderCandidate::fitting)
                .thenComparing(candidate -> candidate.separator() == '\t')
                .thenComparing(candidate -> !candidate.header().text().contains(candidate.separator() + " "))
                .thenComparingInt(candidate -> candidate.header().width);
        wide.sort(worseFirst.reversed());
        HeaderCandidate best = wide.get(0);
        if (wide.size() > 1 && worseFirst.compare(best, wide.get(1)) == 0) {
            throw failure(
                    best.header(),
                    "the separator may be '" + best.separator() + "' or '"
                            + wide.get(1).separator() + "'. Say which with separator(...)");
        }
        return best;
    }

    /** Whether another separator fits all rows, and leaves commas below the header only in numbers. */
    private static boolean explainsCommas(HeaderCandidate candidate) {
        return candidate.separator() != ','
                && !candidate.body().isEmpty()
                && candidate.ambiguousTitle() == null
                && candidate.fitting() == candidate.body().size() + 1
                && candidate.body().stream()
                        .allMatch(row -> IntStream.range(0, row.span())
                                .allMatch(field -> !row.cell(field).contains(",")
                                        || row.shape(field).isQuantity()));
    }

    private FileHeader describe(HeaderCandidate candidate) {
        LeadingRow header = candidate.header();
        checkSize(header);
        boolean hasHeader = settings.hasHeader() && isHeader(candidate);
        int labels = hasHeader && candidate.lacksLabelName() ? 1 : 0;
        List<String> names = new ArrayList<>();
        BitSet unnamed = new BitSet();
        int span = hasHeader
                ? 0
                : candidate.rows().from(candidate.top()).stream()
                        .mapToInt(LeadingRow::span)
                        .max()
                        .orElse(0);
        int given = settings.names.size();
        int width = given == 0 || (header.width > given && header.span() <= given) ? header.width + labels : given;
        for (int field = 0; field < width; field++) {
            String name = field < given
                    ? settings.names.get(field)
                    : hasHeader && field >= labels ? header.cell(field - labels) : "";
            unnamed.set(field, name.isEmpty() && field >= span);
            names.add(name);
        }
        List<String> titles = new ArrayList<>();
        if (start > 0) {
            int lines = Bytes.countLines(bytes, 0, start);
            titles.add(lines > 1 ? "lines 1 to " + lines : "line 1");
        }
        for (int i = 0; i < Math.min(candidate.top(), MAX_TITLES_SHOWN); i++) {
            titles.add("line " + position(candidate.rows().get(i).start, "").line());
        }
        if (candidate.top() > MAX_TITLES_SHOWN) {
            titles.add((candidate.top() - MAX_TITLES_SHOWN) + " more title rows");
        }
        return new FileHeader(
                candidate.rows().dialect,
                settings.trims != null ? settings.trims : header.isPadded(),
                List.copyOf(titles),
                position(header.start, "").line(),
                distinct(names),
                unnamed,
                width == header.width ? candidate.paddedWidth() : width,
                hole + (hasHeader ? header.following : header.start),
                Arrays.copyOfRange(bytes, header.start, hasHeader ? header.end : header.start));
    }

    private void checkSize(LeadingRow header) {
        if (header.end - header.start > slice.options().maxRecordBytes()) {
            throw tooLong(header.start);
        } else if (header.width > settings.maxColumns) {
            throw failure(header, tooWide(header.width, settings));
        }
    }

    /** Whether the table's first row is a header and not data. Throws if that is ambiguous. */
    private boolean isHeader(HeaderCandidate candidate) {
        LeadingRow header = candidate.header();
        LeadingRow ambiguousTitle = candidate.ambiguousTitle();
        Fault fault = header.fault;
        if (fault != null) {
            throw failure(header, fault.reason);
        } else if (ambiguousTitle != null) {
            throw failure(
                    ambiguousTitle,
                    "this may be a title, or the header. Skip it with " + skipTo(header) + ", or keep it with "
                            + (ambiguousTitle.width > 1
                                    ? skipTo(ambiguousTitle)
                                    : "a separator(...) that the rows do not hold"));
        }
        if (settings.header == null && candidate.mayBeData()) {
            if (candidate.rows().evidence(candidate.top()).isData()) {
                return false;
            }
            throw failure(
                    header,
                    "this row may hold values or names. Read it as a row with "
                            + (candidate.top() > 0 ? skipTo(header) + " and " : "")
                            + "header(false) or columnNames(...), or as names with header(true)");
        }
        // Inference would make text of the columns below such a row. Where a type is given, the row is a bad record.
        List<Integer> second = settings.header == null ? candidate.secondHeader() : List.of();
        if (!second.isEmpty() && second.stream().noneMatch(field -> isExpected(header.cell(field)))) {
            LeadingRow row = candidate.body().get(0);
            throw failure(
                    row,
                    "this row looks like units or a second header, and not like values. Skip it with "
                            + skipTo(candidate.body().get(1)) + " and columnNames(...), make it the header with "
                            + skipTo(row) + ", or keep it as a row with header(true)");
        }
        try {
            Bytes.text(bytes, header.start, header.end);
        } catch (IllegalArgumentException e) {
            throw failure(header, e.getMessage());
        }
        return true;
    }

    private boolean isExpected(String name) {
        return expected.stream().map(Names::loose).anyMatch(Names.loose(name)::equals);
    }

    private String skipTo(LeadingRow row) {
        return "skipLines(" + Bytes.countLines(bytes, 0, row.start) + ")";
    }

    public static String tooWide(int columns, CsvSettings settings) {
        return String.format(
                Locale.ROOT,
                "there are %,d columns, more than the limit of %,d that maxColumns(...) sets",
                columns,
                settings.maxColumns);
    }

    /** An empty name becomes column3 and the like, and a repeated one gets a number: a, a_2. */
    private static List<String> distinct(List<String> written) {
        Set<String> taken = new HashSet<>(written);
        Set<String> met = new HashSet<>();
        Map<String, Integer> repeats = new HashMap<>();
        List<String> names = new ArrayList<>();
        for (String name : written) {
            String stem = name.isEmpty() ? "column" + (names.size() + 1) : name;
            boolean first = !name.isEmpty() && met.add(name);
            String made = stem;
            while (!first && !taken.add(made)) {
                made = stem + "_" + (1 + repeats.merge(stem, 1, Integer::sum));
            }
            names.add(made);
        }
        return List.copyOf(names);
    }

    private HoldallException tooLong(int at) {
        return slice.tooLong(position(at, new String(bytes, at, Math.min(length - at, 256), UTF_8)));
    }

    private HoldallException failure(LeadingRow row, @Nullable String reason) {
        return new HoldallException(position(row.start, row.text()), String.valueOf(reason), null);
    }

    private Position position(int at, String text) {
        return new Position(slice.name(), Bytes.countLines(bytes, 0, at) + 1L, text);
    }
}
