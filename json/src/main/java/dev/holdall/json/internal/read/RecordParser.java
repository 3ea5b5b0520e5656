package dev.holdall.json.internal.read;

import static java.util.Objects.requireNonNull;

import dev.holdall.internal.bytes.ByteSink;
import dev.holdall.internal.bytes.Bytes;
import dev.holdall.internal.bytes.StringTable;
import dev.holdall.internal.fusion.RecordCode;
import dev.holdall.internal.table.PartitionFolders;
import dev.holdall.json.internal.bind.ScannedValues;
import dev.holdall.json.internal.bind.Unsupported;
import dev.holdall.json.internal.mapper.BadJson;
import dev.holdall.json.internal.mapper.JsonSettings;
import dev.holdall.json.internal.scan.Declined;
import dev.holdall.json.internal.scan.JsonStrings;
import dev.holdall.json.internal.scan.Tokens;
import dev.holdall.json.internal.tree.TreeParser;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Parses one thread's records: on the tuned path where it can, and otherwise with Jackson, which has the last word.
 */
public final class RecordParser<T> {
    static final int PADDING = 64;
    private static final int MAX_SCRATCH_BYTES = 1 << 20;

    /** After so many declined records in a row, only one in so many is tried, as declining takes time too. */
    private static final int DISCOURAGED = 64;

    /** In place of a value. A field that held each record would cost the collector's barrier. */
    static final Object DECLINED = new Object();

    private final Mapping<T> mapping;
    private final boolean takesNull;
    private final @Nullable ScannedValues tuned;
    private final @Nullable RecordCode code;
    private final @Nullable TreeParser trees;
    private @Nullable JacksonParser jackson;
    private final boolean lenient;
    private final Normalizer normalizer;
    private final ByteSink scratch = new ByteSink();
    private String file = "";
    private Map<String, String> folders = Map.of();
    private long sinceTuned;

    /** Whether the last record was a line, so that the next is worth parsing before its end is known. */
    private boolean expectsLine;

    private int end;

    public RecordParser(Mapping<T> mapping) {
        this.mapping = mapping;
        this.lenient = mapping.leniency.allowsAny();
        this.expectsLine = !lenient;
        this.normalizer = new Normalizer(mapping);
        this.takesNull = mapping.target.takesNull();
        boolean wholeTrees = mapping.target.isTrees()
                && (mapping.pointers.isEmpty() || mapping.pointers.contains(""))
                && mapping.settings.adjust() == null;
        this.trees = wholeTrees ? new TreeParser(tunedDepth(mapping)) : null;
        this.tuned = wholeTrees ? null : tunedPath(mapping);
        this.code = tuned != null && mapping.target.hasProperties()
                ? tuned.binding().code()
                : null;
    }

    /** The tuned path recurses, so it leaves deeper records to Jackson whatever the limit. */
    private static int tunedDepth(Mapping<?> mapping) {
        return Math.min(mapping.settings.maxDepth(), JsonSettings.DEFAULT_DEPTH);
    }

    private static @Nullable ScannedValues tunedPath(Mapping<?> mapping) {
        try {
            return new ScannedValues(
                    mapping.binding(),
                    tunedDepth(mapping),
                    new StringTable(JsonStrings::decode),
                    mapping.settings.newTextValues());
        } catch (Unsupported e) {
            return null;
        }
    }

    /** Has this file's {@code key=value} folders fill the properties that its records lack. */
    void enter(String name) {
        if (name.equals(file)) {
            return;
        }
        file = name;
        Map<String, String> values = new LinkedHashMap<>();
        PartitionFolders.of(name).forEach((key, value) -> {
            if (value != null && mapping.target.hasProperties()) {
                values.put(key, value);
            }
        });
        folders = values;
        if (tuned != null) {
            tuned.setFolders(values);
        }
    }

    /**
     * The record from {@code start} to the line's {@link #end}, or {@link #DECLINED} unless the tuned path finds just one
     * there. A line end must come, and after that {@link #PADDING} readable bytes.
     */
    @Nullable
    Object tryLine(byte[] bytes, int start) {
        return expectsLine ? tryTuned(bytes, start) : DECLINED;
    }

    /** What builds the records from the values that {@link #tryScan} gives, or null if they are not built that way. */
    @Nullable
    RecordCode code() {
        return code;
    }

    /** Like {@link #tryLine}, but it leaves the building to {@link #code}. Null if it declines. */
    @Nullable
    ScannedValues tryScan(byte[] bytes, int start) {
        return expectsLine && sinceTuned == 0 && bytes[start] == '{' && scan(bytes, start) ? tuned : null;
    }

    /** Parses a range that is to hold one record, in any layout. */
    public T parse(byte[] bytes, int start, int end) throws BadJson {
        boolean isLine = !lenient
                && end + PADDING < bytes.length
                && RecordBounds.isLineEnd(bytes[Tokens.skipSpace(bytes, end)])
                && Bytes.lineEnd(bytes, start) >= end;
        expectsLine = isLine;
        if (isLine) {
            return orJackson(tryTuned(bytes, start), bytes, start, end);
        } else if (lenient) {
            return parseWithoutLayout(bytes, start, end);
        }
        ByteSink copy = sinkFor(end - start);
        copy.write(bytes, start, end - start);
        byte[] line = ended(copy);
        if (Bytes.lineEnd(line, 0) < copy.size()) {
            return parseWithoutLayout(bytes, start, end);
        }
        return orJackson(tryTuned(line, 0), bytes, start, end);
    }

    /** Like {@link #parse}, where even on one line the spaces are not to be kept in a tree. */
    T parseWithoutLayout(byte[] bytes, int start, int end) throws BadJson {
        ByteSink plain = sinkFor(end - start);
        normalizer.write(bytes, start, end, plain);
        byte[] line = ended(plain);
        Object tried = tryTuned(line, 0);
        Object value = this.end == plain.size() ? tried : DECLINED;
        return lenient ? orJackson(value, line, 0, plain.size()) : orJackson(value, bytes, start, end);
    }

    /** Whether a range is one value, whatever its type. */
    boolean isWellFormed(byte[] bytes, int start, int end) {
        ByteSink plain = sinkFor(end - start);
        normalizer.write(bytes, start, end, plain);
        return jackson().isWellFormed(ended(plain), plain.size());
    }

    private ByteSink sinkFor(int bytes) {
        scratch.resize(0);
        return bytes <= MAX_SCRATCH_BYTES ? scratch : new ByteSink();
    }

    private static byte[] ended(ByteSink text) {
        byte[] bytes = text.reserve(1 + PADDING);
        bytes[text.size()] = '\n';
        return bytes;
    }

    private @Nullable Object tryTuned(byte[] bytes, int start) {
        Object value;
        if (sinceTuned >= DISCOURAGED && sinceTuned % DISCOURAGED != 0) {
            return DECLINED;
        } else if (trees != null) {
            value = trees.parse(bytes, start);
            end = trees.end();
            if (value == null) {
                return DECLINED;
            }
        } else if (tuned == null || !scan(bytes, start)) {
            return DECLINED;
        } else {
            try {
                value = tuned.build();
            } catch (Declined e) {
                return DECLINED;
            }
            if (value == null && !takesNull) {
                return DECLINED;
            }
        }
        sinceTuned = 0;
        return value;
    }

    private boolean scan(byte[] bytes, int start) {
        try {
            end = Tokens.skipSpace(bytes, requireNonNull(tuned).scan(bytes, start));
            return RecordBounds.isLineEnd(bytes[end]);
        } catch (Declined e) {
            return false;
        }
    }

    private T orJackson(@Nullable Object tried, byte[] bytes, int start, int end) throws BadJson {
        if (tried != DECLINED) {
            return cast(tried);
        }
        sinceTuned++;
        return cast(jackson().parse(bytes, start, end, folders));
    }

    private JacksonParser jackson() {
        if (jackson == null) {
            jackson = new JacksonParser(mapping);
        }
        return jackson;
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // both paths build the target type, and null where that takes it
    T cast(@Nullable Object value) {
        return (T) value;
    }

    int end() {
        return end;
    }

    /** Whether the last record stayed on the tuned path. */
    public boolean wasTuned() {
        return sinceTuned == 0;
    }
}
