package dev.holdall.io;

import static dev.holdall.io.Folders.contents;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdall.Bag;
import dev.holdall.text.Text;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileOutputTest {
    @TempDir
    Path dir;

    @Test
    void writesPartsSingleFilesAndKeys() {
        Bag<String> bag = Bag.of("a", "b");
        bag.write(Text.to(dir + "/out/*.txt"));
        bag.write(Text.to(dir + "/all.txt"));
        bag.write(Text.to(dir + "/k={}/*.txt"), line -> line);

        assertThat(contents(dir))
                .isEqualTo(Map.of(
                        "out/00000.txt", "a\n",
                        "out/00001.txt", "b\n",
                        "all.txt", "a\nb\n",
                        "k=a/00000.txt", "a\n",
                        "k=b/00000.txt", "b\n"));
    }
}
