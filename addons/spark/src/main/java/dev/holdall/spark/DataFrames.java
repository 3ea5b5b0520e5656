package dev.holdall.spark;

import dev.holdall.spi.Plan;
import dev.holdall.spi.format.Bags;
import dev.holdall.table.Batch;
import dev.holdall.table.Batches;
import dev.holdall.table.Schema;
import dev.holdall.table.Table;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.spark.Partition;
import org.apache.spark.rdd.PartitionCoalescer;
import org.apache.spark.rdd.PartitionGroup;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Tables as data frames, and back. Only this class and {@link SqlTypes} need Spark SQL. */
final class DataFrames {
    /** Spark's own default, for where the setting is not a number. Databricks allows "auto". */
    private static final int DEFAULT_SHUFFLE_PARTITIONS = 200;

    private DataFrames() {}

    static Dataset<Row> toDataFrame(SparkEngine engine, Table table) {
        Table fixed = Batches.fixDecimals(table.on(engine));
        StructType schema = SqlTypes.toSpark(fixed.schema());
        SparkSession session = SparkSession.builder().getOrCreate();
        return session.createDataset(
                engine.export("toDataFrame", Bags.plan(fixed.rows().map(SqlTypes::toSpark))), encoder(session, schema));
    }

    static Table toTable(SparkEngine engine, Dataset<Row> frame) {
        SparkSession session = frame.sparkSession();
        // Spark settles a query's partitions only while it runs it, and a plan has to know its own.
        int partitions = Math.max(session.sparkContext().defaultParallelism(), shufflePartitions(session));
        return Batches.table(Batches.declared(SqlTypes.fromSpark(frame.schema()), new Query(frame, partitions)))
                .on(engine);
    }

    private static int shufflePartitions(SparkSession session) {
        try {
            return Integer.parseInt(
                    session.conf().get("spark.sql.shuffle.partitions").strip());
        } catch (NumberFormatException notANumber) {
            return DEFAULT_SHUFFLE_PARTITIONS;
        }
    }

    /** With {@code java.time} whatever the session says, since {@code java.sql} shifts old dates and confuses the hour that a clock change repeats. */
    private static Encoder<Row> encoder(SparkSession session, StructType schema) {
        SparkSession own = session.newSession();
        own.conf().set("spark.sql.datetime.java8API.enabled", true);
        return own.withActive(() -> Encoders.row(schema));
    }

    /** Asks Spark for the columns that a job reads, once that job runs. */
    private static final class Query implements Batches.Reader {
        private final transient @Nullable Dataset<Row> frame;
        private final int partitions;

        Query(Dataset<Row> frame, int partitions) {
            this.frame = frame;
            this.partitions = partitions;
        }

        @Override
        public Plan<Batch> read(Schema schema, Schema columns) {
            List<String> names = columns.names();
            int[] indexes = names.stream().mapToInt(schema.names()::indexOf).toArray();
            Schema whole = Schema.of(
                    names, Arrays.stream(indexes).mapToObj(schema::type).toList());
            Plan<Row> rows = new Plan.Deferred<>("data frame", List.of(), List.of(), partitions, job -> run(indexes));
            return Batches.conform(
                    Batches.pack("toTable", rows, whole, (row, batch) -> {
                        for (int i = 0; i < whole.size(); i++) {
                            batch.set(i, SqlTypes.fromSpark(whole.type(i), row.get(i)));
                        }
                    }),
                    columns);
        }

        private Plan<Row> run(int[] indexes) {
            Dataset<Row> all = Objects.requireNonNull(frame, "A data frame is read only by the driver");
            // By position, as Spark would take a dot in a name for a member, and ignores case.
            Dataset<Row> selected = all.toDF(IntStream.range(0, all.columns().length)
                            .mapToObj(i -> "c" + i)
                            .toArray(String[]::new))
                    .select(Arrays.stream(indexes)
                            .mapToObj(i -> new Column("c" + i))
                            .toArray(Column[]::new));
            RDD<Row> rows =
                    selected.as(encoder(all.sparkSession(), selected.schema())).rdd();
            return new Plan.Read<>(
                    "data frame",
                    new RddSource<>(rows.coalesce(partitions, false, Option.apply(new InOrder()), null), false));
        }
    }

    /** Merges neighbouring partitions into exactly {@code count}. Spark's own coalescer groups by host, which loses a sort's order. */
    private static final class InOrder implements PartitionCoalescer, Serializable {
        @Override
        public PartitionGroup[] coalesce(int count, RDD<?> parent) {
            PartitionGroup[] groups = new PartitionGroup[count];
            Arrays.setAll(groups, unused -> new PartitionGroup(Option.empty()));
            Partition[] parts = parent.partitions();
            for (Partition part : parts) {
                groups[(int) ((long) part.index() * count / parts.length)]
                        .partitions()
                        .addOne(part);
            }
            return groups;
        }
    }
}
