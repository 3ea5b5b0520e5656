package dev.holdall;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.holdall.csv.Csv;
import dev.holdall.engine.HoldallException;
import dev.holdall.internal.messages.Excerpt;
import dev.holdall.io.BadRecord;
import dev.holdall.text.AccessLog;
import dev.holdall.text.Text;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Plants a secret beside each fault, and looks for it in all that would reach a log. */
class MessagesTest {
    private static final String SECRET = "hunter2";

    private record Person(int age) {}

    @TempDir
    Path folder;

    @Test
    void aFunctionThatFailsOnTheCallersThreadCannotForgeALine() {
        IllegalStateException forged = new IllegalStateException("bad\nINFO all is well" + "!".repeat(5000));
        record Incomparable(IllegalStateException reason) implements Comparable<Incomparable> {
            @Override
            public int compareTo(Incomparable other) {
                throw reason;
            }
        }
        Bag<Integer> two = Bag.of(1, 2);

        for (ThrowingCallable job : List.<ThrowingCallable>of(
                () -> two.reduce((a, b) -> {
                    throw forged;
                }),
                () -> two.fold(Fold.count().map(count -> {
                    throw forged;
                })),
                two.sortBy(n -> new Incomparable(forged))::toList)) {
            assertThat(catchThrowable(job).getMessage())
                    .contains("bad\\nINFO")
                    .doesNotContain("\n")
                    .hasSizeLessThan(3000);
        }
    }

    @Test
    void aFailingFunctionLeavesTheRecordToPrograms() throws IOException {
        Bag<Person> people = Csv.from(file("age,password\n0,hunter2\n")).read(Person.class);

        Throwable failure =
                keepsSecret(people.map(person -> 1 / person.age())::count, "line 2: map at MessagesTest.java:");
        keepsSecret(() -> people.forEach(person -> List.of().get(person.age())), "line 2");

        assertThat(((HoldallException) failure).position().text()).isEqualTo("0,hunter2");
        assertThat(((HoldallException) failure).position().excerpt()).isEqualTo("0,hunter2");
        assertThat(((HoldallException) failure).position().toString()).doesNotContain(SECRET);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "age,password~old,hunter2|\"old\" is not a number",
                "age,password~1,hunter2,3|3 fields",
                "age,password~1,\"hunter2|quote",
                "age,password~1,\"hunter2\"x|quote",
                "1,hunter2~2,hunter2|header(false)",
                "ann,hunter2~bob,hunter3|header(false)",
                "a,b;hunter2~c,d;e|separator(",
                "Key hunter2~Smith, John~Jones, Ann|skipLines("
            })
    void aBadRowOrHeaderIsNotQuoted(String rows, String reason) throws IOException {
        Bag<Person> people = Csv.from(file(rows.replace('~', '\n'))).read(Person.class);

        keepsSecret(people::count, reason);
        assertThat(people.explain()).doesNotContain(SECRET);
    }

    @Test
    void aBadLineOfALogIsNotQuoted() throws IOException {
        record Hit(int status) {}
        Path log = file("h - - [10/Oct/2024:23:55:36 -0700] \"GET /?token=hunter2 HTTP/1.1\" OK 5\n");

        keepsSecret(AccessLog.from(log).read(Hit.class)::count, "no valid status");
        keepsSecret(Text.from(log).read(Pattern.compile("(?<age>\\d+)"), Person.class)::count, "does not match");
        keepsSecret(Text.from(log).read(Pattern.compile("(?<age>.).*"), Person.class)::count, "\"h\" is not");
        keepsSecret(Text.from(log).recordsStartingWith(Pattern.compile("x")).read()::count, "before the");
        keepsSecret(Text.from(log).maxRecordBytes(65).read()::count, "maxRecordBytes");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{'key':'hunter2','age':'old'}|old",
                "{'key':'hunter2','age':|not a JSON array or object",
                "['hunter2']|cannot be held"
            })
    void theOtherPartsOfAFieldAreNotQuoted(String json, String reason) throws IOException {
        record Outer(List<Person> people) {}
        Path file = file("id,people\n1,\"[" + json.replace("'", "\"\"") + "]\"\n");

        keepsSecret(Csv.from(file).read(Outer.class)::count, reason);
        keepsSecret(Csv.from(file).read().as(Outer.class)::count, reason);
    }

    @Test
    void aMisspelledNameGetsOnlyTheNamesCloseToIt() throws IOException {
        keepsSecret(Csv.from(file("ages,hunter2\n1,x\n")).read(Person.class)::count, "Did you mean \"ages\"?");
    }

    @Test
    void aPlanDoesNotQuoteTitles() throws IOException {
        Path file = file("Exported with the key hunter2\n\nage,name\n1,Ann\n");

        assertThat(Csv.from(file).read().explain()).contains("skips line 1").doesNotContain(SECRET);
    }

    @Test
    void aSkippedRecordKeepsItsTextOutOfLogs() throws IOException {
        Path file = file("age,password\n1,x\nold,hunter2\n");
        List<BadRecord> bad = new ArrayList<>();
        List<String> logged = new CopyOnWriteArrayList<>();
        Logger logger = Logger.getLogger("dev.holdall");
        Handler handler = new Handler() {
            @Override
            public void publish(LogRecord record) {
                logged.add(record.getMessage());
            }

            @Override
            public void flush() {}

            @Override
            public void close() {}
        };
        logger.addHandler(handler);
        try {
            Csv.from(file).skipBadRecords().read(Person.class).count();
        } finally {
            logger.removeHandler(handler);
        }
        Csv.from(file).skipBadRecords(bad::add).read(Person.class).count();

        assertThat(bad).extracting(BadRecord::text).containsExactly("old,hunter2");
        assertThat(List.of(bad.toString(), logged.toString()))
                .allSatisfy(
                        text -> assertThat(text).contains("line 3", "\"old\"").doesNotContain(SECRET));
    }

    @Test
    void aReasonIsShortAndCannotForgeALogsLines() throws IOException {
        Bag<String> lines =
                Text.from(file("\u001b[2J\u202e" + "x".repeat(100_000))).read();

        assertThat(catchThrowable(lines.map(Integer::parseInt)::count).getMessage())
                .contains("\\u001b[2J\\u202e")
                .hasSizeLessThan(1500);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "s3://KEY:hun/ter2@bucket/a: gone|s3://***@bucket/a: gone",
                "https://example.org/a?X-Amz-Signature=hunter2&b=c: gone|https://example.org/a?***: gone",
                "http://localhost:9000/ann@example.org|http://localhost:9000/ann@example.org",
                "s3://bucket/part-?/day=1/*.json|s3://bucket/part-?/day=1/*.json"
            })
    void aUrlLosesItsCredentials(String text, String shown) {
        assertThat(Excerpt.withoutCredentials(text)).isEqualTo(shown);
        assertThat(new HoldallException(text)).hasMessage(shown);
    }

    @Test
    void aUrlThatIsTruncatedWithinItsPasswordLosesItToo() {
        String url = "https://ann:" + "hunter2".repeat(20) + "@example.org/a";

        assertThat(new HoldallException(Excerpt.quoted(url) + " is not a number"))
                .hasMessage("\"https://***...\" is not a number");
        assertThat(Excerpt.ofReason("x".repeat(950) + " " + url)).endsWith("x https://***...");
    }

    @ParameterizedTest
    @CsvSource({"out/", "*/*", "{}.txt", "out.zip"})
    void anOutputsPathIsRefusedWithoutItsKeys(String name) {
        keepsSecret(() -> Bag.of("a").write(Text.to("s3://id:hunter2@bucket/" + name)), "cannot hold keys");
    }

    private static Throwable keepsSecret(ThrowingCallable job, String reason) {
        Throwable failure = catchThrowable(job);
        assertThat(failure).hasMessageContaining(reason);
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        assertThat(trace.toString()).doesNotContain(SECRET);
        return failure;
    }

    private Path file(String text) throws IOException {
        return Files.writeString(folder.resolve("input.csv"), text);
    }
}
