package dev.holdall.examples.types;

import dev.holdall.Bag;
import dev.holdall.avro.Avro;
import dev.holdall.csv.Csv;
import dev.holdall.delta.Delta;
import dev.holdall.duckdb.DuckDb;
import dev.holdall.json.Json;
import dev.holdall.parquet.Parquet;
import dev.holdall.table.ColumnType;
import dev.holdall.table.Row;
import dev.holdall.table.Table;
import java.math.BigDecimal;
import java.nio.file.Path;

/** The ways on which an element is taken apart and built again. */
enum Route {
    AVRO,
    CSV,
    CSV_FROM_TABLE,
    DELTA,
    JSON,
    JSON_FROM_TABLE,
    PARQUET,
    SQL,
    TABLE,
    TABLE_ROWS,
    SHUFFLE,
    PERSIST;

    <T> Bag<T> take(Bag<T> bag, Class<T> type, Path folder) {
        String file = folder.resolve("data").toString();
        return switch (this) {
            case AVRO -> {
                bag.write(Avro.to(file + ".avro", type));
                yield Avro.read(file + ".avro", type);
            }
            case CSV -> {
                bag.write(Csv.to(file + ".csv", type));
                yield Csv.read(file + ".csv", type);
            }
            case CSV_FROM_TABLE -> {
                Table.from(bag, type).write(Csv.to(file + ".csv"));
                yield Csv.read(file + ".csv", type);
            }
            case DELTA -> {
                withFixedScales(Table.from(bag, type)).write(Delta.to(file));
                yield Delta.read(file).as(type);
            }
            case JSON -> {
                bag.write(Json.to(file + ".jsonl"));
                yield Json.read(file + ".jsonl", type);
            }
            case JSON_FROM_TABLE -> {
                Table.from(bag, type).write(Json.to(file + ".jsonl"));
                yield Json.toTable(Json.read(file + ".jsonl")).as(type);
            }
            case PARQUET -> {
                Table.from(bag, type).write(Parquet.to(file + ".parquet"));
                yield Parquet.read(file + ".parquet").as(type);
            }
            case SQL -> {
                try (DuckDb db = DuckDb.inMemory()) {
                    db.view("elements", Table.from(bag, type));
                    yield Bag.from(db.query("FROM elements").as(type).toList(), 1);
                }
            }
            case TABLE -> Table.from(bag, type).as(type);
            case TABLE_ROWS ->
                Table.fromRows(Table.from(bag, type).rows().sortBy(row -> 0)).as(type);
            case SHUFFLE -> bag.sortBy(element -> 0);
            case PERSIST -> bag.persist();
        };
    }

    /** Delta has no decimal without a scale, so each column gets that of its first value. */
    private static Table withFixedScales(Table table) {
        Row first = table.rows().first();
        Table fixed = table;
        for (String name : table.schema().names()) {
            if (first.get(name) instanceof BigDecimal value) {
                fixed = fixed.cast(name, ColumnType.decimal(38, value.scale()));
            }
        }
        return fixed;
    }
}
