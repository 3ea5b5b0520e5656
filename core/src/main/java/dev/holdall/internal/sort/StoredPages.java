package dev.holdall.internal.sort;

import com.esotericsoftware.kryo.kryo5.io.Output;
import dev.holdall.engine.HoldallException;
import dev.holdall.internal.codec.Codec;
import dev.holdall.internal.plan.Outliner;
import dev.holdall.internal.shuffle.Page;
import dev.holdall.internal.shuffle.PageWriter;
import dev.holdall.internal.spill.AbstractTask;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Job;
import dev.holdall.spi.Plan;
import dev.holdall.spi.Task;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A plan's partitions as pages that last for the job, each with a summary of type {@code S}. So an operation runs its
 * input once, looks at the summaries, and then decides where the records go.
 *
 * <p>The pages pass through an exchange, addressed to the partition that they came from. All summaries go to the first
 * partition, so that an engine whose exchange moves bytes fetches no other to read them.
 */
final class StoredPages<S> implements Serializable {
    static final int RECORDS = 0;
    private static final int SUMMARY = 1;
    private static final byte[] NO_KEY = {};

    /** What is kept of one partition. */
    record Contents<S>(List<Page> pages, S summary) {}

    interface Writer<T extends @Nullable Object, S> extends Serializable {
        Contents<S> write(Cursor<T> input, Task task);
    }

    /** For each page of a partition in turn, a function that gives each of its records a partition, never a lower one. */
    interface Router extends Serializable {
        Supplier<ToIntFunction<RunReader>> open(Task task);
    }

    final Plan<Page> exchange;

    private StoredPages(Plan<Page> exchange) {
        this.exchange = exchange;
    }

    static <T extends @Nullable Object, S> StoredPages<S> of(String name, Plan<T> plan, Writer<T, S> writer) {
        Plan<Page> written = StoredPages.<T, Page>lazyStep(name, plan, (input, task) -> {
            Contents<S> contents = writer.write(input, task);
            List<Page> pages = new ArrayList<>(contents.pages());
            pages.addAll(write(Cursor.over(List.of(contents.summary())), 0, SUMMARY, task));
            return Cursor.over(pages);
        });
        return new StoredPages<>(new Plan.Exchange<>(name, written, plan.partitions(), Outliner.KEPT));
    }

    /** The summary of each partition. The first call in a job runs the input. */
    List<S> summaries(Job job) {
        return job.collect(new Plan.Step<Page, S>(
                exchange.name() + " (summaries)",
                exchange,
                (pages, task) -> StoredPages.<S>read(
                        task.partition() == 0 ? tagged(pages, SUMMARY) : Cursor.over(List.of()), task),
                false));
    }

    /**
     * The same pages, with a check that each partition has as many records as its summary said. An engine that has lost
     * a partition computes it again, and may get a different one.
     *
     * @param starts the index of each partition's first record, and then the total
     */
    StoredPages<S> counted(long[] starts) {
        return new StoredPages<>(StoredPages.<Page, Page>lazyStep(exchange.name(), exchange, (input, task) -> {
            List<Page> pages = tagged(input, RECORDS).drainTo(new ArrayList<>());
            int partition = task.partition();
            if (pages.stream().mapToLong(Page::records).sum() != starts[partition + 1] - starts[partition]) {
                throw new HoldallException(task.step() + " had to compute partition " + partition
                        + " again, and it had a different size. Use functions that give the same answer on each call");
            }
            return Cursor.over(pages);
        }));
    }

    /** The values, in the partitions that they came from. */
    <T extends @Nullable Object> Plan<T> values() {
        return new Plan.Step<Page, T>(
                exchange.name(), exchange, (pages, task) -> StoredPages.<T>read(tagged(pages, RECORDS), task), false);
    }

    /** The pages, cut where their records go to another partition. No record is copied or decoded for that. */
    Plan<Page> cut(Router router) {
        return new Plan.Step<Page, Page>(
                exchange.name(),
                exchange,
                (pages, task) -> {
                    Supplier<ToIntFunction<RunReader>> routes = router.open(task);
                    return Cursor.<Page, Page>flatten(
                            tagged(pages, RECORDS), page -> Cursor.over(cut(page, routes.get(), task)));
                },
                false);
    }

    private static List<Page> cut(Page page, ToIntFunction<RunReader> route, Task task) {
        task.awaitRoomFor(page.largestRecord());
        List<Page> slices = new ArrayList<>();
        RunReader reader = new RunReader(page, RunReader.BUFFER_BYTES, task);
        int partition = 0;
        long from = 0;
        long to = 0;
        long records = 0;
        for (; reader.next(); to += reader.size(), records++) {
            task.checkCancelled();
            int next = route.applyAsInt(reader);
            if (next != partition && records > 0) {
                slices.add(page.slice(from, to, records).to(partition));
                from = to;
                records = 0;
            }
            partition = next;
        }
        slices.add(page.slice(from, to, records).to(partition));
        return slices;
    }

    private static Cursor<Page> tagged(Cursor<Page> pages, int tag) {
        return Cursor.<Page, Page>flatten(pages, page -> Cursor.over(page.tag() == tag ? List.of(page) : List.of()));
    }

    /** The values in one page, or in none if there are none. */
    static List<Page> write(Cursor<?> values, int partition, int tag, Task task) {
        Codec codec = ((AbstractTask) task).codec();
        PageWriter pages = new PageWriter(task);
        for (Output out = new Output(256, -1); values.advance(); out.reset()) {
            RunFormat.begin(out, NO_KEY, 0, 0, true);
            try {
                codec.write(out, values.current());
            } catch (RuntimeException e) {
                throw task.failure(values, e);
            }
            RunFormat.end(out, 0);
            pages.append(out.getBuffer(), 0, out.position());
        }
        pages.endPage(partition, tag);
        return pages.finish();
    }

    static <T extends @Nullable Object> Cursor<T> read(Cursor<Page> pages, Task task) {
        return new Cursor<T>() {
            private @Nullable RunReader reader;

            @Override
            public boolean advance() {
                task.checkCancelled();
                while (reader == null || !reader.next()) {
                    if (!pages.advance()) {
                        return false;
                    }
                    task.awaitRoomFor(pages.current().largestRecord());
                    reader = new RunReader(pages.current(), RunReader.BUFFER_BYTES, task);
                }
                return emit(reader.<T>value());
            }
        };
    }

    /** A step whose transform takes all its input at once, and so is put off until the first element is wanted. */
    static <A extends @Nullable Object, T extends @Nullable Object> Plan<T> lazyStep(
            String name, Plan<A> plan, Plan.Transform<A, T> transform) {
        return new Plan.Step<A, T>(
                name,
                plan,
                (input, task) -> Cursor.<Task, T>flatten(Cursor.over(List.of(task)), t -> transform.apply(input, t)),
                false);
    }
}
