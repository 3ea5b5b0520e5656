/**
 * Lazy tables of typed columns. Users meet {@link dev.holdall.table.Table}, {@link dev.holdall.table.Schema},
 * {@link dev.holdall.table.ColumnType} and {@link dev.holdall.table.Row}. The rest is for writers of formats, who begin
 * at {@link dev.holdall.table.Batches}.
 */
@NullMarked
package dev.holdall.table;

import org.jspecify.annotations.NullMarked;
