package dev.holdall.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A table as a list of maps, with each operation as a serial loop. */
record Model(List<String> names, List<Map<String, Object>> rows) {
    Model select(List<String> columns) {
        return new Model(columns, rows);
    }

    Model drop(String column) {
        return select(names.stream().filter(name -> !name.equals(column)).toList());
    }

    Model rename(String from, String to) {
        return with(to, row -> row.get(from))
                .select(names.stream()
                        .map(name -> name.equals(from) ? to : name)
                        .toList());
    }

    Model with(String column, Function<Map<String, Object>, Object> value) {
        List<Map<String, Object>> changed = new ArrayList<>();
        for (Map<String, Object> row : rows) {
            Map<String, Object> copy = new LinkedHashMap<>(row);
            copy.put(column, value.apply(row));
            changed.add(copy);
        }
        return new Model(union(names, List.of(column)), changed);
    }

    Model where(Predicate<Map<String, Object>> keep) {
        return new Model(names, rows.stream().filter(keep).toList());
    }

    Model head(int n) {
        return new Model(names, rows.stream().limit(n).toList());
    }

    Model sortBy(String column, boolean descending) {
        Comparator<Object> natural = Model::compare;
        Comparator<Object> order = Comparator.nullsLast(Comparator.comparing((Object value) -> value.equals(Double.NaN))
                .thenComparing(descending ? natural.reversed() : natural));
        return new Model(
                names,
                rows.stream()
                        .sorted(Comparator.comparing(row -> row.get(column), order))
                        .toList());
    }

    Model concat(Model other) {
        return new Model(
                union(names, other.names),
                Stream.concat(visible().stream(), other.visible().stream()).toList());
    }

    Model valueCounts(String column) {
        String label = column.equals("count") ? "value" : column;
        Map<Object, Map<String, Object>> counts = new LinkedHashMap<>();
        for (Map<String, Object> row : rows) {
            Object value = row.get(column);
            counts.computeIfAbsent(
                            value instanceof BigDecimal number ? number.doubleValue() : value,
                            key -> new LinkedHashMap<>(Collections.singletonMap(label, value)))
                    .merge("count", 1L, (a, b) -> (Long) a + (Long) b);
        }
        return new Model(List.of(label, "count"), List.copyOf(counts.values()))
                .sortBy(label, false)
                .sortBy("count", true);
    }

    void check(Table table, String steps) {
        List<Map<String, Object>> found = new ArrayList<>();
        for (Row row : table.rows().toList()) {
            assertThat(row.schema().names().equals(names)).as(steps).isTrue();
            Map<String, Object> values = new LinkedHashMap<>();
            names.forEach(name -> values.put(name, row.get(name)));
            found.add(values);
        }
        assertThat(found).as(steps).isEqualTo(visible());
        assertThat(table.count()).as(steps).isEqualTo(rows.size());
        assertThat(table.schema().names()).as(steps).isEqualTo(names);
    }

    private List<Map<String, Object>> visible() {
        List<Map<String, Object>> visible = new ArrayList<>();
        for (Map<String, Object> row : rows) {
            Map<String, Object> values = new LinkedHashMap<>();
            names.forEach(name -> values.put(name, row.get(name)));
            visible.add(values);
        }
        return visible;
    }

    private static List<String> union(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).distinct().toList();
    }

    @SuppressWarnings("unchecked")
    private static int compare(Object a, Object b) {
        if (a instanceof List<?> left && b instanceof List<?> right) {
            // The lists of the tests hold single digits.
            return String.join("", left.stream().map(Object::toString).toList())
                    .compareTo(
                            String.join("", right.stream().map(Object::toString).toList()));
        }
        return ((Comparable<Object>) a).compareTo(b);
    }
}
