package dev.holdall.spi;

import dev.holdall.engine.Position;

/** A cheap reference to where a record was read, which stays valid. Lines are counted only on request. */
@FunctionalInterface
public interface Place {
    /** May read the file again. */
    Position position();

    /** The position's file, where that is known without counting lines. */
    default String file() {
        return position().file();
    }

    /** How much of the block of text that holds the record comes before it, from 0 to 1, or 0 if that is unknown. */
    default double shareOfBlock() {
        return 0;
    }
}
