package dev.holdall.examples.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdall.Bag;
import dev.holdall.s3.fixture.LocalS3;
import dev.holdall.spark.SparkEngine;
import dev.holdall.text.Text;
import dev.holdall.text.TextOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class GrowingOnS3Test {
    @RegisterExtension
    static final LocalS3 S3 = new LocalS3();

    /** A day, an hour and a number. */
    private static Bag<String> lines(long from, long to) {
        return Bag.range(from, to, 2).map(n -> n % 2 + " " + n % 3 + " " + n);
    }

    private static List<String> write(Bag<String> lines, TextOutput output) {
        return lines.write(output, line -> line.substring(0, 1), line -> line.substring(2, 3))
                .files();
    }

    @Test
    void sparkAppendsAndReplacesBySeveralKeysInFilesOfLimitedSize() throws IOException {
        SparkConf settings = new SparkConf()
                .setMaster("local[2]")
                .setAppName("growing")
                .set("spark.log.level", "WARN")
                .set("spark.ui.enabled", "false")
                .set("spark.driver.host", "127.0.0.1")
                .set("spark.driver.bindAddress", "127.0.0.1");
        TextOutput output = Text.to("s3://bucket/out/day={}/hour={}/*.txt").maxFileBytes(1000);
        try (JavaSparkContext context = new JavaSparkContext(settings)) {
            SparkEngine spark = SparkEngine.of(context);
            write(lines(0, 600).on(spark), output.append());
            write(lines(600, 1200).on(spark), output.append());
            assertThat(Text.read("s3://bucket/out").toList()).isEqualTo(byKey(lines(0, 1200)));

            Bag<String> newer = lines(1200, 3000).filter(line -> line.startsWith("1 2"));
            List<String> files = write(newer.on(spark), output.replaceKeys());

            List<String> stored = new ArrayList<>();
            for (String file : files) {
                byte[] bytes = S3.get(file.substring("s3://bucket/".length()));
                assertThat(bytes).hasSizeLessThanOrEqualTo(1000);
                stored.addAll(new String(bytes, UTF_8).lines().toList());
            }
            assertThat(stored).isEqualTo(newer.toList());
            assertThat(Text.read("s3://bucket/out").toList())
                    .isEqualTo(byKey(lines(0, 1200)
                            .filter(line -> !line.startsWith("1 2"))
                            .concat(newer)));
        }
    }

    private static List<String> byKey(Bag<String> lines) {
        return lines.sortBy(line -> line.substring(0, 3)).toList();
    }
}
