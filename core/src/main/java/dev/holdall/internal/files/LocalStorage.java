package dev.holdall.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.holdall.spi.storage.FileStorage;
import dev.holdall.spi.storage.NewFile;
import dev.holdall.spi.storage.StoredFile;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** This machine's file system. */
enum LocalStorage implements FileStorage {
    INSTANCE;

    @Override
    public String absolute(String path) {
        String plain = path.replace(File.separatorChar, '/');
        if (plain.regionMatches(true, 0, "file:/", 0, "file:/".length())) {
            // The decoder is made for forms, where a plus is a space and a lone percent sign an error.
            String escaped = plain.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B");
            plain = URLDecoder.decode(escaped.replaceFirst("(?i)^file:(//(localhost)?)?", ""), UTF_8);
        }
        // Through File, as a Path refuses wildcards on Windows.
        String absolute = new File(plain).getAbsolutePath().replace(File.separatorChar, '/');
        while (absolute.contains("/./")) {
            absolute = absolute.replace("/./", "/");
        }
        return absolute.endsWith("/.") ? absolute.substring(0, absolute.length() - 2) : absolute;
    }

    @Override
    public @Nullable StoredFile find(String path) throws IOException {
        try {
            Path file = Path.of(path.isEmpty() ? "/" : path);
            return describe(path, file, null);
        } catch (InvalidPathException noSuchName) {
            return null;
        }
    }

    /** {@code realPath} is the file's real path if it turns out not to be a link itself. */
    private static @Nullable StoredFile describe(String path, Path file, @Nullable String realPath) throws IOException {
        try {
            BasicFileAttributes own = Files.readAttributes(file, BasicFileAttributes.class, NOFOLLOW_LINKS);
            boolean isPlain = own.isRegularFile() || (own.isDirectory() && !own.isOther());
            BasicFileAttributes target = isPlain ? own : Files.readAttributes(file, BasicFileAttributes.class);
            return new StoredFile(path, target.isDirectory(), target.size(), "", isPlain ? realPath : null);
        } catch (NoSuchFileException gone) {
            // A link to nothing is listed, so that reading it fails and is not passed over.
            return Files.isSymbolicLink(file) ? new StoredFile(path, false, 0, "") : null;
        } catch (IOException e) {
            if (Files.isRegularFile(file.getParent())) {
                return null;
            }
            throw e;
        }
    }

    @Override
    public List<StoredFile> list(String folder) throws IOException {
        List<StoredFile> files = new ArrayList<>();
        Path path = named(folder + "/");
        try (DirectoryStream<Path> children = Files.newDirectoryStream(path)) {
            // Resolving each file by itself would take a system call for every folder above it.
            Path realFolder = path.toRealPath();
            for (Path child : children) {
                Path name = child.getFileName();
                StoredFile file = describe(
                        folder + "/" + name, child, realFolder.resolve(name).toString());
                if (file != null && !(file.folder() && leadsBack(child, path))) {
                    files.add(file);
                }
            }
        } catch (NoSuchFileException | NotDirectoryException absent) {
            return List.of();
        } catch (DirectoryIteratorException e) {
            throw e.getCause();
        }
        return files;
    }

    @Override
    public String realPath(String path) throws IOException {
        return Path.of(path).toRealPath().toString();
    }

    private static Path named(String path) throws IOException {
        try {
            return Path.of(path);
        } catch (InvalidPathException e) {
            throw new IOException("the JVM's locale cannot encode this name. Start it with LANG=C.UTF-8", e);
        }
    }

    /** Whether following {@code child} would list a folder that the walk is already inside. */
    private static boolean leadsBack(Path child, Path folder) throws IOException {
        for (Path above = folder; above != null && Files.isSymbolicLink(child); above = above.getParent()) {
            if (Files.isSameFile(child, above)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public StoredFile pin(StoredFile file) throws IOException {
        Path path = named(file.path());
        BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
        if (!attributes.isRegularFile()) {
            throw new IOException(
                    "it is a pipe or a device, which cannot be read twice. Pass it as an InputStream, or save it to a file");
        }
        try (FileChannel channel = FileChannel.open(path)) {
            long length = attributes.size();
            if (length == 0 && channel.read(ByteBuffer.allocate(1)) > 0 && channel.size() == 0) {
                throw new IOException("it has content, but reports a length of zero. Copy it to a file first");
            }
            return new StoredFile(file.path(), false, length, LocalVersion.of(attributes, channel));
        }
    }

    @Override
    public InputStream read(StoredFile file, long from, long to) throws IOException {
        return new LocalRange(file, from, to);
    }

    @Override
    public InputStream readAppended(StoredFile file) throws IOException {
        return new LocalRange(file, file.length(), Long.MAX_VALUE);
    }

    @Override
    public Instant lastModified(String path) throws IOException {
        return Files.getLastModifiedTime(Path.of(path)).toInstant();
    }

    @Override
    public NewFile create(String path) throws IOException {
        return LocalWrites.create(Path.of(path));
    }

    @Override
    public boolean createIfAbsent(String path, byte[] content) throws IOException {
        return LocalWrites.createIfAbsent(Path.of(path), content);
    }

    @Override
    public void move(String from, String to) throws IOException {
        LocalWrites.move(Path.of(from), Path.of(to));
    }

    @Override
    public void delete(String path) throws IOException {
        LocalWrites.delete(Path.of(path));
    }

    @Override
    public void sync(String path) throws IOException {
        LocalWrites.sync(Path.of(path.isEmpty() ? "/" : path));
    }

    @Override
    public @Nullable Closeable tryLock(String path) throws IOException {
        return LocalLock.tryLock(Path.of(path));
    }

    @Override
    public String toString() {
        return "local files";
    }
}
