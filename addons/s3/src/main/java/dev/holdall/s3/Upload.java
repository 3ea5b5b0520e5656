package dev.holdall.s3;

import dev.holdall.spi.storage.NewFile;
import java.io.IOException;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.PutObjectResponse;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** A new object: one request if it is small, and otherwise parts, of which one at a time is in memory. */
final class Upload extends NewFile {
    private static final int FIRST_PART_BYTES = 8 << 20;

    /** The size of a part doubles after so many, so that the 10,000 that S3 allows hold 484 GiB. */
    private static final int PARTS_OF_A_SIZE = 2000;

    private static final int MAX_CONFLICTS = 20;

    private final Connection connection;
    private final Address address;
    private final int partsOfASize;
    private int partBytes;
    private byte[] buffer = {};
    private int filled;
    private @Nullable Multipart parts;

    /** False after a failure too, so that an object with a hole is never committed. */
    private boolean writable = true;

    Upload(Connection connection, Address address) {
        this(connection, address, FIRST_PART_BYTES, PARTS_OF_A_SIZE);
    }

    Upload(Connection connection, Address address, int firstPartBytes, int partsOfASize) {
        this.connection = connection;
        this.address = address;
        this.partBytes = firstPartBytes;
        this.partsOfASize = partsOfASize;
    }

    /** One conditional request. S3 answers 409 while a rival's is under way, and asks for another try. */
    static boolean putIfAbsent(Connection connection, Address address, byte[] content) throws IOException {
        return connection.call(address, s3 -> {
            for (int tried = 1; ; tried++) {
                try {
                    put(s3, address, new Payload(address, content, content.length), "*");
                    return true;
                } catch (S3Exception e) {
                    if (e.statusCode() == 412) {
                        return false;
                    } else if (e.statusCode() != 409 || tried == MAX_CONFLICTS) {
                        throw e;
                    }
                }
            }
        });
    }

    private static PutObjectResponse put(S3Client s3, Address address, Payload payload, @Nullable String ifNoneMatch) {
        return s3.putObject(
                request -> request.bucket(address.bucket())
                        .key(address.key())
                        .contentMD5(payload.md5())
                        .checksumCRC32(payload.crc32())
                        .ifNoneMatch(ifNoneMatch),
                payload.body());
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        begin();
        for (int done = 0; done < length; ) {
            if (filled == partBytes && sendPart().count() % partsOfASize == 0 && allowsUnequalParts()) {
                partBytes *= 2;
            }
            int count = Math.min(length - done, partBytes - filled);
            if (filled + count > buffer.length) {
                buffer = Arrays.copyOf(buffer, Math.min(partBytes, Math.max(filled + count, 2 * buffer.length)));
            }
            System.arraycopy(bytes, offset + done, buffer, filled, count);
            filled += count;
            done += count;
        }
        writable = true;
    }

    @Override
    public void commit() throws IOException {
        begin();
        if (parts == null) {
            connection.call(address, s3 -> put(s3, address, new Payload(address, buffer, filled), null));
        } else {
            sendPart().complete();
        }
    }

    private void begin() throws IOException {
        if (!writable) {
            throw new IOException("the upload of " + address + " has ended");
        }
        writable = false;
    }

    /** R2 requires parts of one size, and says so only when an upload completes. So a trial upload tests that first. */
    private boolean allowsUnequalParts() throws IOException {
        Address trial = address.withKey(address.key() + ".trial");
        try (Multipart unequal = new Multipart(connection, trial)) {
            unequal.upload(buffer, partBytes - 1);
            unequal.upload(buffer, partBytes);
            unequal.upload(buffer, 1);
            try {
                unequal.complete();
            } catch (IOException refused) {
                return false;
            }
        }
        connection.call(
                trial,
                s3 -> s3.deleteObject(request -> request.bucket(trial.bucket()).key(trial.key())));
        return true;
    }

    private Multipart sendPart() throws IOException {
        if (parts == null) {
            parts = new Multipart(connection, address);
        }
        parts.upload(buffer, filled);
        filled = 0;
        return parts;
    }

    @Override
    public void close() throws IOException {
        writable = false;
        buffer = new byte[0];
        if (parts != null) {
            parts.close();
        }
    }
}
