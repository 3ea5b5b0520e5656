package dev.holdall.spark;

import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.apache.spark.SparkConf;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;

/** The one context of all tests: two threads, and three attempts at a task. Its tasks see the tests' static fields. */
final class LocalSpark {
    static final JavaSparkContext CONTEXT = new JavaSparkContext(new SparkConf()
            .setMaster("local[2, 3]")
            .setAppName("tests")
            .set("spark.ui.enabled", "false")
            .set("spark.driver.host", "127.0.0.1")
            .set("spark.driver.bindAddress", "127.0.0.1"));

    static final SparkEngine SPARK = SparkEngine.of(CONTEXT);

    private LocalSpark() {}

    static boolean isFirstAttempt() {
        return TaskContext.get().attemptNumber() == 0;
    }

    static void await(BooleanSupplier condition) throws InterruptedException {
        long since = System.nanoTime();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - since > TimeUnit.SECONDS.toNanos(60)) {
                throw new AssertionError("It did not happen within a minute");
            }
            Thread.sleep(10);
        }
    }
}
