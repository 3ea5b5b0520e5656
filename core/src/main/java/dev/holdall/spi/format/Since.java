package dev.holdall.spi.format;

import dev.holdall.engine.HoldallException;
import dev.holdall.internal.checkpoint.Advance;
import dev.holdall.internal.checkpoint.Content;
import dev.holdall.internal.checkpoint.Increment;
import dev.holdall.internal.checkpoint.Ledger;
import dev.holdall.internal.checkpoint.Recognition;
import dev.holdall.internal.files.FileFailures;
import dev.holdall.internal.files.SingleFile;
import dev.holdall.internal.files.Storages;
import dev.holdall.spi.storage.FileStorage;
import dev.holdall.spi.storage.StoredFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What is new in a listing since a checkpoint.
 *
 * @param files those that have something new. If none has, one with an empty increment, from which a table can take its
 *     columns
 */
record Since(List<InputFile> files, ReadOptions options) {
    static Since of(
            Ledger ledger,
            List<InputFile> listed,
            ReadOptions options,
            @Nullable Function<Slice, @Nullable Framing> framing) {
        for (InputFile file : listed) {
            if (file.storage() instanceof SingleFile) {
                throw new HoldallException(
                        "Cannot read " + file
                                + " since a checkpoint: a stream or a URL cannot be compared with an earlier run. Save it to a file first");
            }
        }
        Advance advance = ledger.survey(
                new Recognition.Reader(
                        patterns(options),
                        options.charset + (options.replacesInvalidBytes ? "/replacing" : ""),
                        options.completeLinesOnly,
                        path -> mayExist(path, listed.get(0))),
                listed.stream()
                        .map(file -> new FileContent(file, options, framing))
                        .toList());
        List<InputFile> files = new ArrayList<>();
        int example = 0;
        for (int i = 0; i < listed.size(); i++) {
            Increment increment = advance.increment(i);
            if (increment != null) {
                files.add(listed.get(i).with(increment, advance));
            }
            example = advance.offset(i) > 0 ? i : example;
        }
        if (files.isEmpty()) {
            long read = advance.offset(example);
            files.add(
                    listed.get(example).with(new Increment(read, read, read, Content.UNKNOWN, false, false), advance));
        }
        // The format has been proved right, so a night with only bad records is no sign of a wrong one.
        return new Since(files, advance.continues() ? options.allowingOnlyBadRecords() : options);
    }

    /**
     * For patterns that match no file. Null unless they matched in an earlier run, which shows that they are no typo.
     */
    static @Nullable Since nothing(ReadOptions options) {
        Ledger ledger = options.checkpoint;
        String path = ledger == null ? null : ledger.anyPathOf(patterns(options));
        if (ledger == null || path == null) {
            return null;
        }
        FileStorage storage = options.storage == null ? Storages.of(path) : options.storage;
        InputFile gone = new InputFile(storage, new StoredFile(path, false, 0, ""), null);
        return new Since(List.of(gone.with(Increment.GONE, ledger.surveyNothing(patterns(options)))), options);
    }

    private static String patterns(ReadOptions options) {
        return String.join(", ", options.files);
    }

    /** Only the reader's own storage is asked, and only about a path of its kind. */
    private static boolean mayExist(String path, InputFile neighbour) {
        FileStorage storage = neighbour.storage();
        int inside = Archives.inside(path);
        try {
            return !authority(path).equals(authority(neighbour.stored().path()))
                    || storage.find(inside < 0 ? path : path.substring(0, inside)) != null;
        } catch (IOException e) {
            throw FileFailures.cannotRead(path, e);
        }
    }

    private static String authority(String path) {
        int scheme = path.indexOf("://");
        return scheme < 0 ? "" : path.substring(0, (path + "/").indexOf('/', scheme + 3));
    }
}
