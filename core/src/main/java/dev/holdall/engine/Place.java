package dev.holdall.engine;

/**
 * A cheap note of where a record was read, good for as long as it is kept. Lines are counted only if someone asks. For
 * writers of engines and formats.
 */
@FunctionalInterface
public interface Place {
    /** May read the file again. */
    Position position();
}
