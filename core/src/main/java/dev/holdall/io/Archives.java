package dev.holdall.io;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Chooses the entries of zip archives that a format reads, and keeps the names of the others. */
final class Archives {
    /** Stands between an archive's path and an entry's name. */
    static final String INSIDE = "!/";

    private static final String EXTENSION = ".zip";
    private static final List<String> ABOUT_THE_DATA = List.of("readme", "license", "licence");

    private final List<String> extensions;
    private final List<String> leftOut = new ArrayList<>();

    /** See {@link Format#extensions}. */
    Archives(List<String> extensions) {
        this.extensions = extensions;
    }

    static boolean isArchive(String path) {
        return path.regionMatches(true, path.length() - EXTENSION.length(), EXTENSION, 0, EXTENSION.length());
    }

    /** Where {@link #INSIDE} follows an archive's name in a pattern, or -1. */
    static int inside(String pattern) {
        int at = pattern.indexOf(INSIDE);
        while (at >= 0 && !isArchive(pattern.substring(0, at))) {
            at = pattern.indexOf(INSIDE, at + 1);
        }
        return at;
    }

    /** The entries that match {@code pattern}, or without one the format's own, of which there is at least one. */
    List<InputFile> entries(Storage storage, StoredFile archive, @Nullable String pattern) throws IOException {
        List<ZipMember> all = ZipDirectory.read(storage, archive);
        Predicate<ZipMember> wanted = pattern == null ? ownAmong(all) : matching(pattern, all);
        List<InputFile> files = new ArrayList<>();
        for (ZipMember member : all) {
            if (!member.isFolder() && wanted.test(member)) {
                files.add(new InputFile(storage, archive, member));
            } else if (pattern == null && !member.isFolder() && !member.name().startsWith("__MACOSX/")) {
                // No checksum covers a name, so a damaged one could make data look like something else.
                leftOut.add(new InputFile(storage, archive, member).checked().name());
            }
        }
        if (files.isEmpty() && pattern == null) {
            throw new IOException("the archive holds no files" + (all.isEmpty() ? "" : " but hidden ones"));
        }
        return files;
    }

    List<String> leftOut() {
        return leftOut;
    }

    private Predicate<ZipMember> ownAmong(List<ZipMember> all) {
        Predicate<ZipMember> visible = member -> !isHidden(member.name());
        Predicate<ZipMember> own = visible.and(member -> isOwn(member.name()));
        return all.stream().anyMatch(own) ? own : visible;
    }

    private static Predicate<ZipMember> matching(String pattern, List<ZipMember> all) {
        Predicate<ZipMember> exact = member -> member.name().equals(pattern);
        if (all.stream().anyMatch(exact)) {
            return exact;
        }
        Predicate<String> glob = Glob.forPath(pattern);
        return member -> glob.test(member.name()) && (!isHidden(member.name()) || isHidden(pattern));
    }

    private boolean isOwn(String path) {
        String name = path.substring(path.lastIndexOf('/') + 1).toLowerCase(Locale.ROOT);
        List<String> parts = List.of(name.split("\\.", -1));
        // Any part may be the extension, as in events.json.gz and events.json.1. But licence.csv may well be data.
        return !(ABOUT_THE_DATA.contains(parts.get(0)) && name.endsWith(".txt"))
                && parts.stream().skip(1).anyMatch(extensions::contains);
    }

    private static boolean isHidden(String path) {
        return Arrays.stream(path.split("/", -1))
                .anyMatch(name -> FileFinder.isHidden(name) && !name.equals(".") && !name.equals(".."));
    }
}
