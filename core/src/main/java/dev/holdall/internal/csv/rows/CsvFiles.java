package dev.holdall.internal.csv.rows;

import dev.holdall.engine.HoldallException;
import dev.holdall.internal.csv.header.CsvSettings;
import dev.holdall.internal.csv.header.FileHeader;
import dev.holdall.internal.csv.header.HeaderReader;
import dev.holdall.internal.plan.DetachedTask;
import dev.holdall.spi.ChunkedSource.Chunk;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Source;
import dev.holdall.spi.format.FileSet;
import dev.holdall.spi.format.Format;
import dev.holdall.spi.format.Framing;
import dev.holdall.spi.format.ReadOptions;
import dev.holdall.spi.format.Slice;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;

/** A reader's snapshot of its files, and what is known of those that several tasks read. Thread-safe. */
public final class CsvFiles implements Serializable {
    private static final List<String> EXTENSIONS = List.of("csv", "tsv", "tab", "psv", "txt");
    private static final int MAX_EXPLAINED = 3;

    public final FileSet set;
    public final CsvSettings settings;
    public final boolean skipsBadRecords;

    private final List<String> expected;
    private final UUID id;
    private final transient Map<String, CsvFile> splitFiles = new ConcurrentHashMap<>();
    private final transient ConcurrentMap<String, String> currencies = new ConcurrentHashMap<>();

    /** Every header is likely to have the {@code expected} names. */
    public CsvFiles(ReadOptions options, CsvSettings settings, List<String> expected) {
        this(
                FileSet.list(options, true, EXTENSIONS, slice -> framing(readHeader(slice, settings, expected))),
                settings,
                options.skipsBadRecords(),
                expected,
                // It need not be secret, and a secure one would add 18 ms to a short job.
                new UUID(
                        ThreadLocalRandom.current().nextLong(),
                        ThreadLocalRandom.current().nextLong()));
    }

    private CsvFiles(FileSet set, CsvSettings settings, boolean skipsBadRecords, List<String> expected, UUID id) {
        this.set = set;
        this.settings = settings;
        this.skipsBadRecords = skipsBadRecords;
        this.expected = List.copyOf(expected);
        this.id = id;
    }

    private static FileHeader readHeader(Slice slice, CsvSettings settings, List<String> expected) {
        return HeaderReader.read(slice, settings, settings.names.isEmpty() ? expected : List.of());
    }

    private static Framing framing(FileHeader header) {
        return new Framing() {
            @Override
            public int lastBoundary(byte[] bytes, int length) {
                return header.dialect().lastBoundary(bytes, length);
            }

            @Override
            public long firstRecord() {
                return header.firstRow();
            }
        };
    }

    /** The slice's file, with its header read. */
    CsvFile open(Slice slice) {
        CsvFile file = splitFiles.get(slice.name());
        if (file == null) {
            file = new CsvFile(id, readHeader(slice, settings, expected), settings, currencies);
            if (!slice.isWhole()) {
                splitFiles.put(slice.name(), file);
            }
        }
        return file;
    }

    /** Something of each file's header, in the order of the files. */
    public <T> Source<T> headers(HeaderView<T> view) {
        return set.source(new Format<T>() {
            @Override
            public List<String> details() {
                return List.of("the header of each file");
            }

            @Override
            public boolean readsHeadersOnly() {
                return true;
            }

            @Override
            public Cursor<Chunk<T>> frame(Slice slice) {
                return slice.start() > 0
                        ? Cursor.over(List.of())
                        : Cursor.<Chunk<T>>over(List.<Chunk<T>>of(
                                task -> Cursor.<T>over(List.of(view.of(slice.name(), open(slice).header)))));
            }
        });
    }

    @FunctionalInterface
    public interface HeaderView<T> extends Serializable {
        T of(String file, FileHeader header);
    }

    /** Gives the headers to {@code visitor} until it returns false: on this thread, and outside any job. */
    void visitHeaders(Predicate<Map.Entry<String, FileHeader>> visitor) {
        Source<Map.Entry<String, FileHeader>> headers = headers(Map::entry);
        for (int partition = 0; partition < headers.partitions(); partition++) {
            try (Cursor<Map.Entry<String, FileHeader>> each =
                    headers.open(new DetachedTask("Csv.read", partition, false))) {
                while (each.advance()) {
                    if (!visitor.test(each.current())) {
                        return;
                    }
                }
            }
        }
    }

    /** Lines for {@code explain()} on the first files: their dialects and title rows. */
    public List<String> details() {
        List<String> lines = new ArrayList<>();
        int files = Math.min(set.files().size(), MAX_EXPLAINED);
        int[] shown = {0};
        try {
            visitHeaders(file -> {
                String prefix =
                        files > 1 ? file.getKey().substring(file.getKey().lastIndexOf('/') + 1) + ": " : "";
                file.getValue().details().forEach(line -> lines.add(prefix + line));
                return ++shown[0] < files;
            });
        } catch (HoldallException e) {
            lines.add("will fail: "
                    + String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
        }
        if (set.files().size() > files) {
            lines.add("each further file has a dialect and a header of its own");
        }
        return lines;
    }

    private Object readResolve() {
        return new CsvFiles(set, settings, skipsBadRecords, expected, id);
    }
}
