package dev.holdall.io;

import static dev.holdall.internal.messages.Arguments.atLeast;

import dev.holdall.Bag;
import dev.holdall.Output;
import dev.holdall.WriteResult;
import dev.holdall.engine.HoldallException;
import dev.holdall.function.Fn;
import dev.holdall.internal.files.CommitLogs;
import dev.holdall.internal.files.FileFailures;
import dev.holdall.internal.files.OutputPattern;
import dev.holdall.internal.files.Storages;
import dev.holdall.internal.write.JoinedKeys;
import dev.holdall.internal.write.Publisher;
import dev.holdall.internal.write.StagedFile;
import dev.holdall.internal.write.Staging;
import dev.holdall.internal.write.Transaction;
import dev.holdall.internal.write.WriteMode;
import dev.holdall.spi.Engines;
import dev.holdall.spi.format.Bags;
import dev.holdall.spi.storage.FileStorage;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What all outputs to files have in common. An output is immutable: each setting gives a new one.
 *
 * <p>A {@code *} in the path is the partition's number, zero-padded; without one, a single file is written. Each
 * <code>{}</code> is a key of {@link Bag#write(Output, Fn, Fn...)}, escaped, and equal keys get one file. A name that ends in
 * {@code .gz}, {@code .zst}, {@code .bz2} or {@code .xz} is compressed.
 *
 * <p>An output is published completely or not at all. Files are written in a hidden folder and then renamed. If the job
 * dies during the renames, readers refuse the output until the write has been run again. After such an append, they
 * ignore the new files instead.
 *
 * @param <T> the elements that it takes
 * @param <O> the output's own type
 */
public abstract class FileOutput<T extends @Nullable Object, O extends FileOutput<T, O>> implements Output<T> {
    private record Staged(List<StagedFile> parts, long badRecords) {}

    private final String name;
    private final WriteOptions options;

    /** {@code name} is the step's, such as "Text.to". */
    protected FileOutput(String name, WriteOptions options) {
        this.name = name;
        this.options = options;
    }

    /**
     * Replaces existing output, which is otherwise refused before any work. That is each file whose name fits the path,
     * with digits for {@code *} and any key for <code>{}</code>. It stays untouched until the new output is ready.
     *
     * <p>If it holds a key that the job does not write, the write fails and changes nothing. {@link #replaceKeys} keeps
     * such keys, and {@link #replaceAll} deletes them.
     */
    public final O overwrite() {
        return in(WriteMode.OVERWRITE);
    }

    /**
     * Replaces the files of each key that the job writes, and keeps those of all other keys.
     *
     * @throws IllegalArgumentException if the path has no <code>{}</code>
     */
    public final O replaceKeys() {
        if (!options.path.contains("{}")) {
            throw new IllegalArgumentException(
                    "replaceKeys() needs a path with a {} for the key, as in out/day={}/*.json: " + options.path);
        }
        return in(WriteMode.REPLACE_KEYS);
    }

    /** Like {@link #overwrite}, and deletes the files of each key that the job does not write. */
    public final O replaceAll() {
        return in(WriteMode.REPLACE_ALL);
    }

    /**
     * Adds files to the output, if there is one, and changes none. Holdall's readers see all of the new files or none.
     * No file is added for a partition without records.
     *
     * @throws IllegalArgumentException if the path has no {@code *}
     */
    public final O append() {
        requireNumber("append()");
        return in(WriteMode.APPEND);
    }

    /**
     * Makes an {@link #append} move the checkpoint past what the job has read {@linkplain FileInput#since since} it. Both
     * happen or neither does, so after any failure or kill, running the job again leaves each record in the output once.
     * The writes of one {@code Pass} that advance the same checkpoint are committed together.
     */
    public final O advancing(Checkpoint done) {
        Objects.requireNonNull(done, "done");
        return with(options.with(copy -> copy.checkpoint = done));
    }

    /**
     * Starts a new file whenever one would exceed this size, measured after compression. A file is larger only if its
     * header, its footer or a single record takes more than an eighth of that.
     *
     * @throws IllegalArgumentException if the path has no {@code *}
     */
    public final O maxFileBytes(long bytes) {
        atLeast(1, bytes, "maxFileBytes");
        requireNumber("maxFileBytes(...)");
        return with(options.with(copy -> copy.maxFileBytes = bytes));
    }

    /** Where only digits lie between a key and the number, a longer number would make two keys' names alike. */
    private void requireNumber(String setting) {
        if (!options.path.contains("*") || options.path.matches("(?s).*(\\{}\\d*\\*|\\*\\d*\\{}).*")) {
            throw new IllegalArgumentException(setting + " needs a path with a * for the number of each file, apart"
                    + " from any {}, as in out/*.json or out/day={}/*.json: " + options.path);
        }
    }

    private O in(WriteMode mode) {
        return with(options.with(copy -> copy.mode = mode));
    }

    /** Where the files go. By default the path's scheme decides. */
    public final O storage(Storage storage) {
        Objects.requireNonNull(storage, "storage");
        return with(options.with(copy -> copy.storage = storage));
    }

    protected final WriteOptions options() {
        return options;
    }

    /** This output with other options. */
    protected abstract O with(WriteOptions changed);

    /** How to encode this bag's elements. Called once for a write, after existing output has been refused. */
    protected abstract Encoding<T> encoding(Bag<? extends T> bag);

    @Override
    public <E extends T> WriteResult write(Bag<E> bag, List<Fn<? super E, ? extends @Nullable String>> keys) {
        return this.<E>writeAs(bag, keys, () -> narrow(encoding(bag)));
    }

    /**
     * Writes other elements in place of the bag's own, such as the batches of a table's rows. The encoding is requested
     * only when it is needed.
     */
    protected final <E extends @Nullable Object> WriteResult writeAs(
            Bag<E> bag, List<Fn<? super E, ? extends @Nullable String>> keys, Supplier<Encoding<E>> encoding) {
        if (options.keys() != keys.size()) {
            throw new IllegalArgumentException(
                    keys.isEmpty()
                            ? "The {} in " + options.path + " needs a key: call write(output, key)"
                            : options.keys() == 0
                                    ? "To write by key, the path needs a {} for it, as in out/day={}/*.json: "
                                            + options.path
                                    : "The path needs one {} for each key, and has " + options.keys() + " for "
                                            + keys.size() + ": " + options.path);
        }
        if (options.path.toLowerCase(Locale.ROOT).endsWith(".zip")) {
            throw new IllegalArgumentException("Cannot write .zip; use .gz, .zst, .bz2 or .xz: " + options.path);
        }
        if (options.checkpoint != null && options.mode != WriteMode.APPEND) {
            throw new IllegalArgumentException(
                    "advancing(...) needs append(), as each run writes only what is new: " + options.path);
        }
        FileStorage storage = options.storage == null ? Storages.of(options.path) : options.storage;
        try {
            OutputPattern pattern = OutputPattern.of(storage, options.path);
            if (pattern.tail.endsWith(".parquet")) {
                CommitLogs.refuseWithinDelta(
                        storage, pattern.root + "/" + pattern.tail.split("/", 2)[0]);
            }
            try (Staging staging = new Staging(storage, pattern, Bags.engine(bag));
                    Transaction.Member advancing = options.checkpoint == null
                            ? null
                            : options.checkpoint.transaction.join(
                                    Bags.engine(bag), pattern.toString(), options.storage == null)) {
                Publisher publisher = new Publisher(storage, pattern, staging, options.mode, advancing);
                publisher.begin();
                PartWriter writer = new PartWriter(
                        storage, staging.folder(), options.path, options.maxFileBytes, staging.background());
                WritePlan<E> plan = new WritePlan<E>(name, Bags.plan(bag), encoding.get(), writer);
                Staged staged = Engines.<Staged>run(Bags.engine(bag), "write", Bags.plan(bag), job -> {
                    publisher.refuseOwnInput(Bags.plan(bag), job);
                    List<StagedFile> parts = !keys.isEmpty()
                            ? plan.byKey(
                                    job,
                                    JoinedKeys.<E>of(keys),
                                    options.mode == WriteMode.APPEND || options.limitsFileBytes())
                            : pattern.isSingle() ? List.of(plan.single(job)) : plan.byPartition(job);
                    if (advancing != null) {
                        advancing.reads(Bags.plan(bag), job);
                    }
                    writer.awaitDisk();
                    return new Staged(parts, job.badRecords());
                });
                long records =
                        staged.parts.stream().mapToLong(StagedFile::records).sum();
                return new WriteResult(publisher.publish(staged.parts), records, staged.badRecords);
            }
        } catch (IOException e) {
            throw orInterrupted(FileFailures.cannotWrite(options.path, e));
        } catch (HoldallException e) {
            throw orInterrupted(e);
        }
    }

    /** An interrupt closes channels and aborts requests, so on an interrupted thread a failure is only its symptom. */
    private static HoldallException orInterrupted(HoldallException failure) {
        if (!Thread.currentThread().isInterrupted() || failure.getCause() instanceof InterruptedException) {
            return failure;
        }
        HoldallException interrupted = FileFailures.interrupted();
        interrupted.addSuppressed(failure);
        return interrupted;
    }

    @SuppressWarnings("unchecked") // an encoding only takes elements in
    private <E extends T> Encoding<E> narrow(Encoding<T> encoding) {
        return (Encoding<E>) encoding;
    }

    @Override
    public String toString() {
        return name + "(" + options.path + ")";
    }
}
