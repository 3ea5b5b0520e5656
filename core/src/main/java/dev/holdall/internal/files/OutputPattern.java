package dev.holdall.internal.files;

import dev.holdall.spi.storage.FileStorage;
import dev.holdall.spi.storage.StoredFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The names that belong to one output: a fixed folder, and below it a path that may hold a number and keys. The number of
 * a file that was appended is followed by the id of that append. The names of a file's keys are joined by slashes.
 */
public final class OutputPattern {
    private static final int MIN_DIGITS = 5;
    private static final String APPEND_ID = "[a-f][0-9a-f]{11}";
    private static final Pattern APPENDED = Pattern.compile("[0-9]{" + MIN_DIGITS + "}-(" + APPEND_ID + ")");

    public final String root;
    public final String tail;
    private final List<String> written;
    private final List<Pattern> names = new ArrayList<>();

    /** The same with a number of the length that is written, which tells a key from the number where they touch. */
    private final List<Pattern> usualNames = new ArrayList<>();

    /** Which of the names hold a key. */
    private final List<Integer> keyDepths = new ArrayList<>();

    OutputPattern(String root, String tail) {
        this.root = root;
        this.tail = tail;
        this.written = List.of(tail.split("/", -1));
        for (String name : written) {
            if (name.contains("{}")) {
                keyDepths.add(names.size());
            }
            names.add(compile(name, "[0-9]+"));
            usualNames.add(compile(name, "[0-9]{" + MIN_DIGITS + "}"));
        }
    }

    private static Pattern compile(String name, String digits) {
        String regex = Pattern.quote(name)
                .replace("*", "\\E(?<number>" + digits + ")(?:-" + APPEND_ID + ")?\\Q")
                .replace("{}", "\\E(?<key>.*)\\Q");
        return Pattern.compile((name.startsWith("{}") ? "(?![._])" : "") + regex, Pattern.DOTALL);
    }

    /** For the files of one append. No other has it, so no name is used twice, even after an append was taken back. */
    public static String newAppendId() {
        return Long.toHexString(ThreadLocalRandom.current().nextLong(0xaL << 44, 1L << 48));
    }

    /** The id of the append that a file came from, going by its path. */
    public static @Nullable String appendId(String path) {
        String id = null;
        for (Matcher found = APPENDED.matcher(path); found.find(); ) {
            id = found.group(1);
        }
        return id;
    }

    public static OutputPattern of(FileStorage storage, String written) throws IOException {
        String path = storage.absolute(written);
        // Only what the user wrote is a pattern, and not the working folder that has been put before it.
        int first = Math.min(
                written.contains("*") ? path.lastIndexOf('*') : path.length(),
                written.contains("{}") ? firstOf(path, written.split("\\{}", -1).length - 1) : path.length());
        if (first == path.length() && storage.equals(Storages.local())) {
            path = LocalWrites.followLink(path);
            first = path.length();
        }
        int slash = path.lastIndexOf('/', first);
        if (slash < 0 || path.startsWith("://", slash - 2)) {
            throw new IOException("it names no file");
        }
        return new OutputPattern(
                path.substring(0, slash).replaceFirst("/+$", ""),
                path.substring(slash + 1).replaceAll("/+", "/"));
    }

    /** The index of the first of the path's last {@code keys} placeholders. */
    private static int firstOf(String path, int keys) {
        int at = path.length();
        for (int i = 0; i < keys; i++) {
            at = path.lastIndexOf("{}", at - 1);
        }
        return at;
    }

    public boolean isSingle() {
        return !tail.contains("*") && !isKeyed();
    }

    public boolean isKeyed() {
        return tail.contains("{}");
    }

    /** A short name for this output among those in its folder. */
    public String id() {
        return KeyNames.digest(tail);
    }

    /** Where a key's file goes, with as many digits as its {@code last} takes, and perhaps the id of an append. */
    public String path(String keyNames, long number, long last, @Nullable String appendId) {
        int digits = Math.max(MIN_DIGITS, Long.toString(last).length());
        String path = tail.replace(
                "*",
                String.format(Locale.ROOT, "%0" + digits + "d", number) + (appendId == null ? "" : "-" + appendId));
        StringBuilder filled = new StringBuilder(root + "/");
        String[] between = path.split("\\{}", -1);
        String[] keys = keyNames.split("/", -1);
        for (int i = 0; i < between.length - 1; i++) {
            filled.append(between[i]).append(keys[i]);
        }
        return filled.append(between[between.length - 1]).toString();
    }

    /**
     * How each key is named.
     *
     * @param appends whether to leave room for the id of an append
     */
    public List<KeyNames> keyNames(boolean appends) {
        List<KeyNames> all = new ArrayList<>();
        for (int depth : keyDepths) {
            String name = written.get(depth).replace("*", "0".repeat(MIN_DIGITS + (appends ? 16 : 0)));
            int at = name.indexOf("{}");
            all.add(new KeyNames(name.substring(0, at), name.substring(at + 2)));
        }
        return all;
    }

    /** The names of the keys in paths that {@link #find} gave or could. Without a key, all files have the empty name. */
    public Set<String> keysOf(Collection<String> paths) {
        Set<String> keys = new TreeSet<>();
        for (String path : paths) {
            String[] parts = namesIn(path);
            List<String> own = new ArrayList<>();
            for (int depth : keyDepths) {
                Matcher name = depth < parts.length ? match(parts, depth) : null;
                if (name != null) {
                    own.add(name.group("key"));
                }
            }
            if (own.size() == keyDepths.size()) {
                keys.add(String.join("/", own));
            }
        }
        return keys;
    }

    /** The number in the name of one of this output's files, or -1 if it has none, or one too large for a long. */
    public long numberOf(String file) {
        for (int depth = 0; depth < written.size(); depth++) {
            Matcher name = written.get(depth).contains("*") ? match(namesIn(file), depth) : null;
            if (name != null && name.group("number").length() < 19) {
                return Long.parseLong(name.group("number"));
            }
        }
        return -1;
    }

    private @Nullable Matcher match(String[] parts, int depth) {
        Matcher name = usualNames.get(depth).matcher(parts[depth]);
        return name.matches() || name.usePattern(names.get(depth)).matches() ? name : null;
    }

    private String[] namesIn(String path) {
        return path.substring(root.length()).replaceFirst("^/+", "").split("/+", -1);
    }

    boolean matches(String path) {
        if (!path.startsWith(root + "/")) {
            return false;
        }
        String[] parts = namesIn(path);
        boolean matches = parts.length == names.size();
        for (int i = 0; matches && i < parts.length; i++) {
            matches = names.get(i).matcher(parts[i]).matches();
        }
        return matches;
    }

    /**
     * The files that have this output's names now, and the folders that fit those names or the way to them.
     *
     * @param listed is given each folder that is listed for this, with all that it holds
     */
    public List<StoredFile> find(FileStorage storage, BiConsumer<String, List<StoredFile>> listed) throws IOException {
        List<StoredFile> found = new ArrayList<>();
        if (isSingle()) {
            Optional.ofNullable(storage.find(toString())).ifPresent(found::add);
        } else {
            find(storage, root, 0, found, listed);
        }
        return found;
    }

    private void find(
            FileStorage storage,
            String folder,
            int depth,
            List<StoredFile> found,
            BiConsumer<String, List<StoredFile>> listed)
            throws IOException {
        boolean isLast = depth == names.size() - 1;
        List<StoredFile> children = storage.list(folder);
        listed.accept(folder, children);
        for (StoredFile child : children) {
            if ((isLast || child.folder())
                    && names.get(depth).matcher(child.name()).matches()
                    && !child.name().startsWith(Marker.HIDDEN_PREFIX)) {
                found.add(child);
                if (!isLast) {
                    find(storage, child.path(), depth + 1, found, listed);
                }
            }
        }
    }

    /** The folders between the output's root and these files, each before those inside it. */
    public NavigableSet<String> foldersOf(Collection<String> files) {
        NavigableSet<String> folders = new TreeSet<>();
        for (String file : files) {
            for (int end = file.lastIndexOf('/'); end > root.length(); end = file.lastIndexOf('/', end - 1)) {
                folders.add(file.substring(0, end));
            }
        }
        return folders;
    }

    /** The folder that holds {@code path}, or null at the top of a file system, a network share or a bucket. */
    public static @Nullable String parent(String path) {
        int slash = path.lastIndexOf('/');
        boolean isShare = path.startsWith("//") && slash == path.indexOf('/', 2);
        return slash < 0 || isShare || path.startsWith("://", slash - 2) ? null : path.substring(0, slash);
    }

    @Override
    public String toString() {
        return root + "/" + tail;
    }
}
