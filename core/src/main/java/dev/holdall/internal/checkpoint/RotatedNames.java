package dev.holdall.internal.checkpoint;

import dev.holdall.internal.compression.Compression;
import dev.holdall.internal.files.OutputPattern;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the name of a rotated log says about the file that it came from. */
final class RotatedNames {
    private static final Pattern NUMBER_OR_DATE =
            Pattern.compile("(.*\\.\\p{Alpha}+|.*/[^/.]*\\p{Alpha})[._-]\\d[\\d._-]*");

    private static final Pattern STAMP = Pattern.compile("[^\\p{Alnum}]+\\d");

    /** The 1 of app.log.1 or app-1.log, but no part of a date. */
    private static final Pattern COUNTER =
            Pattern.compile("(.*\\.(?=\\d+$)|(?!.*\\d{4}).*[._-])(\\d{1,3})(\\.\\p{Alpha}+|)");

    private static final List<String> BACKUP_SUFFIXES = List.of("~", ".bak", ".orig");

    private RotatedNames() {}

    static boolean areRelated(String a, String b) {
        return originals(a).contains(b) || originals(b).contains(a);
    }

    /** Whether {@code path} is a name that logrotate gives to {@code log}. */
    static boolean isRotationOf(String path, String log) {
        return log.equals(successor(Compression.stripExtension(path)));
    }

    /** Whether {@code path} is a name under which an editor keeps the earlier text of {@code file}. */
    static boolean isBackupOf(String path, String file) {
        return BACKUP_SUFFIXES.stream().anyMatch(suffix -> path.equals(file + suffix));
    }

    /** Whether its name says that {@code path} is {@code file} in another form: compressed, or backed up by an editor. */
    static boolean isTwinOf(String path, String file) {
        return Compression.stripExtension(path).equals(file) || isBackupOf(path, file);
    }

    static boolean isCompressed(String path) {
        return !Compression.stripExtension(path).equals(path);
    }

    /** Whether both may have come from one log, or one from the other. */
    static boolean areKin(String a, String b) {
        return a.equals(b) || areRelated(a, b) || !Collections.disjoint(originals(a), originals(b));
    }

    /** Whether the path has a date or a number that {@code other} has not kept, and that only a shift could change. */
    static boolean losesStamp(String path, String other) {
        String name = plainName(path);
        return STAMP.matcher(name).find()
                && !name.equals(plainName(other))
                && !originals(other).contains(path);
    }

    /** 1 if the second has a higher number, as with logrotate, -1 if a lower, as with Log4j. Null unless both have one. */
    static @Nullable Integer shift(String from, String to) {
        Matcher old = COUNTER.matcher(plainName(from));
        Matcher next = COUNTER.matcher(plainName(to));
        return old.matches() && next.matches()
                ? Integer.signum(Integer.parseInt(next.group(2)) - Integer.parseInt(old.group(2)))
                : null;
    }

    private static String plainName(String path) {
        return Compression.stripExtension(name(path));
    }

    private static String name(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /**
     * The paths of which this one may be a copy: in its folder or the one above, with the end of its name left off, and
     * with its extension if a number is left off. For app-1.log.gz, they include app-1.log and app.log.
     */
    static Set<String> originals(String path) {
        String name = name(path);
        String plain = Compression.stripExtension(name);
        String extension = plain.substring(Math.max(0, plain.lastIndexOf('.')));
        String folder = OutputPattern.parent(path);
        Set<String> originals = new LinkedHashSet<>();
        for (int up = 0; up < 2 && folder != null; up++, folder = OutputPattern.parent(folder)) {
            for (int end = 1; end < name.length(); end++) {
                if (!Character.isLetterOrDigit(name.charAt(end))) {
                    originals.add(folder + "/" + name.substring(0, end));
                    if (end < plain.lastIndexOf('.')
                            && STAMP.matcher(name.substring(end)).lookingAt()) {
                        originals.add(folder + "/" + name.substring(0, end) + extension);
                    }
                }
            }
        }
        originals.remove(path);
        return originals;
    }

    /** The log that has taken the place of app.log.1 or app.log-20240301, or null for a name that is not like these. */
    static @Nullable String successor(String path) {
        Matcher rotated = NUMBER_OR_DATE.matcher(path);
        return rotated.matches() ? rotated.group(1) : null;
    }
}
