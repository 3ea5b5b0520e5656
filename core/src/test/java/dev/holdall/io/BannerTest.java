package dev.holdall.io;

import static dev.holdall.io.RotatingLog.gzip;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdall.internal.files.Storages;
import dev.holdall.spi.storage.FileStorage;
import dev.holdall.spi.storage.StoredFile;
import dev.holdall.text.Text;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Filter;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A checkpoint tells a log that got no further than its banner from a copy, and from other such logs. */
class BannerTest {
    private final Logger logger = Logger.getLogger("dev.holdall");
    private final Filter filter = logger.getFilter();
    private final Level level = logger.getLevel();
    private final List<String> warnings = new ArrayList<>();
    private Instant clock = Instant.now().minus(Duration.ofHours(10));
    private Storage storage = Faults.none();

    @TempDir
    Path logs;

    @TempDir
    Path dir;

    @BeforeEach
    void collectWarnings() {
        logger.setLevel(Level.WARNING);
        logger.setFilter(record -> !warnings.add(record.getMessage().replace(logs + "/", "")));
    }

    @AfterEach
    void restoreLogger() {
        logger.setFilter(filter);
        logger.setLevel(level);
    }

    /** Writes a file in place, later than any before it. */
    private void put(String name, String text) throws IOException {
        clock = clock.plusSeconds(1);
        Files.write(logs.resolve(name), name.endsWith(".gz") ? gzip(text) : text.getBytes(UTF_8));
        Files.setLastModifiedTime(logs.resolve(name), FileTime.from(clock));
    }

    private List<String> run() {
        try (Checkpoint done = Checkpoint.open(Faults.none(), dir + "/done")) {
            List<String> lines = Text.from(logs.toString())
                    .storage(storage)
                    .since(done)
                    .read()
                    .toList();
            done.commit();
            return lines;
        }
    }

    /** The local files as S3 would show them: without times, and with versions that depend only on their content. */
    private static Storage objects() {
        FileStorage local = Storages.local();
        return Faults.proxy(Storage.class, (method, args) -> switch (method.getName()) {
            case "isObjectStore" -> true;
            case "lastModified" -> null;
            case "pin" -> {
                StoredFile file = (StoredFile) args[0];
                int digest = Files.readString(Path.of(file.path()), ISO_8859_1).hashCode();
                yield new StoredFile(file.path(), false, file.length(), "" + digest);
            }
            case "read" -> {
                byte[] bytes = Files.readAllBytes(Path.of(((StoredFile) args[0]).path()));
                int from = (int) (long) args[1];
                yield new ByteArrayInputStream(bytes, from, (int) Math.min((long) args[2], bytes.length) - from);
            }
            default -> Faults.call(local, method, args);
        });
    }

    @ParameterizedTest
    @CsvSource({
        "app.log.1, app.log.2, 1, false",
        "app.log.1, app.log.2, 1000, false",
        "app.log.1, app.log.2, 1, true",
        "app.log.1.gz, app.log.2.gz, 1000, true",
        "app.1.log, app.2.log, 1, false",
        "app-2024-01-02-1.log.gz, app-2024-01-01-1.log.gz, 1, false",
        "app.log.old, app.log.older, 1, false"
    })
    void anotherLogShowsWhatTheBannerIs(String idle, String older, int repeats, boolean onObjectStore)
            throws IOException {
        storage = onObjectStore ? objects() : storage;
        String banner = "started".repeat(repeats);
        put(older, banner + "\none\n");
        put(idle, banner + "\n");
        put("app.log", banner + "\ntwo\n");
        assertThat(run()).containsExactlyInAnyOrder(banner, banner, banner, "one", "two");
        assertThat(run()).isEmpty();
        assertThat(warnings).isEmpty();
    }

    /** With copy and with copytruncate, logrotate leaves the same two files. Only the next rotation tells which it was. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void twoHistoriesThatLeaveTheSameFiles(boolean truncates) throws IOException {
        put("app.log", "started\n");
        assertThat(run()).containsExactly("started");
        put("app.log.1", "started\n");
        if (truncates) {
            put("app.log", "");
        }
        put("app.log", "started\none\n");
        assertThat(run()).containsExactly("one");

        Files.move(logs.resolve("app.log.1"), logs.resolve("app.log.2"));
        put("app.log.1", "started\none\n");
        put("app.log", truncates ? "started\ntwo\n" : "started\none\ntwo\n");
        assertThat(run())
                .containsExactlyInAnyOrderElementsOf(truncates ? List.of("started", "started", "two") : List.of("two"));
        assertThat(run()).isEmpty();
        assertThat(warnings.get(0)).startsWith("app.log.1 is not read for now");
    }

    @ParameterizedTest
    @CsvSource({"a.log.1, a.log, false", "a.log.1, a.log, true", "a.log, a-2.log, false", "a.log, a-2.log, true"})
    void theWayOutOfTheWarningWorks(String shorter, String longer, boolean onObjectStore) throws IOException {
        storage = onObjectStore ? objects() : storage;
        put(shorter, "started\n");
        put(longer, "started\none\n");
        assertThat(run()).containsExactly("started", "one");
        assertThat(warnings)
                .singleElement()
                .asString()
                .startsWith(shorter + " is not read")
                .contains("give it a name");
        Files.move(logs.resolve(shorter), logs.resolve("own-" + shorter));
        assertThat(run()).containsExactly("started");
        assertThat(run()).isEmpty();
    }

    @Test
    void aLogWithAWordMoreInItsNameIsNoCopy() throws IOException {
        put("app.log", "started\none\n");
        put("app-error.log", "started\n");
        assertThat(run()).containsExactly("started", "started", "one");
    }

    /** Each night the logs move on by one of three names, and the oldest is deleted. */
    @ParameterizedTest
    @CsvSource({"false, 1, 2, 3", "false, 3, 2, 1", "true, 1, 2, 3", "true, 3, 2, 1"})
    void theBannerOfADeletedLogDoesNotHideALaterOne(boolean onObjectStore, int newest, int middle, int oldest)
            throws IOException {
        storage = onObjectStore ? objects() : storage;
        List<String> names =
                List.of("app.log", "app-" + newest + ".log", "app-" + middle + ".log", "app-" + oldest + ".log");
        List<String> written = new ArrayList<>();
        List<String> read = new ArrayList<>();
        for (char night : "x--x-xx-xx".toCharArray()) {
            Files.deleteIfExists(logs.resolve(names.get(3)));
            for (int i = 2; i >= 0; i--) {
                if (Files.exists(logs.resolve(names.get(i)))) {
                    Files.move(logs.resolve(names.get(i)), logs.resolve(names.get(i + 1)));
                }
            }
            String text = night == '-' ? "started\n" : "started\nline " + written.size() + "\n";
            put("app.log", text);
            written.addAll(text.lines().toList());
            read.addAll(run());
        }
        assertThat(read).containsExactlyInAnyOrderElementsOf(written);
    }

    @ParameterizedTest
    @CsvSource({"false, ''", "false, .gz", "true, ''", "true, .gz"})
    void copiesOfALogThatIsNeverEmptiedAreNotRead(boolean onObjectStore, String extension) throws IOException {
        storage = onObjectStore ? objects() : storage;
        String text = "";
        for (int night = 1; night < 5; night++) {
            text += "line " + night + "\n";
            put("app.log", text);
            assertThat(run()).containsExactly("line " + night);
            put("app.log-2024010" + night + extension, text);
        }
    }

    @Test
    void theOnlyRotatedFileMayHaveBeenTouchedOrReplaced() throws IOException {
        put("app.log.1", "started\n");
        put("app.log", "started\n");
        assertThat(run()).hasSize(2);
        put("app.log.1", "started\n");
        put("app.log", "started\n");
        assertThat(run()).isEmpty();
        assertThat(warnings).singleElement().asString().contains("8 bytes of app.log.1", "keep more rotated files");
    }
}
