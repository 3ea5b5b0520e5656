package dev.holdall.internal.spill;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdall.engine.HoldallException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpillSpaceTest {
    @TempDir
    Path folder;

    private static byte[] random(int seed, int length) {
        byte[] bytes = new byte[length];
        new Random(seed).nextBytes(bytes);
        return bytes;
    }

    private static SpillBuffer spill(SpillSpace space, byte[] bytes) {
        SpillBuffer spill = space.newBuffer();
        spill.finishWith(bytes, bytes.length);
        return spill;
    }

    @Test
    void buffersShareOneFileWhoseRoomIsUsedAgain() throws IOException {
        int size = 2 * SpillFile.BLOCK_BYTES + 5;
        try (SpillSpace space = new SpillSpace(new Budget(0), folder)) {
            SpillBuffer kept = spill(space, random(0, size));
            for (int seed = 1; seed < 6; seed++) {
                try (SpillBuffer brief = spill(space, random(seed, size))) {
                    assertThat(brief.read(0, size, 50_000).readBytes(size)).isEqualTo(random(seed, size));
                }
            }
            assertThat(kept.load(0, size).getBuffer()).isEqualTo(random(0, size));
            try (Stream<Path> paths = Files.walk(folder)) {
                List<Path> files =
                        paths.filter(path -> path.toString().endsWith(".spill")).toList();
                assertThat(files).hasSize(1);
                assertThat(Files.size(files.get(0))).isLessThan(6L * SpillFile.BLOCK_BYTES);
            }
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void anInterruptOfOneReaderLeavesTheFileToTheOthers() {
        try (SpillSpace space = new SpillSpace(new Budget(0), folder)) {
            SpillBuffer spill = spill(space, random(1, 100));
            Thread.currentThread().interrupt();
            try {
                assertThatThrownBy(() -> spill.load(0, 100)).isInstanceOf(HoldallException.class);
            } finally {
                Thread.interrupted();
            }
            assertThat(spill.load(0, 100).getBuffer()).isEqualTo(random(1, 100));
        }
    }
}
