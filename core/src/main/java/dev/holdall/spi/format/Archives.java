package dev.holdall.spi.format;

import dev.holdall.internal.files.ArchiveMember;
import dev.holdall.internal.files.FileFinder;
import dev.holdall.internal.files.Glob;
import dev.holdall.internal.files.HttpAddress;
import dev.holdall.internal.files.TarArchive;
import dev.holdall.internal.files.ZipDirectory;
import dev.holdall.spi.storage.FileStorage;
import dev.holdall.spi.storage.StoredFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Chooses the entries of zip and tar archives that a format reads, and keeps the names of the others. */
final class Archives {
    /** Stands between an archive's path and an entry's name. */
    static final String INSIDE = "!/";

    private static final List<String> TAR_EXTENSIONS = List.of(
            ".tar", ".tgz", ".tbz2", ".txz", ".tzst", ".tar.gz", ".tar.bz2", ".tar.xz", ".tar.zst", ".tar.zstd");
    private static final List<String> NOTES = List.of("readme", "licence", "license");
    private static final List<String> DOCUMENTS_AND_PICTURES =
            List.of("htm", "html", "md", "rst", "pdf", "rtf", "doc", "docx", "odt", "png", "jpg", "jpeg", "gif", "svg");

    private final List<String> extensions;
    private final List<String> leftOut = new ArrayList<>();

    /** See {@link Format#extensions}. */
    Archives(List<String> extensions) {
        this.extensions = extensions;
    }

    static boolean isArchive(String path) {
        String name = lowerCase(path);
        for (String extension : TAR_EXTENSIONS) {
            if (name.endsWith(extension)) {
                return true;
            }
        }
        return name.endsWith(".zip");
    }

    static boolean isZip(String path) {
        return lowerCase(path).endsWith(".zip");
    }

    private static String lowerCase(String path) {
        return HttpAddress.shown(path).toLowerCase(Locale.ROOT);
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
    List<InputFile> entries(FileStorage storage, StoredFile archive, @Nullable String pattern) throws IOException {
        TarArchive tar = isZip(archive.path()) ? null : new TarArchive(storage, archive);
        List<ArchiveMember> all = tar == null ? List.copyOf(ZipDirectory.read(storage, archive)) : tar.members();
        Predicate<ArchiveMember> wanted = pattern == null
                ? ownAmong(all, archive)
                : matching(tar == null ? pattern : TarArchive.plain(pattern), all);
        List<ArchiveMember> chosen = new ArrayList<>();
        for (ArchiveMember member : all) {
            if (!member.isFolder() && wanted.test(member)) {
                chosen.add(member);
            } else if (pattern == null && !member.isFolder() && !member.name().startsWith("__MACOSX/")) {
                // No checksum covers a name, so a damaged one could make data look like something else.
                leftOut.add(new InputFile(storage, archive, member).checked().name());
            }
        }
        if (chosen.isEmpty() && pattern == null) {
            throw new IOException("the archive holds no files" + (all.isEmpty() ? "" : " but hidden ones"));
        }
        return (tar == null ? chosen : tar.readable(chosen))
                .stream().map(member -> new InputFile(storage, archive, member)).toList();
    }

    List<String> leftOut() {
        return leftOut;
    }

    /** Fails where an entry of another name may be data too, since neither reading it nor leaving it out is safe. */
    private Predicate<ArchiveMember> ownAmong(List<ArchiveMember> all, StoredFile archive) throws IOException {
        Predicate<ArchiveMember> visible = member -> !member.isFolder() && !isHidden(member.name());
        Predicate<ArchiveMember> own = visible.and(member -> isOwn(lowerCaseName(member)));
        ArchiveMember example = all.stream().filter(own).findFirst().orElse(null);
        if (example == null) {
            return visible;
        }
        for (ArchiveMember member : all) {
            if (visible.test(member) && !own.test(member) && mayBeData(lowerCaseName(member))) {
                String name = baseName(example);
                throw new IOException("beside " + example.name() + " it holds " + member.name()
                        + ", which may be data too. Choose the entries with a pattern: " + archive.path() + INSIDE
                        + "**/*" + name.substring(name.lastIndexOf('.')) + ", or for all of them " + archive.path()
                        + INSIDE + "**");
            }
        }
        return own;
    }

    private static Predicate<ArchiveMember> matching(String pattern, List<ArchiveMember> all) {
        Predicate<ArchiveMember> exact =
                member -> !member.isFolder() && member.name().equals(pattern);
        if (all.stream().anyMatch(exact)) {
            return exact;
        }
        Predicate<String> glob = Glob.forPath(pattern.isEmpty() ? "**" : pattern);
        return member -> glob.test(member.name()) && (!isHidden(member.name()) || isHidden(pattern));
    }

    /** Any part may be the extension, as in events.json.gz and events.json.1. And licence.csv may well be data. */
    private boolean isOwn(String name) {
        return !isNote(name) && Arrays.stream(name.split("\\.", -1)).skip(1).anyMatch(extensions::contains);
    }

    private static boolean mayBeData(String name) {
        int dot = name.lastIndexOf('.');
        return !isNote(name) && (dot < 0 || !DOCUMENTS_AND_PICTURES.contains(name.substring(dot + 1)));
    }

    private static boolean isNote(String name) {
        return NOTES.contains(name.endsWith(".txt") ? name.substring(0, name.indexOf('.')) : name);
    }

    private static String lowerCaseName(ArchiveMember member) {
        return baseName(member).toLowerCase(Locale.ROOT);
    }

    private static String baseName(ArchiveMember member) {
        return member.name().substring(member.name().lastIndexOf('/') + 1);
    }

    private static boolean isHidden(String path) {
        return Arrays.stream(path.split("/", -1))
                .anyMatch(name -> FileFinder.isHidden(name) && !name.equals(".") && !name.equals(".."));
    }
}
