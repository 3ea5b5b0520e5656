package dev.holdall.monitor;

import static dev.holdall.monitor.Markup.number;

import dev.holdall.engine.Outline;
import dev.holdall.engine.Outline.Stage;
import dev.holdall.engine.Outline.Step;
import dev.holdall.monitor.Layers.Box;
import dev.holdall.monitor.Layers.Link;
import java.text.NumberFormat;
import java.util.List;
import java.util.Locale;

/** An outline as SVG: a card for each stage, which lists its fused steps. */
final class PlanPicture {
    private static final int MARGIN = 16;
    private static final int WIDTH = 264;
    private static final int GUTTER = 56;
    private static final int PADDING = 14;
    private static final int HEADER = 32;
    private static final int DETAIL_LINE = 15;
    private static final int DETAIL_COLUMNS = 35;
    private static final int NAME_COLUMNS = 30;
    private static final int BAR = 140;
    private static final int ARROW = 7;
    private static final int COLOURS = 6;

    private final List<Stage> stages;
    private final boolean counted;
    private final Layers layers;
    private final TimeShares shares;

    /** @param counted whether to show each step's records and time */
    PlanPicture(Outline outline, boolean counted) {
        this.stages = outline.stages();
        this.counted = counted;
        this.shares = new TimeShares(outline);
        this.layers = new Layers(stages, this::height);
    }

    /** Opens the {@code svg} element and fills it. */
    Markup begin(Markup svg) {
        int width = left(layers.columns()) - GUTTER + MARGIN;
        long height = Math.round(layers.height()) + 2 * MARGIN;
        svg.open(
                layers.columns() <= 5 ? "svg.holdall-plan.narrow" : "svg.holdall-plan",
                "xmlns",
                "http://www.w3.org/2000/svg",
                "width",
                width,
                "height",
                height,
                "viewBox",
                "0 0 " + width + " " + height,
                "aria-label",
                "A plan of " + Units.count(stages.size(), "stage"));
        svg.empty("rect.paper", "width", width, "height", height, "rx", 12);
        layers.edges.forEach(edge -> edge(svg, edge));
        stages.forEach(stage -> card(svg, stage, layers.boxes.get(stage.number() - 1)));
        return svg;
    }

    /** The class that colours a stage, in its card and wherever else it appears. 0 stands for the action. */
    static String colour(int stage) {
        return "holdall-" + (stage == 0 ? 0 : 1 + (stage - 1) % COLOURS);
    }

    private static int left(int column) {
        return MARGIN + column * (WIDTH + GUTTER);
    }

    private void edge(Markup svg, List<Link> edge) {
        StringBuilder path = new StringBuilder();
        int end = 0;
        String to = "";
        for (Link link : edge) {
            int start = left(link.from.column) + WIDTH;
            int bend = start + GUTTER / 2;
            end = left(link.to.column) - (link.to.height > 0 ? ARROW : 0);
            String from = number(port(link.from, link.from.out, link));
            to = number(port(link.to, link.to.in, link));
            path.append((path.isEmpty() ? "M" : " L") + start + " " + from)
                    .append(" C" + bend + " " + from + " " + (bend - ARROW) + " " + to + " " + end + " " + to);
        }
        svg.empty("path.edge", "d", path);
        svg.empty("path.arrow", "d", "M" + end + " " + to + " v-4 l" + ARROW + " 4 l-" + ARROW + " 4z");
    }

    /** Edges meet a card side by side, in the order in which they come. */
    private static double port(Box box, List<Link> side, Link link) {
        double spacing = Math.min(14, box.height * 0.7 / side.size());
        return MARGIN + box.middle + spacing * (side.indexOf(link) - (side.size() - 1) / 2.0);
    }

    private int rowHeight() {
        return shares.areKnown() ? 54 : 38;
    }

    private double height(Stage stage) {
        int lines = stage.details().stream()
                .mapToInt(detail -> Lettering.wrap(detail, DETAIL_COLUMNS).size())
                .sum();
        return HEADER + 14 + stage.steps().size() * rowHeight() + (lines == 0 ? 0 : lines * DETAIL_LINE + 6);
    }

    private void card(Markup svg, Stage stage, Box box) {
        String kind = stage.kind().name().toLowerCase(Locale.ROOT).replace('_', '-');
        svg.open(
                "g.stage." + kind + "." + colour(stage.number()),
                "transform",
                "translate(" + left(box.column) + " " + number(MARGIN + box.top()) + ")");
        svg.empty("rect.card", "width", WIDTH, "height", box.height, "rx", 10);
        svg.empty(
                "path.band",
                "d",
                "M0 " + HEADER + " V10 q0-10 10-10 H" + (WIDTH - 10) + " q10 0 10 10 V" + HEADER + "z");
        svg.leaf("text.kind", stage.number() + " · " + title(stage), "x", PADDING, "y", 20.5);
        svg.leaf("text.note.end", Units.count(stage.partitions(), "partition"), "x", WIDTH - PADDING, "y", 20.5);
        int y = HEADER + 7;
        for (int i = 0; i < stage.steps().size(); i++) {
            step(svg, stage.steps().get(i), y);
            y += rowHeight();
            if (i == 0 && !stage.details().isEmpty()) {
                y = details(svg, stage.details(), y) + 6;
            }
        }
        svg.close();
    }

    private static String title(Stage stage) {
        return switch (stage.kind()) {
            case SOURCE -> "Source";
            case SHUFFLE -> "Shuffle";
            case TWO_PASS -> "Two passes";
            case CACHE -> "Cache";
            case CONCAT -> "Concatenation";
            case BRANCH -> "Branch";
        };
    }

    @SuppressWarnings("ReferenceEquality") // two steps may be equal
    private void step(Markup svg, Step step, int y) {
        String out = counted ? Units.count(step.out()) : "";
        String bad = step.bad() > 0 ? ", " + Units.count(step.bad()) + " bad" : "";
        String time = shares.areKnown() ? ", about " + Units.time(step.time()) : "";
        String change = change(step);
        boolean slowest = step == shares.slowest();
        svg.open(slowest ? "g.step.slowest" : "g.step");
        svg.leaf(
                "title",
                step.label() + (counted ? ": " + Units.count(step.in()) + " in, " + out + " out" + bad + time : ""));
        if (slowest) {
            svg.empty("rect.marker", "x", 6, "y", y, "width", WIDTH - 12, "height", rowHeight() - 2, "rx", 6);
        }
        svg.leaf("text.name", Lettering.clip(step.name(), NAME_COLUMNS - out.length()), "x", PADDING, "y", y + 16);
        if (!step.site().isEmpty()) {
            String site = Lettering.clipStart(step.site(), DETAIL_COLUMNS - "at  ".length() - change.length());
            svg.leaf("text.site", "at " + site, "x", PADDING, "y", y + 30);
        }
        if (counted) {
            svg.leaf("text.count.end", out, "x", WIDTH - PADDING, "y", y + 16);
            svg.leaf(step.bad() > 0 ? "text.note.end.bad" : "text.note.end", change, "x", WIDTH - PADDING, "y", y + 30);
        }
        if (shares.areKnown()) {
            svg.empty("rect.track", "x", PADDING, "y", y + 39, "width", BAR, "height", 4, "rx", 2);
            svg.empty(
                    "rect.time",
                    "x",
                    PADDING,
                    "y",
                    y + 39,
                    "width",
                    BAR * shares.share(step.time()),
                    "height",
                    4,
                    "rx",
                    2);
            String share = shares.percent(step.time());
            svg.leaf(
                    "text.share.end",
                    slowest ? "slowest, " + share : share + " of time",
                    "x",
                    WIDTH - PADDING,
                    "y",
                    y + 45);
        }
        svg.close();
    }

    /** The step's bad records, or its output relative to its input. A tiny difference is only a running step's lag. */
    private static String change(Step step) {
        if (step.bad() > 0) {
            return NumberFormat.getCompactNumberInstance(Locale.US, NumberFormat.Style.SHORT)
                            .format(step.bad()) + " bad";
        }
        double ratio = (double) step.out() / (double) step.in();
        if (step.in() == 0 || step.out() == 0 || Math.abs(ratio - 1) < 0.005) {
            return "";
        }
        if (ratio > 1) {
            return String.format(Locale.ROOT, ratio < 100 ? "×%.1f" : "×%.0f", ratio);
        }
        return (ratio < 0.01 ? "<1" : Math.round(100 * ratio)) + "% kept";
    }

    private static int details(Markup svg, List<String> details, int top) {
        int y = top;
        for (String detail : details) {
            svg.open("g").leaf("title", detail);
            int x = PADDING;
            for (String line : Lettering.wrap(detail, DETAIL_COLUMNS)) {
                svg.leaf("text.detail", line, "x", x, "y", y + 11);
                x = PADDING + 7;
                y += DETAIL_LINE;
            }
            svg.close();
        }
        return y;
    }
}
