package dev.holdall.spi.format;

import dev.holdall.internal.files.FileFinder;
import dev.holdall.internal.files.HttpAddress;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Source;
import dev.holdall.spi.Task;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot of a reader's files, divided into partitions by size alone: large files are split, and small ones grouped.
 */
public final class FileSet implements Serializable {
    private static final int MAX_FILES_IN_A_PARTITION = 1024;
    private static final int MAX_PARTITIONS = 10_000_000;
    private static final int MAX_NAMED = 10;

    /** How much larger a compressed file is assumed to be once it is decompressed. */
    private static final int COMPRESSION_RATIO = 4;

    /**
     * Some or all of a file's bytes.
     *
     * @param index its position among all ranges of the set
     */
    public record Range(InputFile file, int index, long from, long to) implements Serializable {}

    private final ReadOptions options;
    private final List<InputFile> files;
    private final List<String> leftOut;
    private final boolean splits;
    private final List<List<Range>> partitions = new ArrayList<>();
    private final long id = LineIndex.newSnapshotId();

    /** Kept, because a dashboard asks for it several times a second, and it takes a loop over all files. */
    private transient @Nullable String summary;

    private FileSet(ReadOptions options, List<InputFile> files, List<String> leftOut, boolean splits) {
        this.options = options;
        this.files = files;
        this.leftOut = leftOut;
        this.splits = splits;
        long blockSize = options.blockSize;
        long room = 0;
        int index = 0;
        for (InputFile file : files) {
            long length = file.length();
            long start = splits ? file.firstByte() : 0;
            boolean compressed = file.isCompressed();
            if (splits && canCut(file, options) && length - start > blockSize) {
                if ((length - start) / blockSize > MAX_PARTITIONS - partitions.size()) {
                    throw new IllegalArgumentException(
                            "A blockSize of " + blockSize + " gives more than " + MAX_PARTITIONS + " partitions");
                }
                for (long from = start; from < length; from += blockSize) {
                    partitions.add(List.of(new Range(file, index++, from, Math.min(length, from + blockSize))));
                }
                room = 0;
                continue;
            }
            long weight = Math.max(
                    file.hasKnownLength() ? (length - start) * (compressed ? COMPRESSION_RATIO : 1) : blockSize,
                    Math.max(1, blockSize / MAX_FILES_IN_A_PARTITION));
            if (weight > room) {
                partitions.add(new ArrayList<>());
                room = blockSize;
            }
            partitions.get(partitions.size() - 1).add(new Range(file, index++, start, length));
            room -= weight;
        }
    }

    static boolean canCut(InputFile file, ReadOptions options) {
        return !file.isCompressed() && options.charset.equals("UTF-8") && !options.replacesInvalidBytes;
    }

    /** Lists and pins the files. It reads records only if it has to find what is new since a checkpoint. */
    public static FileSet list(ReadOptions options, Format<?> format) {
        return list(options, format.splits(), format.extensions(), format::framing, format.spansFiles());
    }

    /**
     * The same, for a reader that has no single {@link Format}. With "parquet" among the {@linkplain Format#extensions
     * extensions}, the files of a Delta table are refused.
     *
     * @param framing as {@link Format#framing}, or null if the files are not read through slices
     */
    public static FileSet list(
            ReadOptions options,
            boolean splits,
            List<String> extensions,
            @Nullable Function<Slice, @Nullable Framing> framing) {
        return list(options, splits, extensions, framing, false);
    }

    private static FileSet list(
            ReadOptions options,
            boolean splits,
            List<String> extensions,
            @Nullable Function<Slice, @Nullable Framing> framing,
            boolean spansFiles) {
        Archives archives = new Archives(extensions);
        Listing listing = new Listing(archives, extensions.contains("parquet"));
        List<FileFinder.NoMatch> unmatched = new ArrayList<>();
        for (String pattern : options.files) {
            try {
                listing.add(options.storage, pattern);
            } catch (FileFinder.NoMatch e) {
                unmatched.add(e);
            }
        }
        if (!unmatched.isEmpty()) {
            // Parquet and its like need a file, from which a table takes its columns.
            Since nothing = unmatched.size() == options.files.size() && framing != null ? Since.nothing(options) : null;
            if (nothing == null) {
                throw unmatched.get(0);
            }
            return new FileSet(options, nothing.files(), List.of(), splits);
        }
        List<InputFile> files = options.oldestFirst ? RotatedFile.oldestFirst(listing.files()) : listing.files();
        files = spansFiles ? RotatedLog.link(files) : files;
        Since since = options.checkpoint == null
                ? new Since(files, options)
                : Since.of(options.checkpoint, files, options, framing);
        return new FileSet(since.options(), since.files(), List.copyOf(archives.leftOut()), splits);
    }

    /** A subset of these files, with partitions of its own. */
    public FileSet only(List<InputFile> chosen) {
        return new FileSet(options, List.copyOf(chosen), leftOut, splits);
    }

    /** In the order in which they are read. There is at least one. */
    public List<InputFile> files() {
        return files;
    }

    public int partitions() {
        return partitions.size();
    }

    /** The ranges of one partition, for a format that reads the bytes itself. */
    public List<Range> ranges(int partition) {
        return List.copyOf(partitions.get(partition));
    }

    /** The number of stored bytes to read, or 0 if it is not known. */
    public long bytes() {
        long bytes = 0;
        for (InputFile file : files) {
            if (!file.hasKnownLength()) {
                return 0;
            }
            bytes += file.hasRecords() ? file.length() - (splits ? file.firstByte() : 0) : 0;
        }
        return bytes;
    }

    /** The records of these files in a format. */
    public <T extends @Nullable Object> Source<T> source(Format<T> format) {
        return new FileSource<T>(this, format);
    }

    /** The slices of partition {@code task.partition()}. */
    Cursor<Slice> slices(Task task) {
        Buffers buffers = new Buffers();
        return Cursor.flatten(
                Cursor.over(partitions.get(task.partition())),
                range -> Cursor.over(Slice.of(range, id, options, task, buffers)));
    }

    ReadOptions options() {
        return options;
    }

    /** Lines for {@code explain()}: the files, and each entry of an archive that is left out. */
    public List<String> details() {
        List<String> lines = new ArrayList<>(List.of(toString()));
        leftOut.stream().limit(MAX_NAMED).forEach(name -> lines.add("leaves out " + name));
        if (leftOut.size() > MAX_NAMED) {
            lines.add("leaves out " + (leftOut.size() - MAX_NAMED) + " more entries");
        }
        return lines;
    }

    @Override
    public String toString() {
        if (summary == null) {
            summary = summarize();
        }
        return summary;
    }

    private String summarize() {
        int shown = Math.min(3, options.files.size());
        return String.format(
                Locale.ROOT,
                "%s%s: %s, %s",
                String.join(
                        ", ",
                        options.files.stream()
                                .limit(shown)
                                .map(HttpAddress::shown)
                                .toList()),
                shown < options.files.size() ? ", ..." : "",
                amount(files.size(), "file"),
                files.stream().allMatch(InputFile::hasKnownLength) ? amount(bytes(), "byte") : "of unknown length");
    }

    private static String amount(long number, String unit) {
        return String.format(Locale.ROOT, "%,d %s%s", number, unit, number == 1 ? "" : "s");
    }
}
