package dev.holdall.delta;

import dev.holdall.WriteResult;
import dev.holdall.engine.HoldallException;
import dev.holdall.internal.files.CommitLogs;
import dev.holdall.internal.files.FileFailures;
import dev.holdall.internal.files.Requests;
import dev.holdall.internal.write.Transaction;
import dev.holdall.internal.write.WriteMode;
import dev.holdall.io.Checkpoint;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Engines;
import dev.holdall.spi.Plan;
import dev.holdall.spi.format.Bags;
import dev.holdall.spi.storage.FileStorage;
import dev.holdall.spi.storage.StoredFile;
import dev.holdall.table.Batch;
import dev.holdall.table.Batches;
import dev.holdall.table.Table;
import io.delta.kernel.data.Row;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One write. It first makes every check that it can, then runs a job that writes files which no reader sees, and then commits them. */
final class DeltaWrite {
    private record Written(List<AddedFile> files, long badRecords) {}

    private final TableFolder folder;
    private final FileStorage storage;
    private final @Nullable List<String> partitioning;
    private final WriteMode mode;
    private final long maxFileBytes;
    private final String id = UUID.randomUUID().toString();

    /** Whether the log, or a checkpoint, may refer to this write's files, which must then not be deleted. */
    private boolean mayBeCommitted;

    DeltaWrite(TableFolder folder, @Nullable List<String> partitioning, WriteMode mode, long maxFileBytes) {
        this.folder = folder;
        this.storage = folder.storage();
        this.partitioning = partitioning;
        this.mode = mode;
        this.maxFileBytes = maxFileBytes;
    }

    WriteResult run(Table rows, @Nullable Checkpoint checkpoint) {
        try (Transaction.Member advancing = checkpoint == null
                ? null
                : Transaction.of(checkpoint).join(Batches.engine(rows), folder.path(), false)) {
            if (advancing != null) {
                PendingCommit.recover(folder, advancing);
                if (rows.schema().size() == 0) {
                    return writeNothing(rows, advancing);
                }
            }
            Commit commit = new Commit(folder, new Commit.Request(rows.schema(), partitioning, mode, null));
            if (commit.createsTable()) {
                CommitLogs.refuseWithinDelta(storage, folder.path());
                refuseOtherFiles(folder.path());
            }
            try {
                requireSafeCommits();
                return write(rows, commit, advancing);
            } catch (IOException | RuntimeException e) {
                cleanUp(e);
                throw e;
            }
        } catch (IOException | RuntimeException e) {
            String doubt = mayBeCommitted && checkpoint == null
                    ? " (check in the table's log whether the rows were added)"
                    : "";
            HoldallException failure = DeltaLog.failure("write the Delta table " + folder.path() + doubt, e);
            if (!Thread.currentThread().isInterrupted() || mayBeCommitted) {
                throw failure;
            }
            HoldallException interrupted = FileFailures.interrupted();
            interrupted.addSuppressed(failure);
            throw interrupted;
        }
    }

    /** A table that infers its columns has none in a run that finds no record. */
    private WriteResult writeNothing(Table rows, Transaction.Member advancing) throws IOException {
        Plan.Transform<Batch, AddedFile> refuseRows = (batches, task) -> {
            while (batches.advance()) {
                if (batches.current().size() > 0) {
                    throw new HoldallException("Cannot write rows without columns to a Delta table");
                }
            }
            return Cursor.<AddedFile>over(List.of());
        };
        Plan<Batch> batches = Bags.plan(Batches.of(rows));
        Written written =
                runJob(rows, new Plan.Step<Batch, AddedFile>(DataWriter.NAME, batches, refuseRows, false), advancing);
        Requests.uninterruptibly(folder.path(), unused -> advancing.prepared(null));
        return new WriteResult(List.of(), 0, written.badRecords);
    }

    private static Written runJob(Table rows, Plan<AddedFile> plan, Transaction.@Nullable Member advancing) {
        return Engines.<Written>run(Batches.engine(rows), "write", Bags.plan(Batches.of(rows)), job -> {
            // For readers that take files in the log's order.
            List<AddedFile> files = job.collect(plan).stream()
                    .sorted(Comparator.comparing(AddedFile::path))
                    .toList();
            if (advancing != null) {
                advancing.reads(plan, job);
            }
            return new Written(files, job.badRecords());
        });
    }

    private WriteResult write(Table rows, Commit commit, Transaction.@Nullable Member advancing) throws IOException {
        Plan<Batch> batches = TableSchemas.conform(rows, DeltaColumn.schema(commit.columns()));
        Written written = runJob(
                rows,
                new DataWriter(folder, id, commit.columns(), commit.partitioning(), maxFileBytes).plan(batches),
                advancing);
        List<String> paths = written.files.stream()
                .map(file -> folder.path() + "/" + file.path())
                .toList();
        for (String path : paths) {
            if (!storage.isObjectStore() && storage.find(path) == null) {
                throw new IOException("its new file " + path + " is missing. The tasks may not share this storage");
            }
        }
        if (advancing == null) {
            commit(commit, written.files, batches);
        } else {
            // Once the checkpoint has moved, it is too late to find that the table has changed during the job.
            PendingCommit pending = paths.isEmpty()
                    ? null
                    : PendingCommit.store(
                            folder,
                            advancing.checkpointId,
                            id,
                            commit.renewed(),
                            written.files,
                            () -> deleteOwnFiles(folder.path()));
            mayBeCommitted = true;
            Requests.uninterruptibly(folder.path(), unused -> advancing.prepared(pending));
        }
        return new WriteResult(
                paths, written.files.stream().mapToLong(AddedFile::rows).sum(), written.badRecords);
    }

    private void commit(Commit commit, List<AddedFile> files, Plan<?> input) throws IOException {
        List<Row> actions = commit.actions(files);
        Replacement replacement =
                mode == WriteMode.REPLACE_KEYS ? commit.replacement(files, DeltaSource.tablesIn(input)) : null;
        try {
            mayBeCommitted = true;
            commit.add(actions, replacement);
        } catch (Commit.Conflict e) {
            mayBeCommitted = false;
            throw e;
        }
    }

    /** Some servers accept a conditional request and ignore its condition, so only a trial tells. */
    private void requireSafeCommits() throws IOException {
        String trial = folder.log() + "/." + id + ".tmp";
        storage.createIfAbsent(trial, new byte[1]);
        boolean replaced = storage.createIfAbsent(trial, new byte[1]);
        storage.delete(trial);
        if (replaced) {
            throw new IOException(
                    "its storage does not honour conditional writes (create only if absent), so one writer could overwrite another's commit");
        }
    }

    /** A new table would hide other files in its folder, and VACUUM would delete them. Those of a rival or killed write may stay. */
    private void refuseOtherFiles(String path) throws IOException {
        for (StoredFile file : storage.list(path)) {
            boolean isLog = file.name().equals("_delta_log");
            if (isLog && !path.equals(folder.path())) {
                throw new IOException("its folder holds the Delta table " + path + ", which its VACUUM would delete");
            } else if (isLog || file.name().startsWith(".")) {
                continue;
            }
            if (file.folder()) {
                refuseOtherFiles(file.path());
            } else if (!DataWriter.FILE_NAME.matcher(file.name()).matches()) {
                throw new IOException("its folder is not a Delta table, and holds other files, such as " + file.path());
            }
        }
    }

    private void cleanUp(Exception failure) {
        try {
            if (!mayBeCommitted) {
                Requests.despiteInterrupt(() -> deleteOwnFiles(folder.path()));
            }
        } catch (IOException e) {
            failure.addSuppressed(e);
        }
    }

    /** Finds them by the id in their names, since a task that fails does not report its files. Deletes empty folders too. */
    private void deleteOwnFiles(String path) throws IOException {
        for (StoredFile file : storage.list(path)) {
            if (file.folder() && (file.name().contains("=") || file.name().equals("_delta_log"))) {
                deleteOwnFiles(file.path());
            } else if (file.name().contains(id)) {
                storage.delete(file.path());
            }
        }
        StoredFile itself = storage.isObjectStore() ? null : storage.find(path);
        if (itself != null && itself.folder()) {
            storage.delete(path);
        }
    }
}
