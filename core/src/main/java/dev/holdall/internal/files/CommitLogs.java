package dev.holdall.internal.files;

import dev.holdall.engine.HoldallException;
import dev.holdall.spi.storage.FileStorage;
import dev.holdall.spi.storage.StoredFile;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Refuses the files of a folder in which another program's commit log says which of them are valid. A folder that has
 * been listed costs no further request, and any other is asked about once.
 */
public final class CommitLogs {
    private static final String DELTA = "_delta_log";
    private static final String SPARK_STREAM = "_spark_metadata";

    private final FileStorage storage;
    private final boolean readsParquet;

    /** By the path that a log would have. */
    private final Map<String, Boolean> exists = new HashMap<>();

    public CommitLogs(FileStorage storage, boolean readsParquet) {
        this.storage = storage;
        this.readsParquet = readsParquet;
    }

    public void note(String folder, List<StoredFile> children) {
        for (String log : List.of(DELTA, SPARK_STREAM)) {
            exists.put(
                    folder + "/" + log,
                    children.stream().anyMatch(child -> child.name().equals(log)));
        }
    }

    /** What lies in a hidden folder, such as a log itself or a change feed, is no part of a table above it. */
    public void check(String file) throws IOException {
        // A stream writes into its folder and into key=value folders below it, but a Delta table anywhere.
        boolean mayBeStreamed = true;
        String below = file;
        for (String folder = OutputPattern.parent(file);
                folder != null && !FileFinder.isHidden(name(below));
                below = folder, folder = OutputPattern.parent(folder)) {
            mayBeStreamed &= below.equals(file) || name(below).contains("=");
            if (readsParquet && holds(folder, DELTA)) {
                throw new HoldallException(folder + " is a Delta table, whose files may hold rows that were deleted."
                        + " Read it with Delta.read, from holdall-delta");
            } else if (mayBeStreamed && holds(folder, SPARK_STREAM)) {
                throw new HoldallException(folder + " is the output of a Spark stream, and may hold files that were"
                        + " never committed. Read it with Spark, or name each of the files that " + SPARK_STREAM
                        + " lists");
            }
        }
    }

    /** Refuses new data in a Delta table that its log will not name. A hidden folder is no part of the table. */
    public static void refuseWithinDelta(FileStorage storage, String path) throws IOException {
        CommitLogs logs = new CommitLogs(storage, true);
        String below = path;
        for (String folder = OutputPattern.parent(path);
                folder != null && !FileFinder.isHidden(name(below));
                below = folder, folder = OutputPattern.parent(folder)) {
            if (logs.holds(folder, DELTA)) {
                throw new IOException("it lies in the Delta table " + folder + ", whose readers would not see the rows,"
                        + " and whose VACUUM would delete them. Add to that table with Delta.to(...).append()");
            }
        }
    }

    private boolean holds(String folder, String log) throws IOException {
        String path = folder + "/" + log;
        Boolean found = exists.get(path);
        if (found == null) {
            try {
                found = storage.find(path) != null;
            } catch (AccessDeniedException e) {
                // A user may be allowed a file and not the folders above it.
                found = false;
            }
            exists.put(path, found);
        }
        return found;
    }

    private static String name(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }
}
