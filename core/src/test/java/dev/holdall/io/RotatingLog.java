package dev.holdall.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import dev.holdall.Gzip;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * A program that logs to app.log, and a rotation that may be caught between any two of its steps. With a banner, many
 * logs get no further than that, and so are equal. Old logs are deleted.
 */
final class RotatingLog {
    private static final List<String> BANNERS = List.of("0 started", "0 started " + "=".repeat(5000));
    private static final int KEPT = 5;

    private enum Naming {
        /** The newest is app.log.1. */
        LOGROTATE,
        /** Each keeps its date, as in app.2024-01-31.log. */
        LOGBACK,
        /** The oldest is app-1.log. */
        LOG4J
    }

    /** Every line that has been begun. */
    final List<String> lines = new ArrayList<>();

    private final Path folder;
    private final Path live;
    private final Random random;
    private final String banner;
    private final Naming naming;
    private int rotated;
    private int idleInARow;
    private String unwritten = "";

    /** Files get their times from this, as the real clock is too coarse to order them. */
    private Instant clock = Instant.now().minus(Duration.ofHours(10));

    /** The rest of a rotation. */
    private final List<Step> due = new ArrayList<>();

    private interface Step {
        void run() throws IOException;
    }

    RotatingLog(Path folder, long seed) throws IOException {
        this.folder = Files.createDirectories(folder);
        this.live = folder.resolve("app.log");
        this.random = new Random(seed * 0x9E3779B97F4A7C15L);
        this.banner = seed % 5 == 4 ? "" : BANNERS.get((int) (seed % 2));
        this.naming = Naming.values()[(int) (seed % 3)];
        begin();
    }

    String pattern() {
        return folder + "/app*";
    }

    /** Lets a few things happen. */
    void change() throws IOException {
        for (int steps = random.nextInt(4); steps > 0; steps--) {
            if (!due.isEmpty()) {
                due.remove(0).run();
            } else if (random.nextBoolean() && idleInARow < KEPT - 2) {
                rotate();
            } else {
                grow();
            }
        }
    }

    /** Completes the last line and the rotation that is under way. */
    void finish() throws IOException {
        while (!due.isEmpty()) {
            due.remove(0).run();
        }
        write(unwritten);
    }

    /** Ends with two logs that have more than their banner, which shows what the banner is. */
    void end() throws IOException {
        finish();
        grow();
        rotate();
        finish();
        grow();
        finish();
    }

    private void begin() throws IOException {
        idleInARow++;
        write("");
        if (!banner.isEmpty()) {
            lines.add(banner);
            write(banner + "\n");
        }
    }

    private String newLine() {
        lines.add(random.nextInt(2) + " line " + lines.size() + " " + "é".repeat(random.nextInt(4) == 0 ? 1500 : 3));
        return lines.get(lines.size() - 1) + (random.nextInt(4) == 0 ? "\r\n" : "\n");
    }

    void grow() throws IOException {
        idleInARow = 0;
        StringBuilder text = new StringBuilder(unwritten);
        for (int count = 1 + random.nextInt(3); count > 0; count--) {
            text.append(newLine());
        }
        int cut = text.length() - (random.nextBoolean() ? 0 : 1 + random.nextInt(5));
        write(text.substring(0, cut));
        unwritten = text.substring(cut);
    }

    private void write(String text) throws IOException {
        if (!text.isEmpty() || !Files.exists(live)) {
            stamp(Files.writeString(live, text, CREATE, APPEND));
        }
        unwritten = "";
    }

    private void stamp(Path file) throws IOException {
        clock = clock.plusSeconds(1);
        Files.setLastModifiedTime(file, FileTime.from(clock));
    }

    /** The name of the log that has been rotated so many times since. */
    private String name(int age) {
        return switch (naming) {
            case LOGROTATE -> "app.log." + age;
            case LOGBACK -> "app." + LocalDate.of(2024, 1, 1).plusDays(rotated - age) + ".log";
            case LOG4J -> "app-" + (Math.min(rotated, KEPT) + 1 - age) + ".log";
        };
    }

    private void makeRoom() throws IOException {
        List<String> names = IntStream.rangeClosed(1, Math.min(rotated, KEPT))
                .mapToObj(this::name)
                .toList();
        rotated++;
        for (int age = names.size(); age > 0; age--) {
            for (String extension : List.of("", ".gz")) {
                Path old = folder.resolve(names.get(age - 1) + extension);
                if (age == KEPT) {
                    Files.deleteIfExists(old);
                } else if (Files.exists(old)) {
                    Files.move(old, folder.resolve(name(age + 1) + extension));
                }
            }
        }
    }

    private void rotate() throws IOException {
        write(unwritten);
        makeRoom();
        Path plain = folder.resolve(name(1));
        byte[] content = Files.readAllBytes(live);
        if (naming != Naming.LOGROTATE || random.nextBoolean()) {
            Files.move(live, plain);
            due.add(this::begin);
        } else {
            // A copy keeps the real time until the log is emptied, as that takes only a moment.
            due.add(() -> Files.write(plain, Arrays.copyOf(content, content.length / 2)));
            due.add(() -> Files.write(plain, content));
            due.add(() -> {
                stamp(plain);
                stamp(Files.write(live, new byte[0]));
                begin();
            });
        }
        if (random.nextBoolean()) {
            Path archive = folder.resolve(name(1) + ".gz");
            byte[] compressed = gzip(new String(content, UTF_8));
            due.add(() -> Files.write(archive, Arrays.copyOf(compressed, random.nextInt(compressed.length))));
            due.add(() -> {
                stamp(Files.write(archive, compressed));
                if (naming == Naming.LOGROTATE) {
                    Files.setLastModifiedTime(archive, Files.getLastModifiedTime(plain));
                }
            });
            due.add(() -> Files.delete(plain));
        }
    }

    static byte[] gzip(String text) throws IOException {
        return Gzip.of(text.getBytes(UTF_8));
    }
}
