package dev.holdall.internal.files;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.holdall.engine.HoldallException;
import dev.holdall.internal.compression.Compression;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Orders the files of rotated logs. Their names tell which belong together, and by their dates which is older. A number does
 * not: logrotate and Logback count from the newest file, and Log4j from the oldest. So the two ends of a numbered series are
 * compared by the times in their first lines, or else by when they were last changed.
 */
public final class Rotation {
    /** What can be learnt of a file. Only numbered files are asked for more than their path. */
    public interface Log {
        String path();

        /** The start of its text, or "" if that cannot be read. */
        String head();

        @Nullable
        Instant lastModified();
    }

    /** With the year first, or in seconds since 1970, and with any time or counter that follows. */
    private static final Pattern DATE = Pattern.compile(
            "[-_.]?(?<!\\d)((?:(?:19|20)\\d\\d(?:[-_.]?\\d\\d){2}|(?:19|20)\\d\\d-\\d\\d|1\\d{9})(?:[-_.:T]?\\d)*+)");

    private static final Pattern LAST_NUMBER = Pattern.compile("\\.(\\d{1,5})$");
    private static final Pattern INNER_NUMBER = Pattern.compile("([-_.])(\\d{1,5})(?=\\.[a-zA-Z]+$|$)");
    private static final Pattern YEAR_LAST =
            Pattern.compile("(?<![-_.]?\\d[-_.]?)\\d\\d[-_.]\\d\\d[-_.](19|20)\\d\\d(?!\\d)");

    private static final Pattern FIRST_TIME =
            Pattern.compile(".*?(\\d{4}[-/]\\d\\d[-/]\\d\\d[T ]\\d\\d:\\d\\d:\\d\\d([.,]\\d+)?)");

    /** Files that were changed within less of each other may have been copied together. */
    private static final Duration MIN_AGE_DIFFERENCE = Duration.ofSeconds(2);

    private static final int NO_NUMBER = -1;

    /** The one earlier file that Xorg and LevelDB keep has this suffix, and counts as having the highest number. */
    private static final String OLD = ".old";

    private static final int OLD_NUMBER = Integer.MAX_VALUE;

    /**
     * What a path tells.
     *
     * @param log the path of the file that is being written, which has neither date nor number
     */
    private record Name<T extends Log>(T file, String log, String date, int number) {
        boolean endsInNumber() {
            return LAST_NUMBER.matcher(Compression.stripExtension(file.path())).find();
        }
    }

    private Rotation() {}

    /** Each log's files from the oldest to the newest, and the logs in name order. Fails where that is left open. */
    public static <T extends Log> List<T> oldestFirst(List<T> files) {
        List<Name<T>> names = files.stream().map(Rotation::name).toList();
        Map<String, Long> sizes = names.stream().collect(groupingBy(Name::log, counting()));
        Comparator<String> undatedLast = Comparator.comparing(String::isEmpty).thenComparing(NameOrder::compare);
        Map<String, NavigableMap<String, List<Name<T>>>> logs = new TreeMap<>(NameOrder::compare);
        for (Name<T> each : names) {
            Name<T> name = withInnerNumber(each, sizes);
            logs.computeIfAbsent(name.log, unused -> new TreeMap<>(undatedLast))
                    .computeIfAbsent(name.date, unused -> new ArrayList<>())
                    .add(name);
        }
        List<T> ordered = new ArrayList<>();
        for (NavigableMap<String, List<Name<T>>> byDate : logs.values()) {
            for (List<Name<T>> series : byDate.values()) {
                series.sort(Comparator.comparingInt(name -> -name.number));
                Name<T> highest = series.get(0);
                int numbered = (int)
                        series.stream().filter(name -> name.number != NO_NUMBER).count();
                boolean besideDates = highest.date.isEmpty() && byDate.size() > 1;
                if (highest.number == OLD_NUMBER && (besideDates || numbered > 1)) {
                    throw unknown(highest.file.path(), "other files of its log have numbers or dates");
                } else if (highest.number != NO_NUMBER && besideDates) {
                    throw unknown(highest.file.path(), "it has a number, and other files of its log have dates");
                }
                if (numbered > 1 && countsFromOldest(series, numbered)) {
                    Collections.reverse(series.subList(0, numbered));
                } else if (numbered > 2 && series.get(numbered - 1).number == 0) {
                    orderIfRing(series.subList(0, numbered));
                }
                series.forEach(name -> ordered.add(name.file));
            }
        }
        return ordered;
    }

    private static <T extends Log> Name<T> name(T file) {
        String path = Compression.stripExtension(file.path());
        int slash = path.lastIndexOf('/') + 1;
        String name = path.substring(slash);
        if (YEAR_LAST.matcher(name).find()) {
            throw unknown(file.path(), "its date may have the day or the month first");
        }
        Matcher date = DATE.matcher(name);
        String when = date.find() ? date.group(1) : "";
        String undated = date.replaceFirst("");
        if (undated.endsWith(OLD)) {
            String log = undated.substring(0, undated.length() - OLD.length());
            return new Name<>(file, path.substring(0, slash) + log, when, OLD_NUMBER);
        }
        Matcher last = LAST_NUMBER.matcher(undated);
        int number = last.find() ? Integer.parseInt(last.group(1)) : NO_NUMBER;
        return new Name<>(file, path.substring(0, slash) + last.replaceFirst(""), when, number);
    }

    /** {@code app.1.log} belongs to {@code app.log}. So does {@code app-1.log} if that is there, unless it has rotations itself. */
    private static <T extends Log> Name<T> withInnerNumber(Name<T> name, Map<String, Long> sizes) {
        Matcher inner = INNER_NUMBER.matcher(name.log);
        if (!name.date.isEmpty() || name.number != NO_NUMBER || sizes.getOrDefault(name.log, 0L) > 1 || !inner.find()) {
            return name;
        }
        String log = name.log.substring(0, inner.start()) + name.log.substring(inner.end());
        boolean isAddress = inner.start() > 0 && Character.isDigit(name.log.charAt(inner.start() - 1)); // 10.0.0.1.log
        return (inner.group(1).equals(".") && !isAddress) || sizes.containsKey(log)
                ? new Name<>(name.file, log, "", Integer.parseInt(inner.group(2)))
                : name;
    }

    /** For a series from its highest number down, with any file that is being written after the numbered ones. */
    private static <T extends Log> boolean countsFromOldest(List<Name<T>> series, int numbered) {
        Log highest = series.get(0).file;
        Log lowest = series.get(numbered - 1).file;
        int order = byFirstLine(highest, lowest);
        if (order != 0) {
            return order > 0;
        }
        order = byLastChange(highest, lowest);
        // Copying in name order makes the highest number the newest too, but then the file without one is the oldest.
        boolean hasCurrent = series.size() > numbered;
        boolean isCopied = hasCurrent && byLastChange(series.get(numbered).file, order > 0 ? highest : lowest) < 0;
        if (order != 0 && hasCurrent && !isCopied) {
            return order > 0;
        } else if (series.get(0).endsInNumber() && (order <= 0 || isCopied)) {
            return false; // as logrotate names them
        }
        throw unknown(
                highest.path(),
                "Logback counts such numbers from the newest file and Log4j from the oldest, and no times show which");
    }

    /**
     * For a series from its highest number down to 0. The JVM counts up in its own logs, and at its limit begins again with 0.
     * Then each file is newer than the one below it, but for the oldest.
     */
    private static <T extends Log> void orderIfRing(List<Name<T>> series) {
        int newest = 0;
        for (int i = 1; i < series.size(); i++) {
            int order = byFirstLine(series.get(i - 1).file, series.get(i).file);
            order = order != 0 ? order : byLastChange(series.get(i - 1).file, series.get(i).file);
            if (order == 0 || (order < 0 && newest > 0)) {
                return;
            }
            newest = order < 0 ? i : newest;
        }
        Collections.rotate(series, -newest);
        Collections.reverse(series);
    }

    /** 0 unless both have a time at the same place, since one elsewhere may be part of a message. */
    private static int byFirstLine(Log a, Log b) {
        Matcher first = FIRST_TIME.matcher(a.head());
        Matcher second = FIRST_TIME.matcher(b.head());
        return first.lookingAt() && second.lookingAt() && first.start(1) == second.start(1)
                ? first.group(1).compareTo(second.group(1))
                : 0;
    }

    private static int byLastChange(Log a, Log b) {
        Instant first = a.lastModified();
        Instant second = b.lastModified();
        return first == null
                        || second == null
                        || Duration.between(first, second).abs().compareTo(MIN_AGE_DIFFERENCE) < 0
                ? 0
                : first.compareTo(second);
    }

    private static HoldallException unknown(String path, String why) {
        return new HoldallException("oldestFirst() cannot tell the age of " + path + ": " + why
                + ". Leave that option out, and give the files as a list in their order");
    }
}
