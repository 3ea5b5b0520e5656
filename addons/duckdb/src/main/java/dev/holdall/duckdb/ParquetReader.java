package dev.holdall.duckdb;

import dev.holdall.engine.HoldallException;
import dev.holdall.io.FileInput;
import dev.holdall.io.FileSet;
import dev.holdall.io.InputFile;
import dev.holdall.io.ReadOptions;
import dev.holdall.table.Batches;
import dev.holdall.table.Table;
import java.io.IOException;
import java.nio.file.AccessDeniedException;

/**
 * Reads Parquet files. From {@link Parquet#from}.
 *
 * <p>A file is cut between its row groups. The settings for text and for bad records have no effect: Parquet has no
 * lines, and a damaged file fails the job.
 */
public final class ParquetReader extends FileInput<ParquetReader> {
    ParquetReader(ReadOptions options) {
        super(options);
    }

    @Override
    protected ParquetReader with(ReadOptions changed) {
        return new ParquetReader(changed);
    }

    /**
     * Lists the files now, and reads their footers when the table is first used. Columns match by name and widen; one
     * that a file lacks is null in its rows. Each {@code key=value} folder above a file adds a column, unless the file
     * has that column itself. Fails if the first file is in a Delta table and was not asked for by its name.
     */
    public Table read() {
        FileSet files = FileSet.list(options(), true);
        InputFile first = files.files().get(0);
        if (options().files().stream()
                .noneMatch(given -> given.endsWith(first.stored().name()))) {
            refuseDeltaTable(first);
        }
        return Batches.table(new ParquetTable(files));
    }

    /** Its folder also holds the rows that were deleted or replaced. Its own log and change feed start with _. */
    private static void refuseDeltaTable(InputFile file) {
        String path = file.stored().path();
        int top = path.contains("://") ? path.indexOf("://") + 2 : 0;
        for (int end = path.lastIndexOf('/');
                end > top && path.charAt(end + 1) != '_';
                end = path.lastIndexOf('/', end - 1)) {
            String folder = path.substring(0, end);
            try {
                if (file.storage().find(folder + "/_delta_log") != null) {
                    throw new HoldallException(
                            folder + " is a Delta table, whose files may hold rows that were deleted."
                                    + " Read it with Delta.read, from holdall-delta");
                }
            } catch (AccessDeniedException aboveWhatMayBeListed) {
                return;
            } catch (IOException e) {
                throw FileSet.cannotRead(folder, e);
            }
        }
    }
}
