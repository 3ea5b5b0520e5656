package dev.holdall.monitor;

import dev.holdall.engine.Progress;
import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Formats counts, sizes and times. Bytes are in powers of 1000. */
final class Units {
    private static final String[] BYTES = {"B", "kB", "MB", "GB", "TB", "PB", "EB"};

    private Units() {}

    static String count(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    static String count(long count, String noun) {
        return count(count) + " " + noun + (count == 1 ? "" : "s");
    }

    static String bytes(double bytes) {
        int unit = 0;
        for (; bytes >= 999.5 && unit < BYTES.length - 1; unit++) {
            bytes /= 1000;
        }
        return String.format(Locale.ROOT, unit > 0 && bytes < 99.95 ? "%.1f %s" : "%.0f %s", bytes, BYTES[unit]);
    }

    static String time(Duration time) {
        long millis = time.toMillis();
        if (millis < 1000) {
            return millis + " ms";
        }
        return millis < 59_950 ? String.format(Locale.ROOT, "%.1f s", (double) millis / 1000) : roughTime(time);
    }

    private static String roughTime(Duration time) {
        long seconds = Math.max(1, time.plusMillis(500).toSeconds());
        if (seconds < 60) {
            return seconds + " s";
        }
        return seconds < 3600
                ? seconds / 60 + " min " + seconds % 60 + " s"
                : seconds / 3600 + " h " + seconds / 60 % 60 + " min";
    }

    /** Rounded down, so that 100% means done. */
    static String percent(double fraction) {
        return (int) (100 * fraction) + "%";
    }

    /** The mean speed since the start, or null if nothing has been read. */
    static @Nullable String speed(Progress progress) {
        long nanos = Math.max(1, progress.elapsed().toNanos());
        return progress.bytesRead() == 0 ? null : bytes(1e9 * (double) progress.bytesRead() / (double) nanos) + "/s";
    }

    /** The time left at the speed so far, or null if too little is done to estimate it. */
    static @Nullable String timeLeft(Progress progress) {
        double done = progress.fraction();
        if (done < 0.001) {
            return null;
        }
        return roughTime(Duration.ofMillis((long) ((double) progress.elapsed().toMillis() * (1 - done) / done)))
                + " left";
    }
}
