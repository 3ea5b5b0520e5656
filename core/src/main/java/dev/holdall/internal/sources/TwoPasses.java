package dev.holdall.internal.sources;

import dev.holdall.engine.HoldallException;
import dev.holdall.internal.codec.Copier;
import dev.holdall.internal.messages.CallSites;
import dev.holdall.internal.plan.Plans;
import dev.holdall.internal.plan.Rereading;
import dev.holdall.spi.Plan;
import dev.holdall.spi.StepCursor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Checks that a second pass over an input finds what the first one did. An input that differs is an error. */
public final class TwoPasses {
    private TwoPasses() {}

    /**
     * Runs a first pass over {@code plan}. If its functions change the elements of a collection in place, the second
     * pass would change them again, so one more pass must show that this makes no difference.
     */
    public static <R> R first(String name, Plan<?> plan, Supplier<R> pass) {
        Rereading.inOneJob(plan);
        List<List<?>> collections = collectionsBelow(plan);
        Copier copier = new Copier();
        long before = fingerprint(collections, copier);
        R result = pass.get();
        long after = fingerprint(collections, copier);
        if (after != before) {
            result = pass.get();
            if (fingerprint(collections, copier) != after) {
                throw new HoldallException(
                        CallSites.label(name) + " reads its input twice, and a function changes the elements that the"
                                + " bag was made from each time. Return new objects, or persist() the input");
            }
        }
        return result;
    }

    /** The collections whose elements each pass hands to steps anew. What lies below a shuffle or cache runs once. */
    private static List<List<?>> collectionsBelow(Plan<?> plan) {
        List<List<?>> collections = new ArrayList<>();
        for (Plan<?> node : Plans.nodes(plan.inputs().isEmpty() ? List.of() : List.of(plan), Plans::runsOnce)) {
            if (node instanceof Plan.Read<?> read && read.source() instanceof Sources.Listed<?> listed) {
                collections.add(listed.elements().get());
            }
        }
        return collections;
    }

    private static long fingerprint(List<List<?>> collections, Copier copier) {
        long sum = 0;
        for (List<?> elements : collections) {
            for (Object element : elements) {
                sum = 31 * sum + copier.fingerprintOfMutable(element);
            }
        }
        return sum;
    }

    /** Passes the elements on, and fails if a partition does not have as many as {@code sizes} says. */
    public static <T extends @Nullable Object> Plan<T> second(String name, Plan<T> plan, long[] sizes) {
        return new Plan.Step<T, T>(
                name,
                plan,
                (input, task) -> new StepCursor<T>(input) {
                    private final long size = sizes[task.partition()];

                    @Override
                    public boolean advance() {
                        boolean more = input.advance();
                        if (more == (count() == size)) {
                            throw new HoldallException(
                                    task.step() + " reads its input twice, and partition " + task.partition()
                                            + " was not the same the second time. Use functions that give the same answer on each call, or"
                                            + " persist() the input");
                        }
                        return more && emit(input.current());
                    }
                },
                false);
    }
}
