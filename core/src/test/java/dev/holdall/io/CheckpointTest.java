package dev.holdall.io;

import static dev.holdall.io.Folders.contents;
import static dev.holdall.io.RotatingLog.gzip;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdall.Bag;
import dev.holdall.ChildJvm;
import dev.holdall.Pass;
import dev.holdall.csv.Csv;
import dev.holdall.engine.HoldallException;
import dev.holdall.internal.files.KeyNames;
import dev.holdall.internal.files.Storages;
import dev.holdall.table.Table;
import dev.holdall.text.Logs;
import dev.holdall.text.Text;
import dev.holdall.text.TextOutput;
import dev.holdall.text.TextReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.logging.Filter;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(Unlogged.class)
class CheckpointTest {
    private static final Pattern ENTRY = Pattern.compile("[A-Z]");

    @TempDir
    Path logs;

    @TempDir
    Path dir;

    record Sale(int id, String note) {}

    record Count(int n) {}

    private Path add(String name, String text) throws IOException {
        return Files.writeString(logs.resolve(name), text, CREATE, APPEND);
    }

    private void age(String name, Duration time) throws IOException {
        Files.setLastModifiedTime(
                logs.resolve(name), FileTime.from(Instant.now().minus(time)));
    }

    private Checkpoint open() {
        return Checkpoint.open(Faults.none(), dir + "/done");
    }

    private TextReader text() {
        return Text.from(logs.toString());
    }

    private <T> List<T> run(Function<Checkpoint, Bag<T>> job) {
        try (Checkpoint done = open()) {
            List<T> records = job.apply(done).toList();
            done.commit();
            return records;
        }
    }

    private List<String> run(TextReader reader) {
        return run(done -> reader.since(done).read());
    }

    private List<String> run() {
        return run(text());
    }

    /** Adds the bytes a few at a time, with a run after each, and gives all that those runs have read. */
    private <T> List<T> trickle(byte[] bytes, Function<Checkpoint, Bag<T>> job) throws IOException {
        List<T> records = new ArrayList<>();
        Random random = new Random(bytes.length);
        for (int at = 0, step; at < bytes.length; at += step) {
            step = Math.min(bytes.length - at, (at == 0 ? 4 : 1) + random.nextInt(at % 5 == 0 ? 30 : 3));
            Files.write(logs.resolve("a.log"), Arrays.copyOfRange(bytes, at, at + step), CREATE, APPEND);
            records.addAll(run(job));
        }
        return records;
    }

    @Test
    void readsWhatIsNewUpToTheLastLineEnd() throws IOException {
        add("a.log", "one\ntw");
        assertThat(run()).containsExactly("one");
        assertThat(run()).isEmpty();
        add("a.log", "o\nthree\r");
        add("b.log", "four\n");
        assertThat(run()).containsExactly("two", "four");
        add("a.log", "\n");
        assertThat(run()).containsExactly("three");
    }

    @Test
    void onlyACommitMovesIt() throws IOException {
        add("a.log", "one\n");
        try (Checkpoint done = Checkpoint.open(dir.resolve("done"))) {
            Bag<String> lines = text().since(done).read();
            add("a.log", "two\n");
            assertThat(lines.toList()).containsExactly("one");
        }
        assertThat(run()).containsExactly("one", "two");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 1 << 20})
    void linesOfAnyEndingAfterAByteOrderMark(int blockSize) throws IOException {
        String text = "\uFEFFone\r\n\ntwö\rthree\n\r\nfour and more\nfive\n";
        assertThat(trickle(
                        text.getBytes(UTF_8),
                        done -> text().blockSize(blockSize).since(done).read()))
                .containsExactly("one", "", "twö", "three", "", "four and more", "five");
    }

    @Test
    void textThatIsTranscoded() throws IOException {
        assertThat(trickle(
                        "\uFEFFone\r\ntwö\r\nthree\r\n".getBytes(UTF_16LE),
                        done -> text().since(done).read()))
                .containsExactly("one", "twö", "three");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 1 << 20})
    void recordsThatADelimiterEnds(int blockSize) throws IOException {
        assertThat(trickle(
                        "a--\nb---c\nd----e--".repeat(3).getBytes(UTF_8),
                        done -> text().delimiter("--")
                                .blockSize(blockSize)
                                .since(done)
                                .read()))
                .isEqualTo(text().delimiter("--").read().toList());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 1 << 20})
    void anEntryWaitsForTheNextOne(int blockSize) throws IOException {
        TextReader entries = text().recordsStartingWith(ENTRY).blockSize(blockSize);
        assertThat(trickle(
                        "A fails\n at x\n at y\nB\nC fails\n at z\nD\n".getBytes(UTF_8),
                        done -> entries.since(done).read()))
                .containsExactly("A fails\n at x\n at y", "B", "C fails\n at z");
        age("a.log", Duration.ofHours(2));
        assertThat(run(entries)).containsExactly("D");
    }

    @Test
    void aRenamedLogIsFinishedOnceItsSuccessorHasBeenWrittenTo() throws IOException {
        TextReader entries = text().recordsStartingWith(ENTRY);
        add("app.log", "A\nB\n");
        assertThat(run(entries)).containsExactly("A");
        Files.move(logs.resolve("app.log"), logs.resolve("app.log.1"));
        add("app.log", "");
        assertThat(run(entries)).isEmpty();
        add("app.log.1", " at x");
        add("app.log", "C\n");
        assertThat(run(entries)).containsExactly("B\n at x");
    }

    @Test
    void aLastLineWithoutItsEndIsTakenAfterADay() throws IOException {
        add("a.log", "one\ntwo");
        age("a.log", Duration.ofHours(2));
        assertThat(run()).containsExactly("one");
        age("a.log", Duration.ofHours(25));
        assertThat(run(text().completeLinesOnly())).isEmpty();
        assertThat(run()).containsExactly("two");
        add("a.log", "\r\nthree\n");
        assertThat(run()).containsExactly("three");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 1 << 20})
    void csvKeepsItsHeaderAndItsQuotedLineEnds(int blockSize) throws IOException {
        String text = "note,id\r\nplain,1\r\n\"two\r\n9,lines\",2\r\n\"a \"\"b\"\"\",3\r\nlast,4\r\n";
        assertThat(trickle(
                        text.getBytes(UTF_8),
                        done -> Csv.from(logs).blockSize(blockSize).since(done).read(Sale.class)))
                .isEqualTo(Csv.from(logs).read(Sale.class).toList())
                .hasSize(4);
    }

    /** Reads the first text as finished, adds each other with a run after it, and gives the records and the bad ones. */
    private <T> List<Object> afterItSeemedFinished(
            BiFunction<Checkpoint, Consumer<BadRecord>, Bag<T>> job, String... texts) throws IOException {
        Files.deleteIfExists(logs.resolve("a.log"));
        Files.deleteIfExists(dir.resolve("done"));
        List<Object> all = new CopyOnWriteArrayList<>();
        for (String text : texts) {
            add("a.log", text);
            if (all.isEmpty()) {
                age("a.log", Duration.ofDays(2));
            }
            all.addAll(run(done -> job.apply(done, bad -> all.add("bad " + bad.line() + ": " + bad.text()))));
        }
        return all;
    }

    private List<Object> afterItSeemedFinished(TextReader reader, String... texts) throws IOException {
        return afterItSeemedFinished(
                (done, bad) -> reader.skipBadRecords(bad).since(done).read(), texts);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 1 << 20})
    void theRestOfARecordThatHasBeenReadIsNeverARecord(int blockSize) throws IOException {
        TextReader lines = text().blockSize(blockSize);
        assertThat(afterItSeemedFinished(lines, "a\nb", "c", "d\ne\n")).containsExactly("a", "b", "bad 2: cd", "e");
        assertThat(afterItSeemedFinished(lines, "a\r", "\n\nb\n")).containsExactly("a", "", "b");
        assertThat(afterItSeemedFinished(lines, "a\n", "\nb\n")).containsExactly("a", "", "b");
        assertThat(afterItSeemedFinished(lines.replaceInvalidBytes(), "a", "b\n", "c\n"))
                .containsExactly("a", "bad 1: b", "c");

        TextReader entries = lines.recordsStartingWith(ENTRY);
        assertThat(afterItSeemedFinished(entries, "A\n", " at x\n", " at y\nB\nC\n"))
                .containsExactly("A", "bad 2:  at x\n at y", "B");
        assertThat(afterItSeemedFinished(entries, "A\n", "B\n at x\nC\n")).containsExactly("A", "B\n at x");
        assertThat(afterItSeemedFinished(entries, "A", "\n\nB\nC\n")).containsExactly("A", "B");
        assertThat(afterItSeemedFinished(entries, "A", "B\nC\nD\n")).containsExactly("A", "bad 1: B", "C");

        TextReader delimited = lines.delimiter("--");
        assertThat(afterItSeemedFinished(delimited, "a--b", "c--d--")).containsExactly("a", "b", "bad 1: c--", "d");
        assertThat(afterItSeemedFinished(delimited, "a", "--b--")).containsExactly("a", "b");
        assertThat(afterItSeemedFinished(delimited, "a--", "b--")).containsExactly("a", "b");

        assertThat(afterItSeemedFinished(
                        (done, bad) -> Csv.from(logs)
                                .blockSize(blockSize)
                                .skipBadRecords(bad)
                                .since(done)
                                .read()
                                .as(Sale.class),
                        "id,note\n1,x",
                        "2,y\n3,z\n"))
                .containsExactly(new Sale(1, "x"), "bad 2: 2,y", new Sale(3, "z"));
    }

    @Test
    void aLineThatGoesOnAfterItWasReadFailsTheRun() throws IOException {
        add("a.log", "one\ntw");
        age("a.log", Duration.ofDays(2));
        assertThat(run()).containsExactly("one", "tw");
        add("a.log", "o\n");
        assertThatThrownBy(this::run).hasMessageContainingAll("a.log", "continues a record", "skipBadRecords()");
    }

    @Test
    void aFileThatGoesWhileItsLastRecordWaitsIsReported() throws IOException {
        add("a.log", "one\ntwo");
        add("b.log", "three");
        add("c.log", "four\n");
        add("d.log", "five");
        assertThat(run()).containsExactly("one", "four");
        for (String name : List.of("a.log", "b.log", "c.log")) {
            Files.delete(logs.resolve(name));
        }
        Files.move(logs.resolve("d.log"), logs.resolve("d.log.1"));
        List<String> warnings = warningsOf(() -> {
            assertThat(run()).isEmpty();
            assertThat(run()).isEmpty();
        });
        assertThat(warnings)
                .map(warning -> warning.substring(0, warning.indexOf(" is missing")))
                .containsExactly("a.log", "b.log");
    }

    /** The warnings about the logs, without their folder. */
    private List<String> warningsOf(Runnable runs) {
        List<String> warnings = new CopyOnWriteArrayList<>();
        Logger logger = Logger.getLogger("dev.holdall");
        Filter filter = logger.getFilter();
        Level level = logger.getLevel();
        logger.setLevel(Level.WARNING);
        logger.setFilter(record -> !warnings.add(record.getMessage()));
        try {
            runs.run();
        } finally {
            logger.setFilter(filter);
            logger.setLevel(level);
        }
        return warnings.stream()
                .filter(warning -> warning.contains(logs.toString()))
                .map(warning -> warning.replace(logs + "/", ""))
                .toList();
    }

    @Test
    void aFileThatIsRenamedDuringTheListingIsNotReadAgain() throws IOException {
        add("app.log.1", "one\n");
        add("app.log.2", "two\n");
        assertThat(run()).containsExactly("one", "two");
        List<String> pinned = new ArrayList<>();
        Storage rotating = new Faults((operation, path) -> {
                    if (operation.equals("pin") && pinned.add(path) && pinned.size() == 2) {
                        Files.move(Path.of(path), logs.resolve("app.log.3"));
                        Files.move(Path.of(pinned.get(0)), Path.of(path));
                    }
                })
                .over(Storages.local());
        assertThatThrownBy(() -> run(text().storage(rotating))).hasMessageContaining("moved or deleted");
        assertThat(run()).isEmpty();
    }

    @Test
    void aLongFileIsKnownAgainAfterManyRunsWithoutIt() throws IOException {
        add("app.log", "one\n");
        add("app.log.1", "line\n".repeat(1000));
        assertThat(run()).hasSize(1001);
        Files.move(logs.resolve("app.log.1"), dir.resolve("away"));
        for (int night = 0; night < 8; night++) {
            assertThat(run()).isEmpty();
        }
        Files.move(dir.resolve("away"), logs.resolve("app.log.2"));
        assertThat(run()).isEmpty();
    }

    @Test
    void ofLongFilesThatHaveGoneItKeepsTheLatestHundred() throws IOException {
        for (int night = 0; night < 12; night++) {
            for (int i = 0; i < 20; i++) {
                add(night + "x" + i + ".log", (night + " " + i).repeat(2000) + "\n");
                Files.deleteIfExists(logs.resolve(night - 1 + "x" + i + ".log"));
            }
            assertThat(run()).hasSize(20);
        }
        assertThat(Files.readAllLines(dir.resolve("done")))
                .filteredOn(line -> line.startsWith("file"))
                .hasSize(4 * 20 + 100)
                .noneMatch(line -> line.matches(".*/[012]x\\d+.log"));
    }

    /** Prints how often a run reads from the files. */
    static final class Child {
        private Child() {}

        public static void main(String[] args) {
            AtomicInteger reads = new AtomicInteger();
            Faults counting = new Faults((operation, path) -> reads.addAndGet(operation.equals("read") ? 1 : 0));
            try (Checkpoint done = Checkpoint.open(args[1])) {
                Text.from(args[0])
                        .storage(counting.over(Storages.local()))
                        .since(done)
                        .read();
            }
            System.out.println(reads);
        }
    }

    @Test
    void aLaterJvmReadsNothingOfAnUnchangedFile() throws Exception {
        Files.write(logs.resolve("app.log.1.gz"), gzip("one\n"));
        assertThat(run()).containsExactly("one");
        Process child = ChildJvm.of(List.of("-XX:TieredStopAtLevel=1"), Child.class, logs.toString(), dir + "/done")
                .start();
        try {
            assertThat(child.inputReader().readLine()).isEqualTo("0");
        } finally {
            child.destroyForcibly().waitFor();
        }
    }

    @Test
    void aWriteThatHasReturnedDoesNotDependOnAnotherThatIsUnderWay() throws IOException {
        add("a.log", "one\n");
        add("b.log", "two\n");
        try (Checkpoint done = open()) {
            Bag<String> first = Text.from(logs + "/a.log").since(done).read();
            Runnable write =
                    () -> first.write(Text.to(dir + "/a/*.txt").append().advancing(done));
            Bag<String> failing = Text.from(logs + "/b.log").since(done).read().map(line -> {
                write.run();
                throw new IllegalStateException("broken");
            });
            assertThatThrownBy(() ->
                            failing.write(Text.to(dir + "/b/*.txt").append().advancing(done)))
                    .hasMessageContaining("broken");
        }
        assertThat(Text.read(dir + "/a").toList()).containsExactly("one");
        assertThat(run()).containsExactly("two");
    }

    @Test
    void aPassAlsoAdvancesAReaderWhoseRecordsWentThroughAList() throws IOException {
        add("a.log", "one\n");
        add("b.log", "two\n");
        try (Checkpoint done = open()) {
            List<String> listed = Text.from(logs + "/b.log").since(done).read().toList();
            Pass pass = new Pass();
            pass.write(
                    Text.from(logs + "/a.log").since(done).read(),
                    Text.to(dir + "/a/*.txt").append().advancing(done));
            pass.write(Bag.from(listed, 1), Text.to(dir + "/b/*.txt").append().advancing(done));
            pass.run();
        }
        assertThat(run()).isEmpty();
    }

    @Test
    void anInterruptBetweenTwoOutputsDoesNotPartThem() throws IOException {
        Thread caller = Thread.currentThread();
        Storage interrupting = new Faults((operation, path) -> {
                    if (operation.equals("move")) {
                        caller.interrupt();
                    }
                })
                .over(Storages.local());
        Bag<String> lines = Bag.of("one");
        Pass pass = new Pass();
        pass.write(lines, Text.to(dir + "/a.txt").storage(interrupting));
        pass.write(lines, Text.to(dir + "/b.txt"));
        try {
            pass.run();
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
        assertThat(contents(dir)).containsOnlyKeys("a.txt", "b.txt");
    }

    @Test
    void aPatternMayMatchNothingOnceItHasMatched() throws IOException {
        assertThatThrownBy(this::run).hasMessageContaining("No files match");
        add("a.csv", "id,note\n1,x\n");
        assertThat(run()).hasSize(2);
        Files.move(logs.resolve("a.csv"), dir.resolve("away"));
        for (int night = 0; night < 2; night++) {
            assertThat(run()).isEmpty();
            assertThat(run(done -> Csv.from(logs.toString()).since(done).read(Sale.class)))
                    .isEmpty();
            try (Checkpoint done = open()) {
                assertThat(Csv.from(logs.toString()).since(done).read().count()).isZero();
                TextOutput output = Text.to(dir + "/out/*.txt").append().advancing(done);
                assertThat(text().skipBadRecords()
                                .since(done)
                                .read()
                                .write(output)
                                .files())
                        .isEmpty();
            }
        }
        assertThatThrownBy(() -> run(Text.from(logs + "/*.cvs"))).hasMessageContaining("No files match");
        Files.move(dir.resolve("away"), logs.resolve("a.csv"));
        assertThat(run()).isEmpty();
    }

    record Said(String stream, String message) {}

    @ParameterizedTest
    @ValueSource(ints = {7, 1 << 20})
    void aContainersPartialLinesAreJoinedAcrossRuns(int blockSize) throws IOException {
        String text =
                "@out P a\n@err F b\n@out P c\n@out F d\n@err F e\n@out P f\n".replace("@", "2024-01-01T00:00:00Z std");
        Function<Checkpoint, Bag<Said>> job =
                done -> Logs.from(logs).blockSize(blockSize).since(done).containers(Said.class);
        assertThat(trickle(text.getBytes(UTF_8), job))
                .containsExactly(new Said("stderr", "b"), new Said("stdout", "acd"), new Said("stderr", "e"));
        age("a.log", Duration.ofDays(2));
        assertThat(run(job)).containsExactly(new Said("stdout", "f"));
        assertThat(run(job)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"@err F b\n@out P a\n", "@out P a\n@err F b\n"})
    void aContainersPartialLinesAreJoinedAcrossARotationBetweenRuns(String before) throws IOException {
        Function<Checkpoint, Bag<Said>> job =
                done -> Logs.from(logs).since(done).containers(Said.class);
        Path log = add("0.log", before.replace("@", "2024-01-01T00:00:00Z std"));
        assertThat(run(job)).containsExactly(new Said("stderr", "b"));

        Files.move(log, logs.resolve("0.log.20240101-000000"));
        add("0.log", "2024-01-01T00:00:01Z stdout F c\n");

        assertThat(run(job)).containsExactly(new Said("stdout", "ac"));
        assertThat(run(job)).isEmpty();
    }

    @Test
    void theFieldsOfAnEarlierRunStillHold() throws IOException {
        String text = "#Fields: id note\n1 a\n2 b\n#Fields: note id\nc 3\nd 4\n";
        assertThat(trickle(
                        text.getBytes(UTF_8),
                        done -> Logs.from(logs).since(done).w3c(Sale.class)))
                .containsExactly(new Sale(1, "a"), new Sale(2, "b"), new Sale(3, "c"), new Sale(4, "d"));
    }

    @Test
    void aLayoutKeepsItsStackTracesWhole() throws IOException {
        record Logged(String level, String message) {}
        String text = "INFO - one\nERROR - two\n\tat x\n\tat y\nINFO - three\nINFO - four\n";
        assertThat(trickle(
                        text.getBytes(UTF_8),
                        done -> Logs.from(logs).since(done).layout("%p - %m%n", Logged.class)))
                .isEqualTo(Logs.from(logs).layout("%p - %m%n", Logged.class).take(3));
    }

    @Test
    void aLogThatWasTruncatedUnderItsWriterBeginsWithAHole() throws IOException {
        for (int night = 0; night < 3; night++) {
            Files.writeString(logs.resolve("app.log"), "\0".repeat(night * 5000) + "night " + night + "\n");
            assertThat(run()).containsExactly("night " + night);
        }
    }

    @Test
    void aTableOfNothingNewHasItsColumns() throws IOException {
        Function<Checkpoint, Bag<Sale>> job = done -> {
            Table table = Csv.from(logs).since(done).read();
            assertThat(table.schema().names()).containsExactly("id", "note");
            return table.as(Sale.class);
        };
        add("a.csv", "id,note\n1,x\n");
        assertThat(run(job)).containsExactly(new Sale(1, "x"));
        assertThat(run(job)).isEmpty();
        add("a.csv", "2,y\n");
        add("b.csv", "id,note\n3,z\n");
        assertThat(run(job)).containsExactly(new Sale(2, "y"), new Sale(3, "z"));
    }

    @Test
    void filesThatStartAlikeAreToldApart() throws IOException {
        String banner = "x".repeat(10_000);
        add("app.log", banner + "\nold\n");
        assertThat(run()).containsExactly(banner, "old");
        Files.delete(logs.resolve("app.log"));
        add("app.log", banner + "\nnew\nmore\n");
        assertThat(run()).containsExactly(banner, "new", "more");
    }

    @Test
    void equalFilesOfUnrelatedNamesAreBothRead() throws IOException {
        add("web1.log", "started\n");
        add("web2.log", "started\n");
        assertThat(run()).containsExactly("started", "started");
        add("web1.log", "one\n");
        add("web2.log", "two\n");
        add("web3.log", "started\n");
        assertThat(run()).containsExactly("one", "two", "started");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyBannerOfAnIdleLogIsRead(boolean truncates) throws IOException {
        Path live = logs.resolve("app.log");
        for (int night = 1; night < 5; night++) {
            add("app.log", "started\n");
            assertThat(run()).containsExactly("started");
            assertThat(run()).isEmpty();
            String rotated = "app.log-2024010" + night;
            if (truncates) {
                Files.copy(live, logs.resolve(rotated));
                assertThat(run()).isEmpty();
                Files.writeString(live, "");
                assertThat(run()).isEmpty();
            } else {
                Files.move(live, logs.resolve(rotated));
            }
            age(rotated, Duration.ofHours(1));
        }
    }

    @Test
    void aBannerIsNoCopyOfALogThatHasBeenReplaced() throws IOException {
        add("app.log", "started\n");
        assertThat(run()).containsExactly("started");
        Files.move(logs.resolve("app.log"), logs.resolve("app.log.1"));
        add("app.log", "started\none\n");
        Files.write(logs.resolve("app.log.1.gz"), gzip("started\n"));
        Files.delete(logs.resolve("app.log.1"));
        age("app.log.1.gz", Duration.ofHours(1));
        assertThat(run()).containsExactlyInAnyOrder("started", "one");

        // Two rotations between runs.
        Files.move(logs.resolve("app.log.1.gz"), logs.resolve("app.log.3.gz"));
        Files.move(logs.resolve("app.log"), logs.resolve("app.log.2"));
        add("app.log.1", "started\n");
        age("app.log.1", Duration.ofHours(1));
        add("app.log", "started\ntwo\n");
        assertThat(run()).containsExactlyInAnyOrder("started", "started", "two");
        assertThat(run()).isEmpty();
    }

    @Test
    void aBannerThatMayBeACopyIsLeftOutWithOneWarning() throws IOException {
        add("app.log", "started\n");
        assertThat(run()).containsExactly("started");
        add("app.log.1", "started\n");
        age("app.log.1", Duration.ofHours(1));
        add("app.log", "one\n");
        assertThat(warningsOf(() -> {
                    assertThat(run()).containsExactly("one");
                    assertThat(run()).isEmpty();
                }))
                .singleElement()
                .asString()
                .startsWith("app.log.1 is not read");
    }

    @Test
    void aLongCopyIsNoBannerWhateverItsTime() throws IOException {
        add("app.log", "line\n".repeat(1000));
        add("app.log.1", "line\n".repeat(1000));
        age("app.log.1", Duration.ofHours(1));
        assertThat(run()).hasSize(1000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"~", ".bak", ".orig"})
    void aFileThatAnEditorExtendsAndBacksUpIsNotReadAgain(String suffix) throws IOException {
        String text = "one\n";
        add("a.txt", text);
        assertThat(run()).containsExactly("one");
        for (String line : List.of("two", "three")) {
            Files.move(logs.resolve("a.txt"), logs.resolve("a.txt" + suffix), REPLACE_EXISTING);
            text += line + "\n";
            add("a.txt", text);
            assertThat(run()).containsExactly(line);
        }
    }

    @Test
    void aLongerLogWithTheSameBannerDoesNotTakeTheBookmark() throws IOException {
        add("web1.log", "started\n");
        assertThat(run()).containsExactly("started");
        add("web1.log", "one\n");
        add("web2.log", "started\ntwo and more\n");
        assertThat(run()).containsExactly("one", "started", "two and more");
    }

    @Test
    void aCopyDoesNotTakeTheBookmarkOfAnotherLogsBanner() throws IOException {
        add("app.log", "started\none\n");
        add("idle.log", "started\n");
        assertThat(run()).hasSize(3);
        Files.delete(logs.resolve("idle.log"));
        add("app.log.1", "started\none\n");
        assertThat(run()).isEmpty();
    }

    @Test
    void aCopyIsNotReadWhileItIsBeingCompressed() throws IOException {
        add("app.log", "one\ntwo\n");
        add("app.log.1", "one\n");
        assertThat(run()).containsExactly("one", "two");
        Files.writeString(logs.resolve("app.log"), "three\n");
        Files.write(logs.resolve("app.log.1.gz"), gzip("one\n"));
        assertThat(run()).containsExactly("three");
        Files.delete(logs.resolve("app.log.1"));
        assertThat(run()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"tryLock", "create", "write", "move"})
    void theRecordsOfAFailedWriteAreNotCommittedWithOthers(String failing) throws IOException {
        add("a.log", "one\n");
        add("b.log", "two\n");
        try (Checkpoint done = open()) {
            Bag<String> first = Text.from(logs + "/a.log").since(done).read();
            Bag<String> second = Text.from(logs + "/b.log").since(done).read();
            TextOutput output = Text.to(dir + "/out/*.txt").append().advancing(done);
            assertThatThrownBy(() -> first.write(output.storage(failingAt(failing, ""))))
                    .hasStackTraceContaining("unreachable");
            Bag<String> listed = Bag.from(second.toList(), 1);
            TextOutput other = Text.to(dir + "/other/*.txt").append().advancing(done);
            assertThatThrownBy(done::commit).hasMessageContaining("out/*.txt has failed");
            assertThatThrownBy(() -> listed.write(other)).hasMessageContaining("out/*.txt has failed");
            second.write(other);
        }
        assertThat(Text.read(dir + "/other").toList()).containsExactly("two");
        assertThat(run()).containsExactly("one");
    }

    @Test
    void aFailedWriteOfAListCanBeRunAgain() throws IOException {
        add("a.log", "one\n");
        try (Checkpoint done = open()) {
            Bag<String> listed = Bag.from(text().since(done).read().toList(), 1);
            TextOutput output = Text.to(dir + "/out/*.txt").append().advancing(done);
            assertThatThrownBy(() -> listed.write(output.storage(failingAt("move", ""))))
                    .hasStackTraceContaining("unreachable");
            listed.write(output);
            done.commit();
        }
        assertThat(Text.read(dir + "/out").toList()).containsExactly("one");
        assertThat(run()).isEmpty();
    }

    private static Storage failingAt(String failing, String partOfPath) {
        return new Faults((operation, path) -> {
                    if (operation.equals(failing) && path.contains(partOfPath)) {
                        throw new IOException("unreachable");
                    }
                })
                .over(Storages.local());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCommittedAppendSurvivesAMoveOfItsOutput(boolean usesDefaultStorage) throws IOException {
        add("a.log", "one\n");
        try (Checkpoint done = open()) {
            TextOutput output = Text.to(dir + "/out/*.txt").append().advancing(done);
            assertThatThrownBy(() -> text().since(done).read().write(output.storage(failingAt("delete", "/append-"))))
                    .hasMessageContaining("unreachable");
        }
        if (usesDefaultStorage) {
            String body = Files.readString(dir.resolve("done"))
                    .replace("append given", "append default")
                    .replaceFirst("checksum \\w+\n$", "");
            Files.writeString(
                    dir.resolve("done"),
                    body + "checksum " + KeyNames.digest(body).substring(0, 16) + "\n");
        }
        Files.move(dir.resolve("out"), dir.resolve("moved"));
        add("a.log", "two\n");
        try (Checkpoint done = open()) {
            text().since(done)
                    .read()
                    .write(Text.to(dir + "/moved/*.txt").append().advancing(done));
        }
        assertThat(Text.read(dir + "/moved").toList()).containsExactly("one", "two");
        assertThat(Files.readAllLines(dir.resolve("done"))).noneMatch(line -> line.startsWith("append"));
    }

    @Test
    void aCopyThatLacksTheLastLinesIsNotReadAgain() throws IOException {
        add("app.log", "one\ntwo\n");
        add("app.log.1", "one\n");
        assertThat(run()).containsExactly("one", "two");
        Files.writeString(logs.resolve("app.log"), "three\n");
        assertThat(run()).containsExactly("three");
        Files.delete(logs.resolve("app.log.1"));
        Files.write(logs.resolve("app.log.2.gz"), gzip("one\n"));
        assertThat(run()).isEmpty();
    }

    @Test
    void aCopyIsReadIfItsOriginalIsEmptiedWhileAnEntryWaits() throws IOException {
        TextReader entries = text().recordsStartingWith(ENTRY);
        add("app.log", "A\n at x\n");
        add("app.log.1", "A\n at x\n");
        assertThat(run(entries)).isEmpty();
        Files.writeString(logs.resolve("app.log"), "B\n");
        assertThat(run(entries)).containsExactly("A\n at x");
    }

    @Test
    void aDamagedArchiveFailsTheRun() throws IOException {
        add("app.log", "one\n");
        Files.write(logs.resolve("app.log.1.gz"), Arrays.copyOf(gzip("zero\n"), 15));
        assertThatThrownBy(this::run).hasMessageContainingAll("app.log.1.gz", "truncated");
    }

    @Test
    void anotherPatternGoesOnWhereTheOldOneStopped() throws IOException {
        add("a.log", "one\n");
        assertThat(run(Text.from(logs + "/a.log"))).containsExactly("one");
        add("a.log", "two\n");
        add("b.log", "one\n");
        assertThat(run(Text.from(logs + "/b.log"))).containsExactly("one");
        for (int i = 0; i < 5; i++) {
            assertThat(run(Text.from(logs + "/b.log"))).isEmpty();
        }
        assertThat(run()).containsExactly("two");
    }

    @Test
    void errorsNameTheLineInTheFile() throws IOException {
        List<BadRecord> bad = new CopyOnWriteArrayList<>();
        Function<Checkpoint, Bag<Count>> job =
                done -> text().skipBadRecords(bad::add).since(done).read(Pattern.compile("(?<n>\\d+)"), Count.class);
        add("a.log", "1\r\n2\n");
        assertThat(run(job)).hasSize(2);
        add("a.log", "only a bad line\n");
        assertThat(run(job)).isEmpty();
        Files.write(logs.resolve("a.log.1.gz"), gzip(Files.readString(logs.resolve("a.log")) + "4\nbad\n"));
        Files.delete(logs.resolve("a.log"));
        assertThat(run(job)).containsExactly(new Count(4));
        assertThat(bad).extracting(BadRecord::line).containsExactly(3L, 5L);
    }

    @Test
    void aFirstRunWithOnlyBadRecordsFails() throws IOException {
        add("a.log", "another format\n");
        assertThatThrownBy(() -> run(
                        done -> text().skipBadRecords().since(done).read(Pattern.compile("(?<n>\\d+)"), Count.class)))
                .hasMessageContaining("no good one");
    }

    @Test
    void aRerunReadsNeitherOldLinesNorFilesThatWereOnlyRenamed() throws IOException {
        add("app.log", "123456789\n".repeat(1_000_000));
        String noise = new Random(1).longs(200_000).mapToObj(n -> n + "\n").collect(joining());
        Files.write(logs.resolve("app.log.1.gz"), gzip(noise));
        AtomicInteger reads = new AtomicInteger();
        TextReader counted = text().storage(
                        new Faults((operation, path) -> reads.addAndGet(operation.equals("readBytes") ? 1 : 0))
                                .over(Storages.local()));
        Function<Checkpoint, Bag<Long>> job = done ->
                counted.since(done).read().located().map(found -> found.line()).filter(line -> line > 1_000_000);
        assertThat(run(job)).isEmpty();
        int first = reads.getAndSet(0);
        Files.move(logs.resolve("app.log.1.gz"), logs.resolve("app.log.2.gz"));
        add("app.log", "new\n");
        assertThat(run(job)).containsExactly(1_000_001L);
        assertThat(reads.get()).isLessThan(first / 8);
    }

    @Test
    void itForgetsFilesThatHaveGoneButNotAtOnce() throws IOException {
        for (int night = 0; night < 20; night++) {
            add(night + ".log", "night " + night + "\n");
            Files.deleteIfExists(logs.resolve(night - 1 + ".log"));
            assertThat(run()).containsExactly("night " + night);
        }
        assertThat(Files.readAllLines(dir.resolve("done"))).hasSize(8);
        add("again.log", "night 18\n");
        assertThat(run()).isEmpty();
    }

    @Test
    void itsFileIsReadable() throws IOException {
        add("100% a\nb.log", "one\ntwo\n");
        assertThat(run()).hasSize(2);
        assertThat(Files.readString(dir.resolve("done")).replace(logs.toString(), "LOGS"))
                .matches("""
                        holdall checkpoint 1
                        id \\S+
                        reader UTF-8 LOGS
                        file 8 2 c3f9c8c283a2b1f2 c3f9c8c283a2b1f2 \\w{16} \\w{16} 0 LOGS/100%25 a%0ab.log
                        checksum \\w{16}
                        """);
        assertThat(run()).isEmpty();
        assertThat(contents(dir)).containsOnlyKeys("done");
    }

    @Test
    void anyDamageToItIsRefused() throws IOException {
        add("a.log", "one\n");
        assertThat(run()).hasSize(1);
        byte[] whole = Files.readAllBytes(dir.resolve("done"));
        for (int at = 0; at < whole.length; at++) {
            byte[] changed = whole.clone();
            changed[at] ^= 2;
            for (byte[] damaged : List.of(changed, Arrays.copyOf(whole, at))) {
                Files.write(dir.resolve("done"), damaged);
                assertThatThrownBy(this::open).hasMessageMatching(".*done: it (is damaged|has version 3, which).*");
            }
        }
    }

    @Test
    void itHasOneHolderAtATime() {
        Checkpoint first = Checkpoint.open(dir + "/state/done");
        assertThatThrownBy(() -> Checkpoint.open(dir + "/state/done")).hasMessageContaining("another job has it open");
        first.close();
        assertThatThrownBy(first::commit).hasMessageContaining("has been closed");
        Checkpoint.open(dir + "/state/done").close();
        assertThatThrownBy(() -> Checkpoint.open(dir + "/state")).hasMessageContaining("is a folder");
        assertThatThrownBy(() -> Checkpoint.open("s3://bucket/done")).hasMessageContaining("must be a local file");
    }

    @Test
    void otherDecodingIsRefusedWhereItHidesAFile() throws IOException {
        Files.write(logs.resolve("a.log"), new byte[] {'a', '\n', 'b', (byte) 0xFF, '\n'});
        assertThat(run(text().skipBadRecords())).containsExactly("a");
        add("a.log", "c\n");
        assertThatThrownBy(() -> run(text().replaceInvalidBytes())).hasMessageContaining("Cannot tell whether");
    }

    @Test
    void aStreamIsRefused() {
        assertThatThrownBy(() -> run(Text.from(new ByteArrayInputStream(new byte[] {'\n'}))))
                .hasMessageContaining("Save it to a file");
    }

    @Test
    void aLoopFollowsALog() throws IOException {
        try (Checkpoint done = Checkpoint.open(dir + "/done")) {
            for (String text : List.of("one\nt", "", "wo\n", "three\n")) {
                add("a.log", text);
                text().since(done)
                        .read()
                        .write(Text.to(dir + "/out/*.txt").append().advancing(done));
            }
        }
        assertThat(contents(dir.resolve("out")).values()).containsExactly("one\n", "two\n", "three\n");
    }

    @Test
    void aBagAdvancesItOnceAndAsFarAsItHasRead() throws IOException {
        try (Checkpoint done = open()) {
            TextOutput output = Text.to(dir + "/out/*.txt").advancing(done);
            add("a.log", "one\n");
            Bag<String> lines = text().since(done).read();
            add("a.log", "two\n");
            assertThat(text().since(done).read().count()).isEqualTo(2);

            assertThatThrownBy(() -> lines.write(output)).hasMessageContaining("needs append()");
            lines.write(output.append());
            assertThatThrownBy(() -> lines.write(output.append())).hasMessageContaining("in a Pass");
            assertThatThrownBy(() -> Bag.of("x").write(output.append())).hasMessageContaining("nothing has been read");
        }
        assertThat(contents(dir.resolve("out")).values()).containsExactly("one\n");
        assertThat(run()).containsExactly("two");
    }

    @Test
    void noOutputOfAPassIsKeptIfALaterOneCannotBePublished() throws IOException {
        add("a.log", "one\n");
        Storage full = failingAt("move", "");
        try (Checkpoint done = open()) {
            Bag<String> lines = text().since(done).read();
            Pass pass = new Pass();
            pass.write(lines, Text.to(dir + "/a/*.txt").append().advancing(done));
            pass.write(lines, Text.to(dir + "/b/*.txt").append().advancing(done).storage(full));
            assertThatThrownBy(pass::run).isInstanceOf(HoldallException.class);
        }
        assertThat(contents(dir).values()).doesNotContain("one\n");
        assertThat(run()).containsExactly("one");
    }

    @Test
    void anAppendWithoutItLeavesACommittedAppendAlone() throws IOException {
        add("a.log", "one\n");
        Storage stuck = failingAt("delete", "/append-");
        TextOutput output = Text.to(dir + "/out/*.txt").append();
        try (Checkpoint done = open()) {
            assertThatThrownBy(() -> text().since(done)
                            .read()
                            .write(output.advancing(done).storage(stuck)))
                    .hasMessageContaining("unreachable");
        }
        Bag.of("other").write(output);
        assertThat(Text.read(dir + "/out").toList()).containsExactly("other");
        try (Checkpoint done = open()) {
            text().since(done).read().write(output.advancing(done));
        }
        assertThat(Text.read(dir + "/out").toList()).containsExactly("one", "other");
    }
}
