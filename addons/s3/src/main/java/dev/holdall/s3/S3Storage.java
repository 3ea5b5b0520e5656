package dev.holdall.s3;

import dev.holdall.io.Storage;
import dev.holdall.spi.storage.NewFile;
import dev.holdall.spi.storage.StoredFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.CommonPrefix;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Object;

/** Objects as files, and the prefixes that end in a slash as folders. A file's version is its ETag. */
final class S3Storage implements Storage {
    /** One request copies at most 5 GB, and a smaller one is cheaper to repeat. */
    private static final long COPY_BYTES = 1L << 30;

    private final S3Settings settings;
    private transient volatile @Nullable Connection connection;

    S3Storage(S3Settings settings) {
        this.settings = settings;
    }

    /** A slash at the end stays, as it tells a folder from an object of the same name. */
    @Override
    public String absolute(String path) {
        return Address.of(path).toString();
    }

    @Override
    public @Nullable StoredFile find(String path) throws IOException {
        Address address = Address.of(path);
        if (address.key().isEmpty()) {
            page(address, "/", null, 1);
            return folder(address.toString());
        }
        if (address.key().endsWith("/")) {
            return anyStartsWith(address) ? folder(path.substring(0, path.length() - 1)) : null;
        }
        if (address.key().contains("*") && !mayExist(address)) {
            return null;
        }
        try {
            StoredFile file = head(address);
            // Some tools mark a folder with an empty object of its name.
            return file.length() == 0 && anyStartsWith(Address.inside(path)) ? folder(path) : file;
        } catch (NoSuchFileException absent) {
            return anyStartsWith(Address.inside(path)) ? folder(path) : null;
        } catch (IOException refused) {
            // The answer to HEAD has no body, so a listing finds the cause. It also tells a missing key from a
            // forbidden one, which look alike to those who may list only a part of the bucket.
            if (!mayExist(address)) {
                return null;
            }
            if (refused instanceof AccessDeniedException && anyStartsWith(Address.inside(path))) {
                return folder(path);
            }
            throw refused;
        }
    }

    @Override
    public List<StoredFile> list(String folder) throws IOException {
        return list(folder, "/").getOrDefault(folder, List.of());
    }

    @Override
    public Map<String, List<StoredFile>> listBelow(String folder) throws IOException {
        return list(folder, null);
    }

    /** Without a delimiter, S3 gives the keys at every depth. */
    private Map<String, List<StoredFile>> list(String folder, @Nullable String delimiter) throws IOException {
        Address prefix = Address.inside(folder);
        Map<String, List<StoredFile>> folders = new HashMap<>(Map.of(folder, new ArrayList<>()));
        String token = null;
        do {
            ListObjectsV2Response page = page(prefix, delimiter, token, 1000);
            for (CommonPrefix child : page.commonPrefixes()) {
                siblings(folder + "/" + child.prefix().substring(prefix.key().length()), folders);
            }
            for (S3Object child : page.contents()) {
                String path = folder + "/" + child.key().substring(prefix.key().length());
                List<StoredFile> siblings = siblings(path, folders);
                if (!path.endsWith("/") && !(child.size() == 0 && path.endsWith("_$folder$"))) {
                    siblings.add(file(prefix.withKey(child.key()), child.size(), child.eTag()));
                }
            }
            token = next(page);
        } while (token != null);
        for (List<StoredFile> children : folders.values()) {
            children.removeIf(child -> !child.folder() && child.length() == 0 && folders.containsKey(child.path()));
        }
        return folders;
    }

    /** What is known to be in the folder that holds {@code path}. A new folder is entered in the one above it. */
    private static List<StoredFile> siblings(String path, Map<String, List<StoredFile>> folders) {
        String parent = path.substring(0, path.lastIndexOf('/'));
        List<StoredFile> children = folders.get(parent);
        if (children == null) {
            siblings(parent, folders).add(folder(parent));
            children = new ArrayList<>();
            folders.put(parent, children);
        }
        return children;
    }

    @Override
    public InputStream read(StoredFile file, long from, long to) throws IOException {
        return new Download(connection(), file, from, to);
    }

    @Override
    public boolean isObjectStore() {
        return true;
    }

    @Override
    public NewFile create(String path) throws IOException {
        return new Upload(connection(), objectAt(path));
    }

    @Override
    public boolean createIfAbsent(String path, byte[] content) throws IOException {
        return Upload.putIfAbsent(connection(), objectAt(path), content);
    }

    @Override
    public void move(String from, String to) throws IOException {
        move(from, to, COPY_BYTES);
    }

    void move(String from, String to, long partBytes) throws IOException {
        Address source = objectAt(from);
        Address target = objectAt(to);
        StoredFile file = head(source);
        if (source.equals(target)) {
            return;
        }
        if (file.length() <= partBytes) {
            copy(source, target);
        } else {
            try (Multipart parts = new Multipart(connection(), target)) {
                for (long start = 0; start < file.length(); start += partBytes) {
                    parts.copy(source, start, Math.min(file.length(), start + partBytes));
                }
                parts.complete();
            } catch (IOException inParts) {
                // Google's server copies no parts, but takes an object of any size in one request.
                try {
                    copy(source, target);
                } catch (IOException whole) {
                    inParts.addSuppressed(whole);
                    throw inParts;
                }
            }
        }
        delete(from);
    }

    private void copy(Address source, Address target) throws IOException {
        connection()
                .call(
                        target,
                        s3 -> s3.copyObject(request -> request.sourceBucket(source.bucket())
                                .sourceKey(source.key())
                                .destinationBucket(target.bucket())
                                .destinationKey(target.key())));
    }

    /** A folder disappears with its last object. A folder marker that another tool has made is left alone. */
    @Override
    public void delete(String path) throws IOException {
        Address address = Address.of(path);
        // Without a key, the request would delete the bucket.
        if (!address.key().isEmpty()) {
            try {
                connection()
                        .call(
                                address,
                                s3 -> s3.deleteObject(request ->
                                        request.bucket(address.bucket()).key(address.key())));
            } catch (NoSuchFileException gone) {
                // Amazon says nothing of a missing key, but other servers do.
            }
        }
    }

    private StoredFile head(Address address) throws IOException {
        HeadObjectResponse head = connection()
                .call(
                        address,
                        s3 -> s3.headObject(
                                request -> request.bucket(address.bucket()).key(address.key())));
        return file(address, head.contentLength(), head.eTag());
    }

    /** A directory bucket lists only by prefixes that end in a slash. */
    private boolean mayExist(Address address) throws IOException {
        String key = address.key();
        return anyStartsWith(
                address.inDirectoryBucket() ? address.withKey(key.substring(0, key.lastIndexOf('/') + 1)) : address);
    }

    private boolean anyStartsWith(Address prefix) throws IOException {
        String token = null;
        do {
            // Where many objects were deleted, a page can be empty though more follow.
            ListObjectsV2Response page = page(prefix, "/", token, token == null ? 1 : 1000);
            if (!page.contents().isEmpty() || !page.commonPrefixes().isEmpty()) {
                return true;
            }
            token = next(page);
        } while (token != null);
        return false;
    }

    private ListObjectsV2Response page(Address prefix, @Nullable String delimiter, @Nullable String token, int keys)
            throws IOException {
        return connection()
                .call(
                        prefix,
                        s3 -> s3.listObjectsV2(request -> request.bucket(prefix.bucket())
                                .prefix(prefix.key())
                                .delimiter(delimiter)
                                // XML cannot hold every character that a key can.
                                .encodingType(EncodingType.URL)
                                .maxKeys(keys)
                                .continuationToken(token)));
    }

    private static @Nullable String next(ListObjectsV2Response page) throws IOException {
        if (!Objects.equals(page.isTruncated(), true)) {
            return null;
        }
        if (page.nextContinuationToken() == null) {
            throw new IOException("the server truncated a listing without a continuation token");
        }
        return page.nextContinuationToken();
    }

    private static Address objectAt(String path) throws IOException {
        Address address = Address.of(path);
        if (address.key().isEmpty() || address.key().endsWith("/")) {
            throw new IOException(address + " is a folder");
        }
        return address;
    }

    private static StoredFile file(Address address, long length, @Nullable String eTag) {
        return new StoredFile(address.toString(), false, length, Download.version(eTag));
    }

    private static StoredFile folder(String path) {
        return new StoredFile(path, true, 0, "");
    }

    private Connection connection() throws IOException {
        Connection known = connection;
        if (known == null) {
            known = Connection.of(settings);
            connection = known;
        }
        return known;
    }

    /** Whoever signs the requests, the same path on the same server is the same file. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof S3Storage that && Objects.equals(settings.endpoint(), that.settings.endpoint());
    }

    @Override
    public int hashCode() {
        return Objects.hashCode(settings.endpoint());
    }

    @Override
    public String toString() {
        return settings.toString();
    }
}
