package dev.holdall.s3;

import dev.holdall.internal.files.Requests;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.ChecksumAlgorithm;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.CopyPartResult;

/** A multipart upload. Closing aborts it unless it is complete, as S3 would keep its parts, and bill for them. */
final class Multipart implements Closeable {
    private static final int MAX_PARTS = 10_000;

    private final Connection connection;
    private final Address target;
    private final String id;
    private final List<CompletedPart> parts = new ArrayList<>();
    private boolean ended;

    Multipart(Connection connection, Address target) throws IOException {
        this.connection = connection;
        this.target = target;
        this.id = connection
                .call(
                        target,
                        s3 -> s3.createMultipartUpload(request -> request.bucket(target.bucket())
                                .key(target.key())
                                .checksumAlgorithm(target.inDirectoryBucket() ? ChecksumAlgorithm.CRC32 : null)))
                .uploadId();
    }

    int count() {
        return parts.size();
    }

    void upload(byte[] bytes, int length) throws IOException {
        int number = nextNumber();
        Payload payload = new Payload(target, bytes, length);
        String crc32 = payload.crc32();
        add(
                connection
                        .call(
                                target,
                                s3 -> s3.uploadPart(
                                        request -> request.bucket(target.bucket())
                                                .key(target.key())
                                                .uploadId(id)
                                                .partNumber(number)
                                                .contentMD5(payload.md5())
                                                .checksumCRC32(crc32),
                                        payload.body()))
                        .eTag(),
                crc32);
    }

    /** Adds the bytes of another object from {@code from} up to {@code to}, without fetching them. */
    void copy(Address source, long from, long to) throws IOException {
        int number = nextNumber();
        CopyPartResult part = connection
                .call(
                        target,
                        s3 -> s3.uploadPartCopy(request -> request.sourceBucket(source.bucket())
                                .sourceKey(source.key())
                                .copySourceRange("bytes=" + from + "-" + (to - 1))
                                .destinationBucket(target.bucket())
                                .destinationKey(target.key())
                                .uploadId(id)
                                .partNumber(number)))
                .copyPartResult();
        add(part.eTag(), target.inDirectoryBucket() ? part.checksumCRC32() : null);
    }

    private int nextNumber() throws IOException {
        if (parts.size() == MAX_PARTS) {
            throw new IOException("it is too large for one object. Write several files, with a * in the name");
        }
        return parts.size() + 1;
    }

    private void add(String eTag, @Nullable String crc32) {
        parts.add(CompletedPart.builder()
                .partNumber(parts.size() + 1)
                .eTag(eTag)
                .checksumCRC32(crc32)
                .build());
    }

    void complete() throws IOException {
        connection.call(
                target,
                s3 -> s3.completeMultipartUpload(request -> request.bucket(target.bucket())
                        .key(target.key())
                        .uploadId(id)
                        .multipartUpload(upload -> upload.parts(parts))));
        ended = true;
    }

    @Override
    public void close() throws IOException {
        if (ended) {
            return;
        }
        ended = true;
        try {
            // The SDK sends nothing from an interrupted thread.
            Requests.despiteInterrupt(() -> connection.call(
                    target,
                    s3 -> s3.abortMultipartUpload(request ->
                            request.bucket(target.bucket()).key(target.key()).uploadId(id))));
        } catch (NoSuchFileException gone) {
            // Nothing is left to abort.
        }
    }
}
