package dev.holdall.delta;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdall.engine.HoldallException;
import dev.holdall.internal.files.Requests;
import dev.holdall.internal.write.Transaction;
import dev.holdall.internal.write.WriteMode;
import dev.holdall.spi.storage.StoredFile;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.internal.json.JsonUtils;
import io.delta.kernel.exceptions.ConcurrentTransactionException;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.actions.SingleAction;
import io.delta.kernel.internal.types.DataTypeJsonSerDe;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * An append that advances a checkpoint, stored in a hidden file of the log's folder until it is in the log. The
 * checkpoint moves first and lists this file, so after a kill the next run can finish the commit. The commit has a
 * transaction id, by which Kernel refuses to make it twice. docs/delta.md describes the file.
 *
 * @param deleteFiles deletes this file and the write's data files
 */
record PendingCommit(TableFolder folder, String markerPath, Closeable deleteFiles) implements Transaction.Prepared {
    private static final String MAGIC = "holdall pending commit 1";
    private static final String END = "end";

    static PendingCommit store(
            TableFolder folder,
            String checkpointId,
            String writeId,
            Commit commit,
            List<AddedFile> files,
            Closeable deleteFiles)
            throws IOException {
        Commit.TransactionId id = commit.nextId(application(checkpointId));
        List<String> lines = new ArrayList<>(List.of(
                MAGIC,
                id.application(),
                Long.toString(id.version()),
                // The names of columns that can be written have no comma or line feed.
                String.join(",", commit.partitioning()),
                commit.schema().toJson()));
        commit.actions(files).forEach(action -> lines.add(JsonUtils.rowToJson(action)));
        lines.add(END);
        String path = folder.log() + "/" + prefix(checkpointId) + writeId;
        folder.storage().createIfAbsent(path, String.join("\n", lines).getBytes(UTF_8));
        return new PendingCommit(folder, path, deleteFiles);
    }

    private static String application(String checkpointId) {
        return "holdall-" + checkpointId;
    }

    private static String prefix(String checkpointId) {
        return "." + application(checkpointId) + "-";
    }

    /** Finishes the pending commits that the checkpoint lists, and deletes its others. */
    static void recover(TableFolder folder, Transaction.Member advancing) throws IOException {
        List<String> found = folder.storage().list(folder.log()).stream()
                .filter(file -> file.name().startsWith(prefix(advancing.checkpointId)))
                .map(StoredFile::path)
                .toList();
        // They are also matched by name alone, in case the table has moved or its path is spelled differently.
        advancing.recover(
                listed -> listed.equals(inLogOf(folder, listed)) || found.contains(inLogOf(folder, listed)),
                listed -> finish(folder, inLogOf(folder, listed)));
        Requests.each(folder.storage(), found, folder.storage()::delete);
    }

    private static String inLogOf(TableFolder folder, String path) {
        return folder.log() + path.substring(path.lastIndexOf('/'));
    }

    @Override
    public void reveal() throws IOException {
        finish(folder, markerPath);
    }

    @Override
    public void takeBack() throws IOException {
        deleteFiles.close();
    }

    private static void finish(TableFolder folder, String path) throws IOException {
        try {
            StoredFile file = folder.storage().find(path);
            if (file != null) {
                commit(folder, List.of(new String(folder.open(file).readAllBytes(), UTF_8).split("\n", -1)));
            }
        } catch (ConcurrentTransactionException alreadyInTheLog) {
            // A run ended between the commit and the deletion below.
        } catch (IOException | RuntimeException e) {
            HoldallException failure = DeltaLog.failure("finish an append to the Delta table " + folder.path(), e);
            throw new HoldallException(
                    failure.getMessage() + ". The checkpoint has moved past its rows, so the next run tries again. To"
                            + " give up those rows, delete " + path,
                    failure);
        }
        folder.storage().delete(path);
        folder.storage().sync(folder.log());
    }

    private static void commit(TableFolder folder, List<String> lines) throws IOException {
        if (!lines.get(0).equals(MAGIC) || !lines.get(lines.size() - 1).equals(END)) {
            throw new IOException("its pending commit is damaged, or is from a later version of Holdall");
        }
        Commit.TransactionId id = new Commit.TransactionId(lines.get(1), Long.parseLong(lines.get(2)));
        List<String> partitioning =
                lines.get(3).isEmpty() ? List.of() : List.of(lines.get(3).split(",", -1));
        List<DeltaColumn> columns = DeltaColumn.of(DataTypeJsonSerDe.deserializeStructType(lines.get(4)), "none");
        List<Row> actions = lines.subList(5, lines.size() - 1).stream()
                .map(line -> JsonUtils.rowFromJson(line, SingleAction.FULL_SCHEMA))
                .toList();

        Commit commit =
                new Commit(folder, new Commit.Request(DeltaColumn.schema(columns), partitioning, WriteMode.APPEND, id));
        if (!commit.columns().containsAll(columns)) {
            throw new IOException("another writer has changed its columns");
        }
        // VACUUM may have deleted the files, as the log does not name them yet.
        List<String> files = new ArrayList<>();
        for (Row action : actions) {
            files.add(folder.resolve(new AddFile(action.getStruct(SingleAction.ADD_FILE_ORDINAL)).getPath()));
        }
        Requests.each(folder.storage(), files, folder::find);
        commit.add(actions, null);
    }
}
