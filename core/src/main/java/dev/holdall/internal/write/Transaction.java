package dev.holdall.internal.write;

import dev.holdall.engine.Engine;
import dev.holdall.internal.checkpoint.Advance;
import dev.holdall.internal.checkpoint.Ledger;
import dev.holdall.internal.checkpoint.Ledger.HiddenAppend;
import dev.holdall.internal.files.Requests;
import dev.holdall.internal.files.Storages;
import dev.holdall.internal.pass.JointJob;
import dev.holdall.spi.Job;
import dev.holdall.spi.Plan;
import dev.holdall.spi.format.InputFile;
import java.io.IOException;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Moves a checkpoint and the appends that advance it together, by a commit in two phases. Thread-safe.
 *
 * <ol>
 *   <li>Each write puts its files in place as an {@link Append}, under a marker that names the checkpoint.
 *   <li>The last write of a pass replaces the checkpoint's file with one that has the new bookmarks and
 *       lists those markers. This rename is the commit.
 *   <li>It deletes the markers, and then that list.
 * </ol>
 *
 * <p>So after a kill, a marker that the checkpoint lists is to be deleted, and any other of its markers is to be taken
 * back. A write that does not hold the checkpoint cannot know which, and leaves both alone.
 *
 * <p>Another kind of output, such as a Delta table, takes part with a {@link Prepared} of its own.
 */
public final class Transaction {
    private enum State {
        COMPUTING,
        PREPARED,
        FAILED
    }

    /** What a write has stored durably, and readers do not see yet. */
    public interface Prepared {
        /** The file whose path the checkpoint lists from the commit until {@link #reveal} has succeeded. */
        String markerPath();

        /** Shows the data to readers, and deletes the marker. May be repeated. */
        void reveal() throws IOException;

        /** Deletes the data and the marker. May be repeated. */
        void takeBack() throws IOException;
    }

    private final Ledger ledger;

    /** By their outputs, so that a write which starts again takes the place of its failed attempt. */
    private final Map<String, Member> members = new LinkedHashMap<>();

    /** By output: the advances that were pending when a write to it failed. Any of them may have been that write's input. */
    private final Map<String, List<Advance>> failed = new HashMap<>();

    public Transaction(Ledger ledger) {
        this.ledger = ledger;
    }

    /** The transaction of an {@code io.Checkpoint}, which keeps it out of its users' view. */
    public static Transaction of(AutoCloseable checkpoint) {
        try {
            Field transaction = checkpoint.getClass().getDeclaredField("transaction");
            transaction.setAccessible(true);
            return (Transaction) transaction.get(checkpoint);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    /**
     * Finishes the appends that an earlier holder has committed, where that takes no storage of the user's. A marker that
     * is not found stays listed until the next write to its output, which may have been moved.
     */
    public synchronized void recover() throws IOException {
        List<HiddenAppend> revealed = new ArrayList<>();
        for (HiddenAppend append : ledger.hiddenAppends()) {
            if (append.usesDefaultStorage() && Storages.of(append.marker()).find(append.marker()) != null) {
                Append.reveal(Storages.of(append.marker()), append.marker());
                revealed.add(append);
            }
        }
        ledger.forget(revealed);
    }

    /** Advances the checkpoint for all readers, without a write. */
    public synchronized void commitPending() throws IOException {
        ledger.commit(pendingBeside(Set.of()), List.of());
    }

    /** The pending advances of other readers than these. Fails if a write that has failed may have been meant for one. */
    private List<Advance> pendingBeside(Set<Advance> known) throws IOException {
        List<Advance> pending = ledger.pending().stream()
                .filter(advance -> known.stream().noneMatch(advance::hasReaderOf))
                .toList();
        for (Map.Entry<String, List<Advance>> write : failed.entrySet()) {
            if (!Collections.disjoint(pending, write.getValue())) {
                throw new IOException(
                        "the write to " + write.getKey() + " has failed, and its records would be marked as"
                                + " processed too. Run that write again first, or close the checkpoint and open it again");
            }
        }
        return pending;
    }

    /**
     * Close the member. It commits together with the members whose engines belong to the same pass, and with no others.
     *
     * @param usesDefaultStorage whether {@link #recover} can reveal its data, by deleting the marker at its path
     */
    public synchronized Member join(Engine engine, String output, boolean usesDefaultStorage) throws IOException {
        Object group = JointJob.groupOf(engine);
        Member earlier = members.get(output);
        if (earlier != null && !(earlier.state == State.FAILED && earlier.group.equals(group))) {
            throw new IOException("another job is writing it now");
        }
        Member member = new Member(group, output, usesDefaultStorage, ledger.id());
        members.put(output, member);
        failed.remove(output);
        return member;
    }

    private static boolean areComputed(List<Member> group) {
        return group.stream().noneMatch(member -> member.state == State.COMPUTING);
    }

    private void commit(List<Member> group) throws IOException {
        Set<Advance> advances = new LinkedHashSet<>();
        Map<HiddenAppend, Prepared> appends = new LinkedHashMap<>();
        for (Member member : group) {
            advances.addAll(member.advances);
            if (member.state == State.FAILED) {
                throw new IOException("it advances its checkpoint together with " + member.output + ", which failed");
            } else if (member.append != null) {
                appends.put(new HiddenAppend(member.append.markerPath(), member.usesDefaultStorage), member.append);
            }
        }
        if (group.stream().anyMatch(member -> member.advances.isEmpty())) {
            // Its plan does not show the readers, as when the records came by way of a list or a database.
            advances.addAll(pendingBeside(advances));
        }
        if (advances.isEmpty()) {
            throw new IOException("nothing has been read with since(...) that could advance " + ledger.path());
        }
        ledger.check(advances);
        // From here on the commit may have happened whatever is thrown, so nothing must be taken back.
        members.values().removeAll(group);
        List<HiddenAppend> hidden = List.copyOf(appends.keySet());
        ledger.commit(advances, hidden);
        for (Prepared append : appends.values()) {
            append.reveal();
        }
        ledger.forget(hidden);
    }

    /** One write's part. */
    public final class Member implements AutoCloseable {
        private final Object group;
        private final String output;
        private final boolean usesDefaultStorage;
        private final Set<Advance> advances = new LinkedHashSet<>();
        public final String checkpointId;
        private State state = State.COMPUTING;
        private @Nullable Prepared append;

        private Member(Object group, String output, boolean usesDefaultStorage, String checkpointId) {
            this.group = group;
            this.output = output;
            this.usesDefaultStorage = usesDefaultStorage;
            this.checkpointId = checkpointId;
        }

        private List<Member> fellows() {
            return members.values().stream()
                    .filter(member -> member.group.equals(group))
                    .toList();
        }

        /**
         * Reveals what earlier runs have committed to this output. Any marker of the checkpoint that is left there was not
         * committed.
         */
        public void recover(Predicate<String> isOwnMarker, Requests.Request reveal) throws IOException {
            synchronized (Transaction.this) {
                List<HiddenAppend> own = ledger.hiddenAppends().stream()
                        .filter(hidden -> isOwnMarker.test(hidden.marker()))
                        .toList();
                for (HiddenAppend hidden : own) {
                    reveal.send(hidden.marker());
                }
                ledger.forget(own);
            }
        }

        /** Notes what the job has read since the checkpoint, which is how far that is to advance. */
        public void reads(Plan<?> plan, Job job) {
            List<InputFile> files = Publisher.inputsOf(plan, job);
            synchronized (Transaction.this) {
                for (InputFile file : files) {
                    if (file.origin() instanceof Advance advance && advance.isOf(ledger)) {
                        advances.add(advance);
                    }
                }
            }
        }

        /** Commits, unless another write of its group is still computing and will. {@code prepared} is null if it adds no file. */
        public void prepared(@Nullable Prepared prepared) throws IOException {
            synchronized (Transaction.this) {
                append = prepared;
                state = State.PREPARED;
                if (areComputed(fellows())) {
                    commit(fellows());
                }
            }
        }

        /** The last to leave without a commit takes back what all have prepared. */
        @Override
        public void close() {
            synchronized (Transaction.this) {
                state = state == State.COMPUTING ? State.FAILED : state;
                if (areComputed(fellows())) {
                    for (Member member : fellows()) {
                        failed.put(member.output, ledger.pending());
                        if (member.append != null) {
                            Staging.tidy(member.output, member.append::takeBack);
                        }
                    }
                    members.values().removeAll(fellows());
                }
            }
        }
    }
}
