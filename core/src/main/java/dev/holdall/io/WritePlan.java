package dev.holdall.io;

import dev.holdall.Bag;
import dev.holdall.engine.HoldallException;
import dev.holdall.function.Fn;
import dev.holdall.internal.codec.Snapshots;
import dev.holdall.internal.compression.Compression;
import dev.holdall.internal.files.FileFailures;
import dev.holdall.internal.messages.CallSites;
import dev.holdall.internal.plan.FileStep;
import dev.holdall.internal.shuffle.HashExchange;
import dev.holdall.internal.shuffle.HashGroups;
import dev.holdall.internal.shuffle.HotKeys;
import dev.holdall.internal.shuffle.HotKeys.Share;
import dev.holdall.internal.shuffle.Page;
import dev.holdall.internal.write.StagedFile;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Entry;
import dev.holdall.spi.Job;
import dev.holdall.spi.Place;
import dev.holdall.spi.Plan;
import dev.holdall.spi.StepCursor;
import dev.holdall.spi.Task;
import dev.holdall.spi.format.Bags;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the steps that stage a plan's elements as files: one for each partition, one for each key, or one in all. */
record WritePlan<T extends @Nullable Object>(String name, Plan<T> input, Encoding<T> encoding, PartWriter writer)
        implements Serializable {
    /** Writes the values that it is given, as one file unless their size is limited. */
    private interface ToFiles<V extends @Nullable Object> extends Serializable {
        List<StagedFile> write(Cursor<V> values, Task task);
    }

    /** A file, and where it comes among those of its key. */
    private record Ranked(StagedFile file, int rank) {}

    WritePlan {
        if (encoding instanceof Encoding.WholeFile && writer.compression() != Compression.NONE) {
            throw new IllegalArgumentException(name + " cannot write into an archive: " + writer.output());
        }
        // Only here may elements wait for their encoder, while a user's function reuses one.
        if (encoding instanceof Encoding.WholeFile
                || (!writer.compression().suitsSmallMembers()
                        && input instanceof Plan.Step
                        && Snapshots.areReadAhead(input))) {
            input = Snapshots.step(input);
        }
    }

    List<StagedFile> byPartition(Job job) {
        if (!(encoding instanceof Encoding.Records<T> records)) {
            return this.<T>each(job, input, (elements, task) -> writer.<T>ofWhole(whole(), elements, task::failure));
        }
        byte[] header = header(records);
        if (!writer.limitsFileBytes()) {
            FileStep<Piece, StagedFile> toFile = task -> writer.file(header);
            return job.collect(new Plan.Step<Piece, StagedFile>(name, pieces(records), toFile, false));
        }
        // A file may end only between records, as pieces by key do.
        Plan<Entry<@Nullable String, Piece>> entries = piecesByKey(records, element -> "");
        return this.<Entry<@Nullable String, Piece>>each(job, entries, (own, task) -> {
            Cursor<Piece> pieces = Cursor.<Entry<@Nullable String, Piece>, Piece>flatten(
                    own, entry -> Cursor.<Piece>over(List.of(entry.value())));
            List<StagedFile> files = writer.ofRecords(header, pieces, task);
            return files.isEmpty() ? List.of(writer.empty(header)) : files;
        });
    }

    StagedFile single(Job job) {
        if (input.partitions() == 1) {
            return byPartition(job).get(0);
        }
        if (encoding instanceof Encoding.Records<T> records) {
            if (writer.sharesFiles() && input.partitions() > 1) {
                return joinSideBySide(job, header(records), pieces(records));
            }
            FileStep<Piece, StagedFile> toSection = task -> writer.section();
            return writer.join(
                    header(records),
                    job.collect(new Plan.Step<Piece, StagedFile>(name, pieces(records), toSection, false)));
        }
        try (Cursor<T> elements = job.stream(input)) {
            return writer.<T>ofWhole(whole(), elements, this::failure).get(0);
        }
    }

    /** The first partition begins the file. The others write sections, and then each copies its own to its place. */
    private StagedFile joinSideBySide(Job job, byte[] header, Plan<Piece> pieces) {
        FileStep<Piece, StagedFile> toSection = task -> task.partition() == 0 ? writer.file(header) : writer.section();
        List<StagedFile> sections = job.collect(new Plan.Step<Piece, StagedFile>(name, pieces, toSection, false));
        String file = sections.get(0).path();
        List<Placement> placements = new ArrayList<>();
        long offset = writer.length(sections.get(0));
        for (StagedFile section : sections.subList(1, sections.size())) {
            placements.add(new Placement(section, offset));
            offset += writer.length(section);
        }
        if (!placements.isEmpty()) {
            Plan.Transform<Placement, StagedFile> place = (own, task) -> {
                while (own.advance()) {
                    writer.place(own.current().section(), file, own.current().offset());
                }
                return Cursor.<StagedFile>over(List.of());
            };
            Plan<Placement> all = Bags.plan(Bag.from(placements, placements.size()));
            job.collect(new Plan.Step<Placement, StagedFile>(name, all, place, false));
        }
        return new StagedFile(
                null, file, sections.stream().mapToLong(StagedFile::records).sum());
    }

    private record Placement(StagedFile section, long offset) {}

    /**
     * Shuffles by key, so that a task has one file open however many keys there are. Each key's files come in order.
     *
     * @param maySplit whether a key may get several files
     */
    List<StagedFile> byKey(Job job, Fn<? super T, ? extends @Nullable String> key, boolean maySplit) {
        if (encoding instanceof Encoding.Records<T> records) {
            byte[] header = header(records);
            return this.<Piece>eachKey(
                    job, piecesByKey(records, key), (pieces, task) -> writer.ofRecords(header, pieces, task));
        } else if (maySplit) {
            return spreadingHotKeys(job, key);
        }
        Plan.Transform<T, Entry<@Nullable String, T>> toEntries =
                (elements, task) -> new Cursor<Entry<@Nullable String, T>>() {
                    @Override
                    public boolean advance() {
                        return elements.advance()
                                && emit(new Entry<@Nullable String, T>(
                                        Pieces.<T>keyOf(elements, key, task), elements.current()));
                    }
                };
        return this.<T>eachKey(
                job,
                new Plan.Step<T, Entry<@Nullable String, T>>(name, input, toEntries, true),
                (elements, task) -> writer.<T>ofWhole(whole(), elements, task::failure));
    }

    private List<StagedFile> spreadingHotKeys(Job job, Fn<? super T, ? extends @Nullable String> key) {
        Plan.Transform<T, List<Share<@Nullable String, T>>> toShares =
                (elements, task) -> new StepCursor<List<Share<@Nullable String, T>>>(elements) {
                    @Override
                    public boolean advance() {
                        return elements.advance()
                                && emit(List.<Share<@Nullable String, T>>of(new Share<@Nullable String, T>(
                                        Pieces.<T>keyOf(elements, key, task), elements.current(), 1)));
                    }
                };
        Plan<Ranked> files = HotKeys.<@Nullable String, T, Ranked>spread(
                name, new Plan.Step<T, List<Share<@Nullable String, T>>>(name, input, toShares, false), this::writeRun);
        return job.collect(files).stream()
                .sorted(Comparator.comparingInt(Ranked::rank))
                .map(Ranked::file)
                .toList();
    }

    private List<Ranked> writeRun(@Nullable String key, int rank, Cursor<T> run, Task task) {
        Resumable<T> elements = new Resumable<T>(run);
        if (!elements.hasMore()) {
            return List.of();
        }
        return writer.<T>ofWhole(whole(), elements, task::failure).stream()
                .map(file -> new Ranked(file.withKey(key), rank))
                .toList();
    }

    private Plan<Entry<@Nullable String, Piece>> piecesByKey(
            Encoding.Records<T> records, Fn<? super T, ? extends @Nullable String> key) {
        return new Plan.Step<T, Entry<@Nullable String, Piece>>(
                name, input, (elements, task) -> new Pieces.ByKey<T>(records, key, writer, elements, task), true);
    }

    private byte[] header(Encoding.Records<T> records) {
        try {
            return records.header();
        } catch (IOException e) {
            throw FileFailures.cannotWrite(writer.output(), e);
        }
    }

    private Encoding.WholeFile<T> whole() {
        return (Encoding.WholeFile<T>) encoding;
    }

    private Plan<Piece> pieces(Encoding.Records<T> records) {
        Compression compression = writer.compression();
        return new Plan.Step<T, Piece>(
                name,
                input,
                (elements, task) -> new Pieces.InOrder<T>(records, compression, elements, task),
                compression.suitsSmallMembers());
    }

    private <V extends @Nullable Object> List<StagedFile> each(Job job, Plan<V> values, ToFiles<V> toFiles) {
        return job.collect(new Plan.Step<V, StagedFile>(
                name, values, (cursor, task) -> Cursor.<StagedFile>over(toFiles.write(cursor, task)), false));
    }

    private <V extends @Nullable Object> List<StagedFile> eachKey(
            Job job, Plan<Entry<@Nullable String, V>> entries, ToFiles<V> toFiles) {
        Plan<Page> shuffled = HashExchange.<@Nullable String, V>of(name, entries);
        Plan.Transform<Page, StagedFile> toParts = (pages, task) -> {
            List<StagedFile> parts = new ArrayList<>();
            try (HashGroups<@Nullable String, V> groups = new HashGroups<@Nullable String, V>(pages, task)) {
                while (groups.nextKey()) {
                    toFiles.write(groups.values(), task).forEach(file -> parts.add(file.withKey(groups.key())));
                    groups.rethrow();
                }
            }
            return Cursor.<StagedFile>over(parts);
        };
        return job.collect(new Plan.Step<Page, StagedFile>(name, shuffled, toParts, false));
    }

    private RuntimeException failure(@Nullable Cursor<?> at, Exception cause) {
        Place place = at == null ? null : at.place();
        String reason = CallSites.label(name) + " failed: " + cause;
        return place == null
                ? new HoldallException(reason, cause)
                : new HoldallException(place.position(), reason, cause);
    }
}
