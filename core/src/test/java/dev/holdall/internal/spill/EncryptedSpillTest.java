package dev.holdall.internal.spill;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdall.internal.codec.ClassTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EncryptedSpillTest {
    @TempDir
    Path folder;

    @Test
    void anyRangeIsReadBackAndNoTwoBuffersLookAlike() throws IOException {
        Random random = new Random(1);
        byte[] text = "a secret line\n".repeat(30_000).getBytes(ISO_8859_1);
        try (SpillSpace space = new SpillSpace(new Budget(200_000), folder, "setting", new ClassTable(), true)) {
            for (int file = 0; file < 2; file++) {
                SpillBuffer spill = space.newBuffer();
                for (int at = 0; at < text.length; ) {
                    int length = Math.min(text.length - at, random.nextInt(40_000));
                    spill.append(text, at, length);
                    at += length;
                }
                spill.finish();
                for (int range = 0; range < 50; range++) {
                    int from = random.nextInt(text.length);
                    int to = random.nextInt(from, text.length + 1);
                    assertThat(spill.read(from, to, random.nextInt(1000, 70_000))
                                    .readBytes(to - from))
                            .isEqualTo(Arrays.copyOfRange(text, from, to));
                }
            }

            List<String> blocks = new ArrayList<>();
            try (Stream<Path> paths = Files.walk(folder)) {
                for (Path path :
                        paths.filter(each -> each.toString().endsWith(".spill")).toList()) {
                    String stored = Files.readString(path, ISO_8859_1);
                    assertThat(stored.contains("secret")).isFalse();
                    for (int at = 0; at < stored.length(); at += 16) {
                        blocks.add(stored.substring(at, at + 16));
                    }
                }
            }
            // The file has a gap where a buffer does not fill its last block.
            blocks.removeIf("\0".repeat(16)::equals);
            assertThat(blocks.stream().distinct().count()).isEqualTo(2L * text.length / 16);
        }
    }
}
