package dev.holdall.io;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdall.Bag;
import dev.holdall.engine.HoldallException;
import dev.holdall.text.Text;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SnapshotTest {
    @TempDir
    Path folder;

    private Path file;
    private Bag<String> bag;

    @BeforeEach
    void makeTheBag() throws IOException {
        file = Files.writeString(folder.resolve("app.log"), "one\ntwo\n");
        Files.setLastModifiedTime(file, FileTime.fromMillis(1_700_000_000_000L));
        bag = Text.from(folder).blockSize(5).skipBadRecords().read();
    }

    @Test
    void whatIsAddedLaterIsNotRead() throws IOException {
        Files.writeString(file, "three\n", APPEND);
        Files.writeString(folder.resolve("new.log"), "four\n");

        assertThat(bag.toList()).containsExactly("one", "two");
    }

    @ParameterizedTest
    @ValueSource(strings = {"one\n", "ONE\nTWO\n", "emptied and filled again\n"})
    void aFileThatIsWrittenOverIsAnError(String text) throws IOException {
        Files.writeString(file, text);

        assertRefused(text.length() < 8 ? "shrunk" : "replaced");
    }

    @Test
    void soIsOneThatIsRotatedOrReplaced() throws IOException {
        Files.move(file, folder.resolve("app.log.1"));
        assertRefused("moved or deleted");

        Files.move(Files.writeString(folder.resolve("next"), "one\ntwo\nthree\n"), file, REPLACE_EXISTING);
        assertRefused("replaced");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 3_000_000, 5_999_990})
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "a mapped file cannot be cut there")
    void soIsOneThatIsCutWhileItsPagesAreMapped(int length) throws IOException {
        Files.writeString(file, "123456789\n".repeat(600_000));
        AtomicBoolean cut = new AtomicBoolean();
        bag = Text.from(file).skipBadRecords().read().map(line -> {
            if (!cut.getAndSet(true)) {
                try (FileChannel channel = FileChannel.open(file, WRITE)) {
                    channel.truncate(length);
                }
            }
            return line;
        });

        assertRefused("shrunk");
    }

    private void assertRefused(String reason) {
        assertThatThrownBy(bag::toList)
                .isInstanceOf(HoldallException.class)
                .hasMessageContainingAll(file.toString(), reason);
    }
}
