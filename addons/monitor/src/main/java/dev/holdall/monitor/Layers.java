package dev.holdall.monitor;

import dev.holdall.engine.Outline.Stage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/**
 * Lays stages out in columns, from sources on the left to the result on the right, by Sugiyama's method: assign columns,
 * reserve a slot for each edge in each column that it passes, order the columns for few crossings, and line boxes up with
 * their neighbours. So no edge runs through a box.
 */
final class Layers {
    private static final int SWEEPS = 8;
    private static final double GAP = 20;

    /** A stage's box, or with no height, a slot for an edge. */
    static final class Box {
        final int column;
        final double height;
        final List<Link> in = new ArrayList<>();
        final List<Link> out = new ArrayList<>();
        double middle;
        private double rank;

        private Box(int column, double height) {
            this.column = column;
            this.height = height;
        }

        double top() {
            return middle - height / 2;
        }
    }

    /** The part of an edge between two neighbouring columns. */
    static final class Link {
        final Box from;
        final Box to;

        private Link(Box from, Box to) {
            this.from = from;
            this.to = to;
        }
    }

    /** One for each stage, in their order. */
    final List<Box> boxes = new ArrayList<>();

    /** Each edge's links, from left to right. */
    final List<List<Link>> edges = new ArrayList<>();

    private List<List<Box>> columns = new ArrayList<>();

    Layers(List<Stage> stages, ToDoubleFunction<Stage> height) {
        // Each stage is placed as far right as its readers allow, which keeps edges short.
        int[] toEnd = new int[stages.size() + 1];
        int last = 0;
        for (int i = stages.size(); i > 0; i--) {
            for (int input : stages.get(i - 1).inputs()) {
                toEnd[input] = Math.max(toEnd[input], toEnd[i] + 1);
                last = Math.max(last, toEnd[input]);
            }
        }
        for (int i = 0; i <= last; i++) {
            columns.add(new ArrayList<>());
        }
        for (Stage stage : stages) {
            Box box = add(last - toEnd[stage.number()], height.applyAsDouble(stage));
            boxes.add(box);
            stage.inputs().forEach(input -> connect(boxes.get(input - 1), box));
        }
        order();
        align();
    }

    int columns() {
        return columns.size();
    }

    double height() {
        return all().stream().mapToDouble(box -> box.top() + box.height).max().orElse(0);
    }

    private List<Box> all() {
        return columns.stream().flatMap(List::stream).toList();
    }

    private Box add(int column, double height) {
        Box box = new Box(column, height);
        box.rank = columns.get(column).size();
        columns.get(column).add(box);
        return box;
    }

    private void connect(Box from, Box to) {
        List<Link> edge = new ArrayList<>();
        for (Box at = from; at != to; ) {
            Link link = new Link(at, at.column + 1 == to.column ? to : add(at.column + 1, 0));
            at.out.add(link);
            link.to.in.add(link);
            edge.add(link);
            at = link.to;
        }
        edges.add(edge);
    }

    /** Sorts each column by its neighbours' ranks, sweeping left and right, and keeps the order with the fewest crossings. */
    private void order() {
        List<List<Box>> best = copy();
        long fewest = crossings();
        for (int sweep = 0; sweep < SWEEPS && fewest > 0; sweep++) {
            boolean leftwards = sweep % 2 == 0;
            for (int i = 0; i < columns.size(); i++) {
                List<Box> column = columns.get(leftwards ? columns.size() - 1 - i : i);
                column.forEach(box -> box.rank = mean(box, leftwards, other -> other.rank));
                column.sort(Comparator.comparingDouble(box -> box.rank));
                for (int rank = 0; rank < column.size(); rank++) {
                    column.get(rank).rank = rank;
                }
            }
            long crossings = crossings();
            if (crossings < fewest) {
                fewest = crossings;
                best = copy();
            }
        }
        columns = best;
    }

    private List<List<Box>> copy() {
        return columns.stream().map(List::copyOf).toList();
    }

    private long crossings() {
        long crossings = 0;
        for (List<Box> column : columns) {
            List<Link> links = column.stream().flatMap(box -> box.out.stream()).toList();
            for (Link a : links) {
                for (Link b : links) {
                    crossings += a.from.rank < b.from.rank && a.to.rank > b.to.rank ? 1 : 0;
                }
            }
        }
        return crossings;
    }

    /** The mean value of the box's neighbours on one side, or its own value if it has none there. */
    private static double mean(Box box, boolean ofReaders, ToDoubleFunction<Box> value) {
        Function<Link, Box> other = link -> ofReaders ? link.to : link.from;
        return (ofReaders ? box.out : box.in)
                .stream().map(other).mapToDouble(value).average().orElse(value.applyAsDouble(box));
    }

    private void align() {
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            boolean leftwards = sweep % 2 == 0;
            for (int i = 0; i < columns.size(); i++) {
                place(columns.get(leftwards ? columns.size() - 1 - i : i), leftwards);
            }
        }
        double top = all().stream().mapToDouble(Box::top).min().orElse(0);
        for (Box box : all()) {
            box.middle -= top;
        }
        for (Box box : all()) {
            box.in.sort(Comparator.comparingDouble(link -> link.from.middle));
            box.out.sort(Comparator.comparingDouble(link -> link.to.middle));
        }
    }

    /** Moves each box level with its neighbours. Boxes that would overlap move as one block, to their mean target. */
    private static void place(List<Box> column, boolean byReaders) {
        record BoxGroup(int first, int size, double sum) {
            double shift() {
                return sum / size;
            }
        }
        double[] stacked = new double[column.size()];
        List<BoxGroup> blocks = new ArrayList<>();
        for (int i = 0; i < column.size(); i++) {
            Box box = column.get(i);
            stacked[i] = i == 0 ? 0 : stacked[i - 1] + (column.get(i - 1).height + box.height) / 2 + GAP;
            BoxGroup block = new BoxGroup(i, 1, mean(box, byReaders, other -> other.middle) - stacked[i]);
            while (!blocks.isEmpty() && blocks.get(blocks.size() - 1).shift() > block.shift()) {
                BoxGroup above = blocks.remove(blocks.size() - 1);
                block = new BoxGroup(above.first, above.size + block.size, above.sum + block.sum);
            }
            blocks.add(block);
        }
        for (BoxGroup block : blocks) {
            for (int i = block.first; i < block.first + block.size; i++) {
                column.get(i).middle = stacked[i] + block.shift();
            }
        }
    }
}
