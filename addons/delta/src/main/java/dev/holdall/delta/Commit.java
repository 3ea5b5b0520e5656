package dev.holdall.delta;

import dev.holdall.internal.write.WriteMode;
import dev.holdall.table.Schema;
import io.delta.kernel.Operation;
import io.delta.kernel.Snapshot;
import io.delta.kernel.Transaction;
import io.delta.kernel.TransactionBuilder;
import io.delta.kernel.TransactionCommitResult;
import io.delta.kernel.commit.CommitFailedException;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.exceptions.ConcurrentWriteException;
import io.delta.kernel.exceptions.MaxCommitRetryLimitReachedException;
import io.delta.kernel.exceptions.TableNotFoundException;
import io.delta.kernel.hook.PostCommitHook.PostCommitHookType;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.transaction.UpdateTableTransactionBuilder;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterable;
import io.delta.kernel.utils.CloseableIterator;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A transaction of Delta Kernel that creates a table or changes it, and has been checked against the rows' columns. */
final class Commit {
    private static final String WRITER = "Holdall";

    /** Each is a rival's commit, so only a very busy table reaches this. */
    private static final int MAX_CONFLICTS = 200;

    /** Delta's {@code txn} action. Kernel refuses a commit if the log has this application at this version or a later one. */
    record TransactionId(String application, long version) {}

    /**
     * What a write asks for.
     *
     * @param partitioning null to take the table's own
     */
    record Request(
            Schema rows,
            @Nullable List<String> partitioning,
            WriteMode mode,
            @Nullable TransactionId id) {}

    /** Another writer has changed the table, and it is certain that the files have not been added. */
    static final class Conflict extends IOException {
        Conflict(String message, @Nullable Exception cause) {
            super(message, cause);
        }

        Conflict(Exception cause) {
            this(Objects.requireNonNullElse(cause.getMessage(), cause.toString()), cause);
        }
    }

    private final TableFolder folder;
    private final Request request;
    private final KernelFiles files;
    private final Engine engine;
    private final @Nullable Snapshot existing;
    private final Transaction transaction;

    /** Reads the log and writes nothing. Throws Kernel's {@code ConcurrentTransactionException} if the log has the id. */
    Commit(TableFolder folder, Request request) throws IOException {
        this.folder = folder;
        this.request = request;
        this.files = new KernelFiles(folder);
        this.engine = DefaultEngine.create(files);
        io.delta.kernel.Table table = io.delta.kernel.Table.forPath(engine, folder.path());
        this.existing = latest(table, engine);
        this.transaction = existing == null ? creation(table) : addition(existing);
        if (existing != null) {
            TableSchemas.checkPartitioning(DeltaColumn.schema(columns()), partitioning());
            TableSchemas.checkFit(request.rows, columns(), partitioning());
        }
        if (request.mode == WriteMode.REPLACE_KEYS && partitioning().isEmpty()) {
            throw new IOException(
                    "replaceKeys() needs partition columns, and it has none. A new table gets them from partitionBy(columns)");
        }
    }

    private Transaction creation(io.delta.kernel.Table table) {
        StructType schema = TableSchemas.toDelta(request.rows);
        List<String> keys = request.partitioning == null ? List.of() : request.partitioning;
        TableSchemas.checkPartitioning(DeltaColumn.schema(DeltaColumn.of(schema, "none")), keys);
        // Kernel looks for a table again, but in the cached listing, so a rival's shows only at the commit.
        TransactionBuilder builder = table.createTransactionBuilder(engine, WRITER, Operation.CREATE_TABLE)
                .withSchema(engine, schema)
                .withPartitionColumns(engine, keys);
        TransactionId id = request.id;
        return (id == null ? builder : builder.withTransactionId(engine, id.application, id.version)).build(engine);
    }

    private Transaction addition(Snapshot table) throws IOException {
        if (request.mode == WriteMode.CREATE) {
            throw new IOException(
                    "it exists. To add to it, use append(). To replace the partitions that the job writes, use replaceKeys()");
        }
        WriterFeatures.check(table);
        List<String> keys = table.getPartitionColumnNames();
        if (request.partitioning != null && !request.partitioning.toString().equalsIgnoreCase(keys.toString())) {
            throw new IOException("it is partitioned by " + keys + ", not by " + request.partitioning);
        }
        UpdateTableTransactionBuilder builder = table.buildUpdateTableTransaction(WRITER, Operation.WRITE);
        if (request.mode == WriteMode.REPLACE_KEYS) {
            WriterFeatures.checkRemoval(table);
            // Kernel would commit after a rival without asking which partitions it has changed.
            builder = builder.withMaxRetries(0);
        }
        TransactionId id = request.id;
        return (id == null ? builder : builder.withTransactionId(id.application, id.version)).build(engine);
    }

    private static @Nullable Snapshot latest(io.delta.kernel.Table table, Engine engine) {
        try {
            return table.getLatestSnapshot(engine);
        } catch (TableNotFoundException e) {
            return null;
        }
    }

    boolean createsTable() {
        return existing == null;
    }

    /** The id that follows the application's last one in the log. */
    TransactionId nextId(String application) {
        Optional<Long> last =
                existing == null ? Optional.empty() : existing.getLatestTransactionVersion(engine, application);
        return new TransactionId(application, last.orElse(-1L) + 1);
    }

    StructType schema() {
        return transaction.getSchema(engine);
    }

    List<DeltaColumn> columns() {
        return DeltaColumn.of(schema(), "none");
    }

    /** As the schema spells them. */
    List<String> partitioning() {
        List<String> names = schema().fieldNames();
        return transaction.getPartitionColumns(engine).stream()
                .map(key -> TableSchemas.spelling(key, names))
                .toList();
    }

    /** The log's entries for files that were written for this commit. */
    List<Row> actions(List<AddedFile> added) {
        StructType schema = schema();
        List<String> keys = partitioning();
        long now = System.currentTimeMillis();
        return added.stream().map(file -> file.action(schema, keys, now)).toList();
    }

    /** What these files replace. If they were made from this table's latest rows, the job started when it read them. */
    Replacement replacement(List<AddedFile> added, List<TableVersion> inputs) throws IOException {
        Snapshot start = existing;
        for (TableVersion input : inputs) {
            if (start != null
                    && input.wasLatest()
                    && input.version() < start.getVersion()
                    && !added.isEmpty()
                    // A folder can have many names, and a copy has the table's id, so a new file tells them apart.
                    && input.folder().has(added.get(0))) {
                start = io.delta.kernel.Table.forPath(engine, folder.path())
                        .getSnapshotAsOfVersion(engine, input.version());
            }
        }
        List<DeltaColumn> columns = columns();
        List<DeltaColumn> keys = partitioning().stream()
                .map(key -> columns.get(schema().indexOf(key)))
                .toList();
        return new Replacement(folder, keys, added, engine, start);
    }

    /** The same commit on the table as it is now, provided that its columns and partitioning have not changed. */
    Commit renewed() throws Conflict {
        Commit renewed;
        try {
            renewed = new Commit(folder, request);
        } catch (IOException | RuntimeException e) {
            throw new Conflict(e);
        }
        if (!renewed.columns().equals(columns()) || !renewed.partitioning().equals(partitioning())) {
            throw changed(null);
        }
        return renewed;
    }

    private static Conflict changed(@Nullable Exception cause) {
        return new Conflict(
                "another writer changed it in the meantime. Nothing was added, so run the write again", cause);
    }

    /** After any failure but a {@link Conflict}, the log may or may not have the actions. */
    void add(List<Row> additions, @Nullable Replacement replacement) throws Conflict {
        List<Row> actions = new ArrayList<>(replacement == null ? List.of() : replacement.actions());
        actions.addAll(additions);
        Commit attempt = this;
        for (int conflicts = 1; ; conflicts++) {
            try {
                if (replacement != null) {
                    replacement.requireUnchanged(attempt.engine, attempt.existing);
                }
            } catch (IOException | RuntimeException e) {
                throw new Conflict(e);
            }
            try {
                attempt.addOnce(actions);
                return;
            } catch (ConcurrentWriteException | MaxCommitRetryLimitReachedException e) {
                if (e.getCause() instanceof CommitFailedException failed && !failed.isConflict()) {
                    throw e;
                } else if (conflicts == MAX_CONFLICTS) {
                    throw changed(e);
                }
                attempt = renewed();
            }
        }
    }

    private void addOnce(List<Row> actions) {
        TransactionCommitResult result = transaction.commit(engine, new CloseableIterable<>() {
            @Override
            public CloseableIterator<Row> iterator() {
                return Utils.toCloseableIterator(actions.iterator());
            }

            @Override
            public void close() {}
        });
        if (result.getPostCommitHooks().stream().anyMatch(hook -> hook.getType() == PostCommitHookType.CHECKPOINT)) {
            checkpoint(result.getVersion());
        }
    }

    /**
     * Kernel's hook is not used, because it also deletes old commits by their age, which {@link KernelFiles} does not
     * report. A checkpoint only saves readers time, so its failure is logged and does not fail the write.
     */
    private void checkpoint(long version) {
        String path = String.format(Locale.ROOT, "%s/%020d.checkpoint.parquet", folder.log(), version);
        try {
            Snapshot snapshot =
                    io.delta.kernel.Table.forPath(engine, folder.path()).getSnapshotAsOfVersion(engine, version);
            engine.getParquetHandler().writeParquetFileAtomically(path, snapshot.getCreateCheckpointIterator(engine));
            folder.storage().createIfAbsent(path, files.takeDraft());
        } catch (IOException | RuntimeException e) {
            System.getLogger(Delta.class.getName())
                    .log(
                            System.Logger.Level.WARNING,
                            DeltaLog.failure("write the checkpoint " + path, e).getMessage());
        }
    }
}
