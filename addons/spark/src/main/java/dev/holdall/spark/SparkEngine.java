package dev.holdall.spark;

import static dev.holdall.internal.messages.Arguments.atLeast;

import dev.holdall.Bag;
import dev.holdall.engine.HoldallException;
import dev.holdall.internal.codec.Snapshots;
import dev.holdall.spi.AbstractEngine;
import dev.holdall.spi.Job;
import dev.holdall.spi.Plan;
import dev.holdall.spi.format.Bags;
import dev.holdall.table.Table;
import java.util.List;
import java.util.UUID;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/**
 * Runs bags and tables on Spark, with the local engine's results and errors: {@code bag.on(SparkEngine.of(context))}.
 *
 * <p>Functions are serialized, so what they capture must be {@link java.io.Serializable}, and they change only their
 * executor's copy of it. Elements need not be. Every executor must see the files under the same names.
 *
 * <p>An engine is immutable and needs no closing: it lasts as long as its context. All engines of one context share
 * what {@link Bag#persist} keeps.
 */
public final class SparkEngine extends AbstractEngine {
    private final Driver driver;

    /** Zero leaves it to each executor. */
    private final long taskMemory;

    private SparkEngine(Driver driver, long taskMemory) {
        this.driver = driver;
        this.taskMemory = taskMemory;
    }

    /**
     * An engine on a running context.
     *
     * @throws HoldallException if this version of Spark lacks a method that Holdall needs
     */
    public static SparkEngine of(JavaSparkContext context) {
        return of(context.sc());
    }

    /** An engine on a running context, such as a session's {@code sparkContext()}. */
    public static SparkEngine of(SparkContext context) {
        return new SparkEngine(Driver.of(context), 0);
    }

    /**
     * This engine, with another limit on what one task holds in tables and buffers before it spills. By default an
     * executor's tasks share half of the heap that Spark leaves to user code.
     */
    public SparkEngine taskMemoryMiB(int mebibytes) {
        atLeast(1, mebibytes, "taskMemoryMiB");
        return new SparkEngine(driver, (long) mebibytes << 20);
    }

    /** The elements of an RDD as a bag on this engine, partition for partition. Runs nothing. */
    public <T extends @Nullable Object> Bag<T> toBag(JavaRDD<T> rdd) {
        JavaRDD<T> some =
                rdd.getNumPartitions() > 0 ? rdd : new JavaSparkContext(driver.context()).<T>parallelize(List.of(), 1);
        return Bags.<T>of(new Plan.Read<T>("RDD", new RddSource<T>(some.rdd(), false)))
                .on(this);
    }

    /**
     * The elements of a bag as an RDD, partition for partition. Runs nothing: a first pass, such as a sort's, waits
     * until Spark asks for the partitions. Each bad record is reported once for the RDD, however many actions read it.
     * From here on Spark's rules hold for serializing elements, retrying and reporting failures.
     *
     * @throws HoldallException if a function captures something that is not serializable
     */
    public <T extends @Nullable Object> JavaRDD<T> toRdd(Bag<T> bag) {
        return this.<T>export("toRdd", Snapshots.step(Bags.plan(bag))).toJavaRDD();
    }

    /**
     * The rows of a table as a data frame of the active session, which is started if there is none. It runs only what
     * {@link Table#schema} does, and a pass over the decimals whose precision is not declared. Needs Spark SQL.
     *
     * @throws HoldallException for a decimal of over 38 digits. A time with nanoseconds fails the job that reads it.
     */
    public Dataset<Row> toDataFrame(Table table) {
        return DataFrames.toDataFrame(this, table);
    }

    /**
     * The rows of a data frame, in its order, as a table on this engine. Runs nothing, and each job has Spark compute
     * only the columns that it reads. It has {@code spark.sql.shuffle.partitions} partitions, and at least one per
     * core.
     *
     * @throws HoldallException for a column that has no corresponding column type, such as an interval
     */
    public Table toTable(Dataset<Row> frame) {
        return DataFrames.toTable(this, frame);
    }

    <T extends @Nullable Object> RDD<T> export(String action, Plan<T> plan) {
        return new SparkJob(driver, action, taskMemory).<T>export(plan);
    }

    @Override
    protected Job start(String action, Plan<?> plan) {
        return new SparkJob(driver, action, taskMemory);
    }

    @Override
    protected boolean inProcess() {
        return false;
    }

    @Override
    protected boolean encryptsSpills() {
        return SparkSettings.encryptsSpills(driver.context().getConf());
    }

    @Override
    protected void unpersist(UUID id) {
        driver.unpersist(id);
    }
}
