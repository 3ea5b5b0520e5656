package dev.holdall.internal.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.holdall.spi.storage.NewFile;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The writing half of {@link LocalStorage}. */
public final class LocalWrites {
    private static final int TRIES = 20;

    /** Copied between two chances to be interrupted. */
    private static final int COPY_BYTES = 8 << 20;

    private LocalWrites() {}

    interface Operation<R> {
        R run() throws IOException;
    }

    static NewFile create(Path file) throws IOException {
        OutputStream out = withFolders(file, () -> Files.newOutputStream(file, CREATE_NEW, WRITE));
        return new NewFile() {
            private boolean settled;

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                out.write(bytes, offset, length);
            }

            @Override
            public void commit() throws IOException {
                out.close();
                settled = true;
            }

            @Override
            public void close() throws IOException {
                if (!settled) {
                    settled = true;
                    try {
                        out.close();
                    } finally {
                        Files.deleteIfExists(file);
                    }
                }
            }
        };
    }

    /** By a hard link to a finished draft, as renaming would replace a rival's file. */
    static boolean createIfAbsent(Path file, byte[] content) throws IOException {
        Path draft = file.resolveSibling("." + UUID.randomUUID() + ".tmp");
        try {
            withFolders(draft, () -> Files.write(draft, content, CREATE_NEW, WRITE));
            sync(draft);
            try {
                Files.createLink(file, draft);
            } catch (FileAlreadyExistsException taken) {
                return false;
            } catch (FileSystemException | UnsupportedOperationException e) {
                throw new IOException("creating a file only if it is absent needs hard links: " + e.getMessage(), e);
            }
            sync(file.resolveSibling(""));
            return true;
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** Writes all of one file into another that exists, from {@code offset} on. */
    public static void copyInto(String from, String to, long offset) throws IOException {
        try (FileChannel source = FileChannel.open(Path.of(from));
                FileChannel target = FileChannel.open(Path.of(to), WRITE)) {
            target.position(offset);
            for (long at = 0; at < source.size(); ) {
                at += source.transferTo(at, COPY_BYTES, target);
            }
        }
    }

    static void move(Path from, Path to) throws IOException {
        PosixFileAttributes replaced = posixAttributes(to);
        if (replaced != null && replaced.isRegularFile()) {
            inherit(replaced, Files.getFileAttributeView(from, PosixFileAttributeView.class));
        }
        withFolders(to, () -> Files.move(from, to, StandardCopyOption.ATOMIC_MOVE));
    }

    private static void inherit(PosixFileAttributes replaced, PosixFileAttributeView file) throws IOException {
        Set<PosixFilePermission> permissions = replaced.permissions();
        PosixFileAttributes own = file.readAttributes();
        try {
            if (!own.group().equals(replaced.group())) {
                file.setGroup(replaced.group());
            }
        } catch (FileSystemException notAMember) {
            // What was allowed to that group must not pass to another.
            permissions.removeAll(PosixFilePermissions.fromString("---rwx---"));
        }
        if (!own.permissions().equals(permissions)) {
            file.setPermissions(permissions);
        }
        try {
            if (!own.owner().equals(replaced.owner())) {
                file.setOwner(replaced.owner());
            }
        } catch (FileSystemException notPrivileged) {
            // Only the superuser can give a file away.
        }
    }

    /** Closes {@code folder} to other users if its files are to replace one that they cannot read. */
    public static void guard(String folder, List<String> replaced) throws IOException {
        for (String file : replaced) {
            PosixFileAttributes attributes = posixAttributes(Path.of(file));
            if (attributes != null && !attributes.permissions().contains(PosixFilePermission.OTHERS_READ)) {
                try {
                    Files.setPosixFilePermissions(Path.of(folder), PosixFilePermissions.fromString("rwx------"));
                } catch (FileSystemException fixedModes) {
                    // Such a mount gives the new files the same mode as the old.
                }
                return;
            }
        }
    }

    private static @Nullable PosixFileAttributes posixAttributes(Path file) throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
        return view == null || !Files.exists(file) ? null : view.readAttributes();
    }

    /** The file that a write to {@code path} should replace: where it leads, if it is a link. */
    static String followLink(String path) throws IOException {
        Path file = Path.of(path);
        if (!Files.exists(file) || Files.isDirectory(file)) {
            return path;
        }
        if (!Files.isRegularFile(file)) {
            throw new IOException("it is a pipe or a device. To print elements, use forEach");
        }
        return Files.isSymbolicLink(file) ? file.toRealPath().toString().replace(File.separatorChar, '/') : path;
    }

    static void delete(Path path) throws IOException {
        try {
            // A link to a folder is not an empty folder, whatever it leads to.
            if (!Files.isDirectory(path) || Files.isDirectory(path, NOFOLLOW_LINKS)) {
                Files.deleteIfExists(path);
            }
        } catch (DirectoryNotEmptyException inUse) {
            // It stays.
        }
    }

    static void sync(Path path) throws IOException {
        if (isFile(path)) {
            try (FileChannel channel = FileChannel.open(path, WRITE)) {
                channel.force(true);
            }
            return;
        }
        // An interrupt would close the channel, and must not cut publishing short.
        boolean interrupted = Thread.interrupted();
        try (FileChannel channel = FileChannel.open(path)) {
            channel.force(true);
        } catch (IOException unsupported) {
            // Windows and some network file systems cannot force a folder.
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** {@code Files.isRegularFile} would take an I/O error for a no, and the file would not be forced. */
    private static boolean isFile(Path path) throws IOException {
        try {
            return Files.readAttributes(path, BasicFileAttributes.class).isRegularFile();
        } catch (NoSuchFileException removedFolder) {
            return false;
        }
    }

    /** Makes the folders above {@code file}; again if another writer, tidying up, removes one while it is empty. */
    static <R> R withFolders(Path file, Operation<R> operation) throws IOException {
        Path folder = file.getParent();
        for (int tried = 1; ; tried++) {
            try {
                if (folder != null && !Files.isDirectory(folder)) {
                    Files.createDirectories(folder);
                }
                return operation.run();
            } catch (NoSuchFileException | FileAlreadyExistsException e) {
                if (tried == TRIES) {
                    throw e;
                }
            }
        }
    }
}
