package dev.holdall.delta;

import dev.holdall.table.BatchBuilder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** Where decoded values go. Inside a list they are objects; a column's own need not be. */
@FunctionalInterface
interface Sink {
    void put(Object value);

    default void putBoolean(boolean value) {
        put(value);
    }

    default void putInt(int value) {
        put(value);
    }

    default void putLong(long value) {
        put(value);
    }

    default void putFloat(float value) {
        put(value);
    }

    default void putDouble(double value) {
        put(value);
    }

    default void putString(String value) {
        put(value);
    }

    default void putDate(long epochDay) {
        put(LocalDate.ofEpochDay(epochDay));
    }

    default void putTime(boolean zoned, long epochSecond, int nano) {
        put(
                zoned
                        ? Instant.ofEpochSecond(epochSecond, nano)
                        : LocalDateTime.ofEpochSecond(epochSecond, nano, ZoneOffset.UTC));
    }

    /** A column of the row that is being built. */
    record Cell(BatchBuilder rows, int column) implements Sink {
        @Override
        public void put(Object value) {
            rows.set(column, value);
        }

        @Override
        public void putBoolean(boolean value) {
            rows.setBoolean(column, value);
        }

        @Override
        public void putInt(int value) {
            rows.setInt(column, value);
        }

        @Override
        public void putLong(long value) {
            rows.setLong(column, value);
        }

        @Override
        public void putFloat(float value) {
            rows.setFloat(column, value);
        }

        @Override
        public void putDouble(double value) {
            rows.setDouble(column, value);
        }

        @Override
        public void putString(String value) {
            rows.setString(column, value);
        }

        @Override
        public void putDate(long epochDay) {
            rows.setDate(column, epochDay);
        }

        @Override
        public void putTime(boolean zoned, long epochSecond, int nano) {
            rows.setTime(column, epochSecond, nano);
        }
    }
}
