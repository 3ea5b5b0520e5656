package dev.holdall.io;

import static dev.holdall.io.Folders.contents;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdall.Bag;
import dev.holdall.ChildJvm;
import dev.holdall.Pass;
import dev.holdall.engine.HoldallException;
import dev.holdall.internal.files.Storages;
import dev.holdall.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A job with two outputs follows a rotating log, through failures and kills. Each ends with every line exactly once. */
@ExtendWith(Unlogged.class)
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ExactlyOnceTest {
    /** Only these decide what a run leaves behind if it can do nothing more. */
    private static final List<String> CHANGES = List.of("tryLock", "create", "write", "commit", "move", "delete");

    @TempDir
    Path dir;

    /** Each root has a checkpoint and outputs of its own, and reads the logs beside it. */
    private static void run(Path root, Storage storage) {
        try (Checkpoint done = Checkpoint.open(storage, root + "/state/done")) {
            run(root, storage, done);
        }
    }

    private static void run(Path root, Storage storage, Checkpoint done) {
        Bag<String> lines = Text.from(root.resolveSibling("logs") + "/app*")
                .storage(storage)
                .blockSize(2500)
                .since(done)
                .read();
        Pass pass = new Pass();
        pass.write(
                lines,
                Text.to(root + "/keyed/k={}/*.txt").storage(storage).append().advancing(done),
                line -> line.substring(0, 1));
        pass.write(
                lines, Text.to(root + "/plain/*.txt").storage(storage).append().advancing(done));
        pass.run();
    }

    /** As other programs see them, with whatever hidden files have been left. */
    private static List<String> linesIn(Path output) {
        return contents(output).values().stream()
                .flatMap(text -> new String(text.getBytes(ISO_8859_1), UTF_8).lines())
                .sorted()
                .toList();
    }

    private static void assertExactlyOnce(Path root, RotatingLog log) {
        run(root, Faults.none());
        List<String> expected = log.lines.stream().sorted().toList();
        for (String output : List.of("keyed", "plain")) {
            assertThat(linesIn(root.resolve(output))).isEqualTo(expected);
            assertThat(Text.read(root + "/" + output).count()).isEqualTo(expected.size());
        }
    }

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("seeds", 30));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void whateverHappensToTheLogBetweenRuns(long seed) throws IOException {
        RotatingLog log = new RotatingLog(dir.resolve("logs"), seed);
        List<String> read = new ArrayList<>();
        for (int night = 0; night <= 40; night++) {
            if (night < 40) {
                log.change();
            } else {
                log.end();
            }
            try (Checkpoint done = Checkpoint.open(Faults.none(), dir + "/done")) {
                read.addAll(Text.from(log.pattern())
                        .blockSize(301 + seed % 30 * (seed % 30) * 10)
                        .since(done)
                        .read()
                        .toList());
                done.commit();
            }
        }
        assertThat(read).containsExactlyInAnyOrderElementsOf(log.lines);
    }

    /** With {@code staysDown}, nothing after the nth operation works either, so the run cannot tidy up. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void whicheverOperationFails(boolean staysDown) throws IOException {
        RotatingLog log = new RotatingLog(dir.resolve("logs"), staysDown ? 2 : 3);
        log.finish();
        log.grow();
        run(dir.resolve("0"), Faults.none());
        Map<String, String> firstNight = contents(dir.resolve("0"));
        log.grow();
        log.change();

        List<Path> roots = new ArrayList<>();
        for (boolean failed = true; failed; ) {
            Path root = dir.resolve("" + (roots.size() + 1));
            roots.add(root);
            for (Map.Entry<String, String> file : firstNight.entrySet()) {
                Files.createDirectories(root.resolve(file.getKey()).getParent());
                Files.writeString(root.resolve(file.getKey()), file.getValue(), ISO_8859_1);
            }
            failed = runFailing(root, roots.size(), staysDown);
        }
        assertThat(roots).hasSizeGreaterThan(30);

        log.change();
        log.end();
        roots.parallelStream().forEach(root -> assertExactlyOnce(root, log));
    }

    /** Returns whether the run came as far as its nth operation. */
    private static boolean runFailing(Path root, int n, boolean staysDown) {
        AtomicInteger left = new AtomicInteger(n);
        Faults faults = new Faults((operation, path) -> {
            boolean counts = !staysDown || CHANGES.contains(operation);
            int count = counts ? left.decrementAndGet() : left.get();
            if (staysDown ? count <= 0 : count == 0) {
                throw new IOException("No space left on device");
            }
        });
        Storage failing = faults.over(Storages.local());
        try (Checkpoint done = Checkpoint.open(failing, root + "/state/done")) {
            try {
                run(root, failing, done);
            } catch (HoldallException e) {
                assertThat(e).hasStackTraceContaining("No space left");
                // A loop would try again with the checkpoint that it holds.
                if (n % 2 == 0) {
                    run(root, failing, done);
                }
            }
        } catch (HoldallException e) {
            assertThat(e).hasStackTraceContaining("No space left");
        }
        assertThat(faults.open).isEmpty();
        assertThat(Text.read(root + "/plain")
                        .filter(line -> line.contains("line"))
                        .toList())
                .doesNotHaveDuplicates();
        return left.get() <= 0;
    }

    /** Runs until its nth step of publishing, says so, and waits to be killed. */
    static final class Child {
        private Child() {}

        public static void main(String[] args) {
            AtomicInteger left = new AtomicInteger(Integer.parseInt(args[1]));
            Faults faults = new Faults((operation, path) -> {
                boolean publishes =
                        operation.equals("move") || (operation.equals("delete") && path.contains("/append-"));
                if (publishes && left.decrementAndGet() == 0) {
                    System.out.println("stopped");
                    while (true) {
                        LockSupport.park();
                    }
                }
            });
            run(Path.of(args[0]), faults.over(Storages.local()));
            System.out.println("finished");
        }
    }

    @Test
    void whereverTheJvmIsKilled() throws Exception {
        RotatingLog log = new RotatingLog(dir.resolve("logs"), 4);
        List<String> ends = new ArrayList<>();
        // Each child also has to recover from the one before it.
        for (int n = 1; !ends.contains("finished"); n += 2) {
            log.change();
            log.finish();
            log.grow();
            Process child = ChildJvm.of(List.of("-XX:TieredStopAtLevel=1"), Child.class, dir + "/job", "" + n)
                    .start();
            try {
                ends.add(child.inputReader().readLine());
                assertThat(ends).isSubsetOf("stopped", "finished");
                if (n == 3) {
                    assertThatThrownBy(() -> Checkpoint.open(dir + "/job/state/done"))
                            .hasMessageContaining("another job has it open");
                }
            } finally {
                child.destroyForcibly().waitFor();
            }
        }
        assertThat(ends).hasSizeGreaterThan(4);
        log.end();
        assertExactlyOnce(dir.resolve("job"), log);
    }
}
