package dev.holdall;

import dev.holdall.engine.Plan;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;

/** A plan as numbered stages. The steps of one stage are fused into one pass. */
final class Explain {
    private final IdentityHashMap<Plan<?>, Integer> numbers = new IdentityHashMap<>();
    private final StringBuilder text = new StringBuilder();

    private Explain() {}

    static String of(Plan<?> plan) {
        Explain explain = new Explain();
        explain.stage(plan);
        return explain.text.toString();
    }

    private int stage(Plan<?> last) {
        Integer known = numbers.get(last);
        if (known != null) {
            return known;
        }
        Deque<String> steps = new ArrayDeque<>();
        Plan<?> head = last;
        while (head instanceof Plan.Step<?, ?> step) {
            steps.push(step.name());
            head = step.input();
        }
        List<String> inputs = new ArrayList<>();
        head.inputs().forEach(input -> inputs.add(String.valueOf(stage(input))));
        String title = head instanceof Plan.Shuffle<?, ?> shuffle
                ? "shuffle by " + shuffle.layout().kind()
                : head.name();
        steps.push(inputs.isEmpty() ? title : title + " of " + String.join(", ", inputs));
        int number = numbers.size() + 1;
        numbers.put(last, number);
        int partitions = last.partitions();
        text.append(number + ". " + String.join(" -> ", steps))
                .append(" [" + partitions + (partitions == 1 ? " partition]\n" : " partitions]\n"));
        details(head).forEach(line -> text.append("     ").append(line).append('\n'));
        return number;
    }

    private static List<String> details(Plan<?> node) {
        if (node instanceof Plan.Read<?> read) {
            return read.source().details();
        }
        return node instanceof Plan.Deferred<?> deferred ? deferred.details() : List.of();
    }
}
