package dev.holdall.io;

import static dev.holdall.io.Folders.contents;
import static dev.holdall.io.Folders.put;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.holdall.Bag;
import dev.holdall.Pass;
import dev.holdall.engine.HoldallException;
import dev.holdall.internal.files.Marker;
import dev.holdall.internal.files.Storages;
import dev.holdall.spi.storage.FileStorage;
import dev.holdall.text.Text;
import dev.holdall.text.TextOutput;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Readers and other writers that come while an output is being replaced. */
class PublishingTest {
    private static final Bag<String> OLD = Bag.of("o1", "o2", "o3", "o4");
    private static final Bag<String> FIRST = Bag.of("a1", "a2", "a3");
    private static final Bag<String> SECOND = Bag.of("b1", "b2");

    @TempDir
    Path dir;

    private static Storage hooked(FileStorage storage, Faults.Hook hook) {
        return new Faults(hook).over(storage);
    }

    private void leaveIncomplete() {
        TextOutput output = Text.to(dir + "/out/k={}/*.txt").replaceAll();
        OLD.write(output, line -> line);
        Storage failing = hooked(Storages.local(), (operation, path) -> {
            if (operation.equals("move") && path.contains("k=a2")) {
                throw new IOException("unplugged");
            }
        });
        assertThatThrownBy(() -> FIRST.write(output.storage(failing), line -> line))
                .hasMessageContaining("unplugged");
    }

    @Test
    void anIncompleteOutputIsRefusedHoweverItIsNamed() throws IOException {
        leaveIncomplete();
        Files.createSymbolicLink(dir.resolve("link"), dir.resolve("out/k=a1"));

        for (String files : List.of(
                "",
                "/out",
                "/out/",
                "/**/*.txt",
                "/out/*/*",
                "/out/k=a1",
                "/out/k=a1/00000.txt",
                "/out//k=a1/../k=a1",
                "/link")) {
            assertThatThrownBy(() -> Text.read(dir + files), "%s", files)
                    .isInstanceOf(HoldallException.class)
                    .hasMessageContainingAll("k={}/*.txt is incomplete", "Run that write again");
        }
    }

    @Test
    void replacingLargeFilesLeavesNoneOfThemOpen() throws IOException {
        TextOutput output = Text.to(dir + "/large/*.txt").overwrite();
        Bag.of("a", "b", "c").map(letter -> letter.repeat(2 << 20)).write(output);

        FIRST.write(output);

        assertThat(Text.read(dir + "/large/*.txt").toList()).containsExactly("a1", "a2", "a3");
        if (Files.isDirectory(Path.of("/proc/self/fd"))) {
            try (Stream<Path> open = Files.list(Path.of("/proc/self/fd"))) {
                assertThat(open.map(PublishingTest::target)).noneMatch(file -> file.contains(dir + "/large"));
            }
        }
    }

    private static String target(Path descriptor) {
        try {
            return Files.readSymbolicLink(descriptor).toString();
        } catch (IOException closedMeanwhile) {
            return "";
        }
    }

    @Test
    void itBlocksNoOtherFile() throws IOException {
        leaveIncomplete();
        put(dir.resolve("out/notes.txt"), "x\n");
        put(dir.resolve("out/k=a1/notes.txt"), "y\n");
        SECOND.write(Text.to(dir + "/out/*.log"));

        assertThat(Text.read(dir + "/out/**/notes.txt").toList()).containsExactly("y", "x");
        assertThat(Text.read(dir + "/out/*.log").toList()).containsExactly("b1", "b2");
        assertThatThrownBy(() -> Text.read(dir + "/out/k=a1")).hasMessageContaining("is incomplete");
    }

    @Test
    void aRerunRemovesFoldersThatAKillLeftEmpty() throws IOException {
        leaveIncomplete();
        Files.createDirectory(dir.resolve("out/k=a2"));

        Bag.of("z").write(Text.to(dir + "/out/k={}/*.txt").replaceAll(), line -> line);

        assertThat(contents(dir)).containsOnlyKeys("out/k=z/00000.txt");
    }

    @Test
    void lookingForMarkersCostsNoRequestForEachFile() {
        Bucket bucket = new Bucket();
        Bag<String> lines = Bag.range(0, 50, 50).map(Object::toString);
        lines.write(Text.to(Bucket.ROOT + "/keys/{}/*").storage(bucket), line -> line);
        List<String> parts =
                lines.write(Text.to(Bucket.ROOT + "/parts/*").storage(bucket)).files();
        List<String> requests = new ArrayList<>();
        Storage counting = hooked(bucket, (operation, path) -> requests.add(path));

        Text.from(Bucket.ROOT + "/keys").storage(counting).read();
        Text.from(parts).storage(counting).read();

        assertThat(requests)
                .filteredOn(path -> path.contains(Marker.HIDDEN_PREFIX))
                .hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/out/*.txt", "/out/all.txt", "/out/{}/*.txt"})
    void aReaderAtAnyMomentGetsTheOldOutputOrTheNewOrAnError(String path) {
        TextOutput output = Text.to(dir + path).replaceAll();
        write(OLD, output, path);
        List<Object> seen = new CopyOnWriteArrayList<>();
        Storage watched = hooked(Storages.local(), (operation, file) -> {
            try {
                seen.add(Text.read(dir + "/out").toList());
            } catch (HoldallException e) {
                assertThat(e.getMessage()).containsAnyOf("is incomplete", "No files match");
            }
        });

        write(FIRST, output.storage(watched), path);

        assertThat(seen).containsOnly(OLD.toList(), FIRST.toList());
    }

    private static void write(Bag<String> bag, TextOutput output, String path) {
        if (path.contains("{}")) {
            bag.write(output, line -> line);
        } else {
            bag.write(output);
        }
    }

    @Test
    void aWriteThatEndsWhileAReaderListsIsNotMissed() {
        TextOutput output = Text.to(dir + "/*.txt");
        CompletableFuture<Void> halfway = new CompletableFuture<>();
        CompletableFuture<Void> listed = new CompletableFuture<>();
        Storage pausing = hooked(Storages.local(), (operation, path) -> {
            if (operation.equals("move") && path.endsWith("00001.txt")) {
                halfway.complete(null);
                listed.join();
            }
        });
        CompletableFuture<Void> writer = CompletableFuture.runAsync(() -> FIRST.write(output.storage(pausing)));
        CompletableFuture.anyOf(halfway, writer).join();
        Storage slow = hooked(Storages.local(), (operation, path) -> {
            if (operation.equals("pin")) {
                listed.complete(null);
                writer.join();
            }
        });

        assertThat(Text.from(dir).storage(slow).read().toList()).isEqualTo(FIRST.toList());
    }

    @Test
    void aSecondWriterIsRefusedWhileTheFirstHoldsTheLock() {
        TextOutput output = Text.to(dir + "/out/*.txt").overwrite();

        Bag.of("first")
                .filter(line -> {
                    assertThatThrownBy(() -> SECOND.write(output)).hasMessageContaining("another job is writing it");
                    return SECOND.write(Text.to(dir + "/out/other.log")).records() == 2;
                })
                .write(output);

        assertThat(contents(dir)).isEqualTo(Map.of("out/00000.txt", "first\n", "out/other.log", "b1\nb2\n"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"/k={}/*.txt", "/k=a/{}.txt"})
    void outputsWhoseNamesOverlapAreNeverMixed(String path) {
        for (boolean nested : new boolean[] {false, true}) {
            AtomicBoolean met = new AtomicBoolean(true);
            for (int n = 1; met.getAndSet(false); n++) {
                Bucket bucket = new Bucket();
                Consumer<Storage> parts = storage -> FIRST.write(
                        Text.to(Bucket.ROOT + "/k=a/*.txt").storage(storage).overwrite());
                Consumer<Storage> keys = storage -> SECOND.write(
                        Text.to(Bucket.ROOT + path).storage(storage).replaceAll(),
                        line -> path.startsWith("/k=a") ? "0000" + line.charAt(1) : "a");
                AtomicInteger countdown = new AtomicInteger(n);
                Storage meeting = hooked(bucket, (operation, file) -> {
                    if (countdown.decrementAndGet() == 0) {
                        met.set(true);
                        Throwable refused = catchThrowable(() -> (nested ? keys : parts).accept(bucket));
                        assertThat(refused == null || refused.getMessage().contains("another output"))
                                .isTrue();
                    }
                });

                Throwable failure = catchThrowable(() -> (nested ? parts : keys).accept(meeting));

                assertThat(failure == null || failure.getMessage().contains("another job"))
                        .as("at operation %d: %s", n, failure)
                        .isTrue();
                assertThat(Text.from(Bucket.ROOT).storage(bucket).read().toList())
                        .as("at operation %d", n)
                        .isIn(FIRST.toList(), SECOND.toList());
            }
        }
    }

    @Test
    void outputsInOneFolderCanBeWrittenSideBySide() {
        IntStream.range(0, 4)
                .mapToObj(i -> CompletableFuture.runAsync(
                        () -> {
                            for (int run = 0; run < 5; run++) {
                                SECOND.write(
                                        Text.to(dir + "/out/w" + i + "-*.txt").overwrite());
                            }
                        },
                        task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);

        assertThat(contents(dir)).hasSize(8);
    }

    @Test
    void withoutLocksAWriterThatOvertakesAnotherNeverLeavesAMixture() {
        AtomicBoolean overtaken = new AtomicBoolean(true);
        for (int n = 1; overtaken.getAndSet(false); n++) {
            Bucket bucket = new Bucket();
            TextOutput output = Text.to(Bucket.ROOT + "/*.txt").storage(bucket).overwrite();
            OLD.write(output);
            AtomicInteger countdown = new AtomicInteger(n);
            Storage overtaking = hooked(bucket, (operation, path) -> {
                if (countdown.decrementAndGet() == 0) {
                    overtaken.set(true);
                    SECOND.write(output);
                }
            });

            Throwable failure = catchThrowable(() -> FIRST.write(output.storage(overtaking)));

            String when = "overtaken at operation " + n + ": " + failure;
            try {
                assertThat(Text.from(Bucket.ROOT).storage(bucket).read().toList())
                        .as(when)
                        .isIn(SECOND.toList(), failure == null ? FIRST.toList() : SECOND.toList());
            } catch (HoldallException e) {
                assertThat(e).as(when).hasMessageContaining("is incomplete");
                assertThat(failure).as(when).isInstanceOf(HoldallException.class);
            }
            SECOND.write(output);
            assertThat(bucket.contents()).as(when).containsOnlyKeys("00000.txt", "00001.txt");
        }
    }

    /** A link to itself cannot be opened, but could be renamed. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    @DisabledOnOs(OS.WINDOWS)
    void aLocalFileThatCannotBeForcedToDiskIsNotPublished(boolean inPass) {
        Encoding.WholeFile<String> spoiling = (elements, out) -> {
            try (Stream<Path> all = Files.walk(dir.resolve("spoilt"))) {
                Path staged = all.filter(Files::isRegularFile)
                        .filter(file -> file.getFileName().toString().matches("[-0-9a-f]{36}"))
                        .findFirst()
                        .orElseThrow();
                Files.delete(staged);
                Files.createSymbolicLink(staged, staged);
            }
            return elements.drainTo(new ArrayList<>()).size();
        };
        Bag<String> bag = Bag.of("a");
        Formats output = Formats.to(dir + "/spoilt/all", spoiling);
        Pass pass = new Pass();
        pass.write(bag, Text.to(dir + "/sound.txt"));
        pass.write(bag, output);

        assertThatThrownBy(inPass ? pass::run : () -> bag.write(output))
                .hasMessageStartingWith("Cannot write " + dir + "/spoilt/all")
                .hasRootCauseInstanceOf(FileSystemException.class);
        assertThat(Files.exists(dir.resolve("spoilt/all"), NOFOLLOW_LINKS)).isFalse();
        assertThat(dir.resolve("sound.txt")).doesNotExist();
    }

    @Test
    void filesAndTheMarkerAreOnDiskBeforeTheRenamesAndThoseBeforeTheMarkerGoes() {
        List<String> steps = new CopyOnWriteArrayList<>();
        Storage recording = hooked(
                Storages.local(),
                (operation, path) -> steps.add(operation + " "
                        + path.replace(dir.toString(), "out")
                                .replaceAll("out/.holdall-incomplete/.+", "marker")
                                .replaceAll("out/.holdall-incomplete", "markers")
                                .replaceAll("out/.holdall-.+", "staged")));

        SECOND.write(Text.to(dir + "/*").storage(recording));

        assertThat(steps)
                .containsSubsequence(
                        "sync staged",
                        "sync staged",
                        "sync staged",
                        "move marker",
                        "sync markers",
                        "sync out",
                        "move out/00000",
                        "move out/00001",
                        "sync out",
                        "delete marker");
    }
}
