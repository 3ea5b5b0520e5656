package dev.holdall.table;

/** A table that sorts its rows. */
interface InOrder {
    /** The first n rows, which are found without sorting the rest. */
    TableSource head(int n);
}
