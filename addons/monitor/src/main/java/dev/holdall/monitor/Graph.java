package dev.holdall.monitor;

import dev.holdall.Bag;
import dev.holdall.internal.plan.Outliner;
import dev.holdall.monitor.Markup.Resource;
import dev.holdall.spi.format.Bags;
import dev.holdall.table.Batches;
import dev.holdall.table.Table;

/** Draws a plan, with the same stages and steps as {@code explain()}. Drawing runs no job. */
public final class Graph {
    private Graph() {}

    /** A self-contained SVG document, to be saved as UTF-8. It follows the viewer's light or dark theme. */
    public static String svg(Bag<?> bag) {
        return new PlanPicture(Outliner.outline(Bags.plan(bag)), false)
                .begin(new Markup())
                .embed("style", Resource.join("plan.css"))
                .close()
                .toString();
    }

    /** Like {@link #svg(Bag)}. A schema that is still to be inferred is shown as a first pass. */
    public static String svg(Table table) {
        return svg(Batches.of(table));
    }
}
