package dev.holdall.spark;

import static dev.holdall.spark.LocalSpark.CONTEXT;
import static dev.holdall.spark.LocalSpark.SPARK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdall.Bag;
import dev.holdall.table.ColumnType;
import dev.holdall.table.Table;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class DataFramesTest {
    record Line(String product, BigDecimal price) {}

    record Order(
            int id,
            Line first,
            List<Line> lines,
            Map<String, List<Long>> counts,
            Instant at,
            LocalDateTime local,
            LocalDate day) {}

    record Stamp(Instant at) {}

    record Id(long id) {}

    private static final AtomicInteger CALLS = new AtomicInteger();
    private static final Line TEA = new Line("tea", new BigDecimal("1.50"));

    /** The dates are ones that {@code java.sql} would change. */
    private static final List<Order> ORDERS = List.of(
            new Order(
                    1,
                    TEA,
                    Arrays.asList(TEA, null, new Line(null, null)),
                    Map.of("x", List.of(2L, 3L)),
                    Instant.parse("1500-01-01T00:00:00.000001Z"),
                    LocalDateTime.parse("2024-03-31T02:30"),
                    LocalDate.of(1582, 10, 10)),
            new Order(2, null, List.of(), Map.of(), null, null, null),
            new Order(3, null, null, null, null, null, null));

    private static SparkSession sql;

    @BeforeAll
    static void start() {
        sql = SparkSession.builder().config(CONTEXT.getConf()).getOrCreate();
        sql.conf().set("spark.sql.shuffle.partitions", 3);
    }

    @Test
    void shufflePartitionsThatAreNoNumberCountAsSparksDefault() {
        SparkSession own = sql.newSession();
        // Apache Spark refuses "auto" in set, and other distributions accept it.
        own.sessionState().conf().settings().put("spark.sql.shuffle.partitions", "auto");
        Table table = SPARK.toTable(own.range(0, 4, 1, 2).toDF());
        assertThat(table.rows().partitions()).isEqualTo(200);
    }

    @Test
    void nestedValuesGoThereAndBack() {
        Dataset<Row> frame = SPARK.toDataFrame(Table.from(Bag.from(ORDERS, 2), Order.class));

        assertThat(frame.where("id = 1")
                        .selectExpr(
                                "concat_ws(' ', first.product, lines[0].price, counts['x'][1], unix_micros(at), local, day)")
                        .first()
                        .getString(0))
                .isEqualTo("tea 1.50 3 -14831769599999999 2024-03-31 02:30:00 1582-10-10");
        assertThat(SPARK.toTable(frame).as(Order.class).toList()).isEqualTo(ORDERS);
        assertThat(SPARK.toTable(frame)
                        .select("first.product")
                        .rows()
                        .map(row -> row.get(0))
                        .toList())
                .containsExactly("tea", null, null);
    }

    @Test
    void neitherWayRunsAnythingAndASortKeepsItsOrder() {
        Bag<Id> ids = Bag.range(0, 100, 7).map(id -> {
            CALLS.incrementAndGet();
            return new Id(id * 37 % 100);
        });

        Table sorted = SPARK.toTable(
                SPARK.toDataFrame(Table.from(ids, Id.class)).repartition(5).sort("id"));
        Bag<Long> values = sorted.as(Id.class).map(Id::id);

        assertThat(CALLS).hasValue(0);
        assertThat(values.toList()).isEqualTo(LongStream.range(0, 100).boxed().toList());
        assertThat(SPARK.toTable(sql.range(0, 100, 1, 7).toDF())
                        .as(Id.class)
                        .map(Id::id)
                        .toList())
                .isEqualTo(values.toList());
    }

    @Test
    void sparkComputesOnlyTheColumnsThatAreRead() {
        Table table = SPARK.toTable(
                sql.range(2).selectExpr("cast(id as tinyint) as `a.b`", "id + 5 as `A.B`", "raise_error('read') as c"));

        assertThat(table.schema().types()).containsExactly(ColumnType.INT, ColumnType.LONG, ColumnType.STRING);
        assertThat(table.count()).isEqualTo(2);
        assertThat(table.drop("c")
                        .rows()
                        .map(row -> row.getInt("a.b") + ":" + row.getLong("A.B"))
                        .toList())
                .containsExactly("0:5", "1:6");
    }

    @Test
    void aFrameWithoutRowsKeepsItsColumns() {
        Table table = SPARK.toTable(sql.range(3).where("id < 0 and false").toDF());

        assertThat(table.count()).isZero();
        assertThat(SPARK.toDataFrame(table).columns()).containsExactly("id");
        assertThat(SPARK.toDataFrame(table).count()).isZero();
    }

    @Test
    void unusualNamesAndTypesGoThereAndBack() {
        Dataset<Row> frame = sql.sql("select 1 as a, 2 as A, cast('x' as varchar(3)) as `v.w`,"
                + " map(named_struct('k', 1), 'one') as m, cast(1.5 as decimal(38, 18)) as d");

        Dataset<Row> back = SPARK.toDataFrame(SPARK.toTable(frame));

        assertThat(back.columns()).isEqualTo(frame.columns());
        assertThat(back.toDF("a", "b", "c", "d", "e").collectAsList())
                .isEqualTo(frame.toDF("a", "b", "c", "d", "e").collectAsList());
    }

    @Test
    void aNameThatComesTwiceIsRefused() {
        assertThatThrownBy(() -> SPARK.toTable(sql.sql("select 1 as price, 2 as price")))
                .hasMessageContaining("price");
    }

    @Test
    void whatWouldChangeIsRefusedByItsColumn() {
        Table nanos = Table.from(Bag.of(new Stamp(Instant.ofEpochSecond(0, 1))), Stamp.class);

        assertThatThrownBy(() -> SPARK.toDataFrame(nanos).collectAsList()).hasMessageContainingAll("at", "nanoseconds");
        assertThatThrownBy(() -> SPARK.toTable(sql.sql("select interval 1 day as wait")))
                .hasMessageContainingAll("wait", "interval day");
    }
}
