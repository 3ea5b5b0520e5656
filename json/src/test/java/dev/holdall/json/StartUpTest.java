package dev.holdall.json;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdall.csv.Csv;
import dev.holdall.text.Logs;
import dev.holdall.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StartUpTest {
    record Item(int id) {}

    static final class PlainReads {
        public static void main(String[] args) {
            String folder = args[0];
            long read = Text.read(folder).count()
                    + Text.from(folder).blockSize(8).read().count()
                    + Json.read(folder + "/*.json", Item.class).count()
                    + Csv.read(folder + "/*.csv", Item.class).count()
                    + Logs.from(folder + "/*.log").logfmt(Item.class).count();
            System.out.println("read " + read);
        }
    }

    @Test
    void aPlainReadLoadsNothingOfCommonsIo(@TempDir Path temporary) throws IOException, InterruptedException {
        Path folder = Files.createDirectory(temporary.resolve("in"));
        Files.writeString(folder.resolve("a.json"), "{\"id\":1}\n{\"id\":2}");
        Files.writeString(folder.resolve("a.csv"), "\uFEFFid\n1\n");
        Files.writeString(folder.resolve("a.log"), "id=1\n");

        assertThat(SmallHeap.printedBy(PlainReads.class, folder, "-Xlog:class+load"))
                .contains("read 14")
                .anyMatch(line -> line.contains("dev.holdall.spi.format.Slice"))
                .noneMatch(line -> line.contains("org.apache.commons.io."));
    }
}
