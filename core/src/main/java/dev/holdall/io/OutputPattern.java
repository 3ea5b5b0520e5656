package dev.holdall.io;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The names that belong to one output: a fixed folder, and below it a path that may hold a number and a key. */
final class OutputPattern {
    private static final int LEAST_DIGITS = 5;

    final String root;
    final String tail;
    private final List<Pattern> names = new ArrayList<>();

    OutputPattern(String root, String tail) {
        this.root = root;
        this.tail = tail;
        for (String name : tail.split("/", -1)) {
            String regex = Pattern.quote(name).replace("*", "\\E[0-9]+\\Q").replace("{}", "\\E.*\\Q");
            names.add(Pattern.compile((name.startsWith("{}") ? "(?![._])" : "") + regex, Pattern.DOTALL));
        }
    }

    static OutputPattern of(Storage storage, String written) throws IOException {
        String path = storage.absolute(written);
        // Only what the user wrote is a pattern, and not the working folder that has been put before it.
        int first = Math.min(
                written.contains("*") ? path.lastIndexOf('*') : path.length(),
                written.contains("{}") ? path.lastIndexOf("{}") : path.length());
        if (first == path.length() && storage.equals(Storage.local())) {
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

    boolean isSingle() {
        return !tail.contains("*") && !isKeyed();
    }

    boolean isKeyed() {
        return tail.contains("{}");
    }

    /** A short name for this output among those in its folder. */
    String id() {
        return KeyNames.digest(tail);
    }

    /** Where part {@code index} of {@code count} goes. */
    String path(int index, int count) {
        int digits = Math.max(LEAST_DIGITS, Integer.toString(count - 1).length());
        return root + "/" + tail.replace("*", String.format(Locale.ROOT, "%0" + digits + "d", index));
    }

    /** Where each of these distinct keys goes. */
    List<String> paths(List<@Nullable String> keys) {
        String numbered = tail.replace("*", "0".repeat(LEAST_DIGITS));
        int at = numbered.indexOf("{}");
        String before = numbered.substring(0, at);
        String after = numbered.substring(at + 2);
        KeyNames escaping = new KeyNames(before.substring(before.lastIndexOf('/') + 1), after.split("/", -1)[0]);
        return escaping.of(keys).stream()
                .map(name -> root + "/" + before + name + after)
                .toList();
    }

    boolean matches(String path) {
        if (!path.startsWith(root + "/")) {
            return false;
        }
        String[] parts = path.substring(root.length()).replaceFirst("^/+", "").split("/+", -1);
        boolean matches = parts.length == names.size();
        for (int i = 0; matches && i < parts.length; i++) {
            matches = names.get(i).matcher(parts[i]).matches();
        }
        return matches;
    }

    /** The files that have this output's names now, and the folders that fit those names or the way to them. */
    List<StoredFile> find(Storage storage) throws IOException {
        List<StoredFile> found = new ArrayList<>();
        if (isSingle()) {
            Optional.ofNullable(storage.find(toString())).ifPresent(found::add);
        } else {
            find(storage, root, 0, found);
        }
        return found;
    }

    private void find(Storage storage, String folder, int depth, List<StoredFile> found) throws IOException {
        boolean isLast = depth == names.size() - 1;
        for (StoredFile child : storage.list(folder)) {
            if ((isLast || child.folder())
                    && names.get(depth).matcher(child.name()).matches()
                    && !child.name().startsWith(Staging.PREFIX)) {
                found.add(child);
                if (!isLast) {
                    find(storage, child.path(), depth + 1, found);
                }
            }
        }
    }

    /** The folder that holds {@code path}, or null at the top of a file system or a bucket. */
    static @Nullable String parent(String path) {
        int slash = path.lastIndexOf('/');
        return slash < 0 || path.startsWith("://", slash - 2) ? null : path.substring(0, slash);
    }

    @Override
    public String toString() {
        return root + "/" + tail;
    }
}
