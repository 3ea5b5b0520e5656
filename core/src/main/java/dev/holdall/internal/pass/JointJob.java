package dev.holdall.internal.pass;

import dev.holdall.engine.Engine;
import dev.holdall.engine.HoldallException;
import dev.holdall.internal.pass.Participant.State;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Engines;
import dev.holdall.spi.Entry;
import dev.holdall.spi.Job;
import dev.holdall.spi.Plan;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Computes several actions in one job, and then lets the writes among them publish.
 *
 * <p>A write may start again after a failure, as Parquet's does with a wider type. Then all the others start again too.
 */
public final class JointJob {
    /** Writes that keep making each other restart would never end. After this many attempts, each runs alone. */
    private static final int MAX_JOINT_ATTEMPTS = 8;

    private final Engine engine;
    private final List<Plan<?>> bags;
    private final List<Consumer<Engine>> actions;
    private final List<Participant> participants = new ArrayList<>();
    private final StepTraits traits;
    private final List<UUID> caches = new ArrayList<>();
    private @Nullable Job job;

    /** Each of {@code actions} acts on the bag with the plan of the same index, on the engine that it is given. */
    public JointJob(Engine engine, List<Plan<?>> bags, List<Consumer<Engine>> actions) {
        this.engine = engine;
        this.bags = bags;
        this.actions = actions;
        this.traits = new StepTraits(new PlanGraph(bags));
        actions.forEach(action -> participants.add(participant(action)));
    }

    private Participant participant(Consumer<Engine> action) {
        return new Participant(action, engine, this);
    }

    /**
     * A key that is the same for the engines of all actions in one joint job. For any other engine it is a new object.
     */
    public static Object groupOf(Engine engine) {
        return engine instanceof Participant participant ? participant.joint : new Object();
    }

    /** The job that runs at the moment. */
    Job current() {
        return Objects.requireNonNull(job);
    }

    /** Call it once. */
    public void run() {
        try {
            for (int attempt = 1; !attempt(attempt <= MAX_JOINT_ATTEMPTS); attempt++) {
                for (int i = 0; i < participants.size(); i++) {
                    if (participants.get(i).state() != State.ASKING) {
                        participants.get(i).abort();
                        participants.set(i, participant(actions.get(i)));
                    }
                }
            }
            if (Thread.currentThread().isInterrupted()) {
                throw new HoldallException("The job was interrupted", new InterruptedException());
            }
            participants.forEach(Participant::publish);
        } finally {
            participants.forEach(Participant::abort);
        }
    }

    /** Returns false if an action has started again. */
    @SuppressWarnings("unchecked") // only listeners see the concatenation
    private boolean attempt(boolean jointly) {
        Plan<?> all = new Plan.Concat<Object>(
                bags.stream().map(bag -> (Plan<Object>) bag).toList());
        try {
            return Engines.<Boolean>run(engine, "pass", all, own -> {
                job = own;
                for (Participant participant : participants) {
                    if (participant.state() == State.NEW) {
                        participant.resume();
                    }
                }
                if (jointly) {
                    return computeJointly(own);
                }
                for (Participant participant : participants) {
                    while (participant.state() == State.ASKING) {
                        participant.finish();
                    }
                }
                return true;
            });
        } finally {
            caches.forEach(id -> Engines.unpersist(engine, id));
            caches.clear();
        }
    }

    private boolean computeJointly(Job own) {
        List<Participant> asking = participants.stream()
                .filter(participant -> participant.state() == State.ASKING)
                .toList();
        PlanGraph asked =
                new PlanGraph(asking.stream().<Plan<?>>map(Participant::request).toList());
        Forks forks = new Forks(asked, traits);
        caches.addAll(forks.caches());
        job = forks.on(own);
        List<Plan<?>> plans = asking.stream()
                .<Plan<?>>map(participant -> forks.apply(participant.request()))
                .toList();
        List<Participant> alone = new ArrayList<>(asking);
        for (List<Integer> group : groups(plans)) {
            List<Participant> members = group.stream().map(asking::get).toList();
            alone.removeAll(members);
            if (!feed(members, fuse(group.stream().<Plan<?>>map(plans::get).toList()), own)) {
                return false;
            }
        }
        return finish(alone);
    }

    /** The indexes of the plans that are made of steps from one node, where those are several. */
    private List<List<Integer>> groups(List<Plan<?>> plans) {
        List<List<Integer>> groups = new ArrayList<>();
        IdentityHashMap<Plan<?>, List<Integer>> byBase = new IdentityHashMap<>();
        for (int i = 0; i < plans.size(); i++) {
            List<Integer> group = byBase.computeIfAbsent(baseOf(plans.get(i)), unused -> new ArrayList<>());
            group.add(i);
            if (group.size() == 2) {
                groups.add(group);
            }
        }
        return groups;
    }

    private Plan<?> baseOf(Plan<?> plan) {
        Plan<?> node = plan;
        while (traits.fuses(node)) {
            node = node.inputs().get(0);
        }
        return node;
    }

    private Plan<Entry<Integer, @Nullable Object>> fuse(List<Plan<?>> plans) {
        PlanGraph graph = new PlanGraph(plans);
        Plan<?> fork = baseOf(plans.get(0));
        while (!graph.isFork(fork)) {
            fork = graph.consumers(fork).get(0);
        }
        return new Fanout(graph, traits).results(fork);
    }

    private static boolean feed(List<Participant> members, Plan<Entry<Integer, @Nullable Object>> plan, Job job) {
        members.forEach(Participant::expectResults);
        try (Cursor<Entry<Integer, @Nullable Object>> results = job.stream(plan)) {
            while (results.advance()) {
                Participant member = members.get(results.current().key());
                member.offer(results.current().value(), results.place());
                if (member.state() == State.ASKING) {
                    return false;
                }
            }
        } catch (HoldallException e) {
            // It is not known which action's step has failed, so each gets the failure and may restart.
            members.forEach(member -> member.raise(e));
            if (members.stream().noneMatch(member -> member.state() == State.ASKING)) {
                throw e;
            }
            return false;
        }
        return finish(members);
    }

    private static boolean finish(List<Participant> members) {
        for (Participant member : members) {
            member.finish();
            if (member.state() == State.ASKING) {
                return false;
            }
        }
        return true;
    }
}
