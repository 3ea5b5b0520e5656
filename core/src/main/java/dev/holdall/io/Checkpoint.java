package dev.holdall.io;

import dev.holdall.engine.HoldallException;
import dev.holdall.internal.checkpoint.Ledger;
import dev.holdall.internal.files.FileFailures;
import dev.holdall.internal.files.Requests;
import dev.holdall.internal.files.Storages;
import dev.holdall.internal.write.Transaction;
import dev.holdall.spi.storage.FileStorage;
import java.io.IOException;
import java.nio.file.Path;

/**
 * Remembers how far files have been read, so that a recurring job processes each record once.
 *
 * <pre>{@code
 * try (Checkpoint done = Checkpoint.open("state/nightly")) {
 *     Text.from("logs/app.log*").since(done).read()
 *             .write(Text.to("lake/*.txt.gz").append().advancing(done));
 * }
 * }</pre>
 *
 * <p>Reading does not move it. A write that is {@linkplain FileOutput#advancing advancing} it does, and so does
 * {@link #commit}. It is a local text file, which only one job can have open at a time. Thread-safe.
 */
public final class Checkpoint implements AutoCloseable {
    final Ledger ledger;
    final Transaction transaction;

    private Checkpoint(Ledger ledger) {
        this.ledger = ledger;
        this.transaction = new Transaction(ledger);
    }

    /**
     * Opens and locks the file at {@code path}, which is created with its folders if there is none.
     *
     * @throws HoldallException if another job has it open, or it is damaged
     */
    public static Checkpoint open(String path) {
        if (path.matches("(?is)(?!file:)[a-z][a-z0-9+.-]+://.*")) {
            throw new IllegalArgumentException("A checkpoint needs a lock, so it must be a local file, not one at "
                    + path.substring(0, path.indexOf("://")) + "://");
        }
        return open(Storages.local(), path);
    }

    /** See {@link #open(String)}. */
    public static Checkpoint open(Path path) {
        return open(path.toUri().toString());
    }

    static Checkpoint open(FileStorage storage, String path) {
        try {
            Checkpoint checkpoint = new Checkpoint(Ledger.open(storage, path));
            try {
                checkpoint.transaction.recover();
            } catch (IOException | RuntimeException e) {
                checkpoint.ledger.close();
                throw e;
            }
            return checkpoint;
        } catch (IOException e) {
            throw FileFailures.cannotRead("the checkpoint " + path, e);
        }
    }

    /**
     * Marks as processed everything that readers have found {@linkplain FileInput#since since} the last commit. Call it
     * after an action other than an advancing write. If the program dies in between, the next run gets those records
     * again. Of several bags that were made from the same patterns, the latest counts.
     *
     * @throws HoldallException if an advancing write has failed, and the records that it was given may be among these
     */
    public void commit() {
        try {
            Requests.uninterruptibly(ledger.path(), unused -> transaction.commitPending());
        } catch (IOException e) {
            throw FileFailures.cannotWrite(toString(), e);
        }
    }

    /** Releases the lock, so that another job can open it. It commits nothing. */
    @Override
    public void close() {
        try {
            ledger.close();
        } catch (IOException e) {
            throw FileFailures.cannotWrite(toString(), e);
        }
    }

    @Override
    public String toString() {
        return "the checkpoint " + ledger.path();
    }
}
