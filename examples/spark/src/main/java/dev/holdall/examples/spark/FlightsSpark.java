package dev.holdall.examples.spark;

import dev.holdall.examples.Example;
import dev.holdall.examples.Flights;
import dev.holdall.spark.SparkEngine;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** The flights example on Spark. Nothing but the engine differs. */
public final class FlightsSpark {
    private FlightsSpark() {}

    public static void main(String[] args) {
        Example.run(args, "flights-spark FILE [OUT]", 1, 2, (arguments, localEngine) -> {
            if (List.of(args).contains("--dashboard")) {
                throw new Example.Usage("The dashboard shows local jobs. Spark has a page of its own");
            }
            try (JavaSparkContext spark = new JavaSparkContext(new SparkConf().setAppName("flights"))) {
                String folder = arguments.size() > 1 ? arguments.get(1) : null;
                Flights.run(arguments.get(0), folder, SparkEngine.of(spark), System.out);
            }
        });
    }
}
