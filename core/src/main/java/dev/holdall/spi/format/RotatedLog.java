package dev.holdall.spi.format;

import dev.holdall.internal.compression.Compression;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The listed files of one log, as Kubernetes and Docker name them: {@code 0.log.20240101-090000.gz} or {@code
 * a-json.log.1}, and the same without that ending for the file that is being written.
 */
final class RotatedLog implements Serializable {
    private static final Pattern ROTATED = Pattern.compile("(?s)(.*)\\.(?:(\\d{8})-(\\d{6})|(\\d{1,5}))");
    private static final long CURRENT = Long.MAX_VALUE;

    /** The oldest first. */
    private final NavigableMap<Long, InputFile> files = new TreeMap<>();

    /** The same files, each of which knows its log. */
    static List<InputFile> link(List<InputFile> listed) {
        Map<String, RotatedLog> logs = new HashMap<>();
        List<InputFile> linked = new ArrayList<>();
        for (InputFile file : listed) {
            String name = Compression.stripExtension(file.name());
            Matcher rotated = ROTATED.matcher(name);
            RotatedLog log =
                    logs.computeIfAbsent(rotated.matches() ? rotated.group(1) : name, unused -> new RotatedLog());
            // Beside its original, a compressed file may be unfinished.
            log.files.merge(rank(file), file, (first, second) -> first.isCompressed() ? second : first);
            linked.add(file.in(log));
        }
        return linked;
    }

    private static long rank(InputFile file) {
        Matcher name = ROTATED.matcher(Compression.stripExtension(file.name()));
        if (!name.matches()) {
            return CURRENT;
        }
        return name.group(4) != null ? -Long.parseLong(name.group(4)) : Long.parseLong(name.group(2) + name.group(3));
    }

    static boolean isRotated(InputFile file) {
        return rank(file) != CURRENT;
    }

    @Nullable
    InputFile neighbour(InputFile file, boolean older) {
        Map.Entry<Long, InputFile> next = older ? files.lowerEntry(rank(file)) : files.higherEntry(rank(file));
        return next == null ? null : next.getValue().in(this);
    }
}
