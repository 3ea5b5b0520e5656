package dev.holdall.s3;

import dev.holdall.internal.bytes.BulkInput;
import dev.holdall.spi.storage.StoredFile;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;

/**
 * A range of one version of an object. The request is sent at the first read. If the connection drops, as it does when a
 * slow consumer leaves it idle, the download resumes at the same byte.
 */
final class Download extends BulkInput {
    /** How often in a row the connection may fail without giving a byte. */
    private static final int ATTEMPTS = 5;

    /** Up to here, reading on is quicker than a new request. */
    private static final int SHORT_SKIP = 256 << 10;

    private final Connection connection;
    private final Address address;
    private final long length;
    private final long end;

    /** Empty for a file that was not listed, until the first answer names it. */
    private String version;

    private long position;
    private @Nullable ResponseInputStream<GetObjectResponse> body;
    private boolean closed;

    Download(Connection connection, StoredFile file, long from, long to) {
        this.connection = connection;
        this.address = Address.of(file.path());
        this.length = file.length();
        this.version = file.version();
        this.position = from;
        this.end = to;
    }

    /** Servers differ in where they put an ETag in quotes. */
    static String version(@Nullable String eTag) {
        return eTag == null ? "" : eTag.replace("\"", "");
    }

    @Override
    protected int readSome(byte[] bytes, int offset, int count) throws IOException {
        if (closed) {
            throw new IOException("the stream is closed");
        }
        if (position >= end) {
            return -1;
        }
        for (int attempt = 1; ; attempt++) {
            InputStream in = body == null ? request() : body;
            try {
                int read = in.read(bytes, offset, (int) Math.min(count, end - position));
                if (read < 0) {
                    throw new EOFException("the answer ended early");
                }
                position += read;
                return read;
            } catch (IOException | SdkException e) {
                disconnect();
                if (attempt == ATTEMPTS) {
                    throw new IOException(
                            "the connection failed " + ATTEMPTS + " times at byte " + position + ": " + e.getMessage());
                }
                pause(attempt);
            }
        }
    }

    @Override
    public long skip(long count) throws IOException {
        if (body != null && count <= SHORT_SKIP) {
            return super.skip(count);
        }
        long skipped = Math.max(0, Math.min(count, end - position));
        disconnect();
        position += skipped;
        return skipped;
    }

    private InputStream request() throws IOException {
        ResponseInputStream<GetObjectResponse> answer = connection.call(
                address,
                s3 -> s3.getObject(request -> request.bucket(address.bucket())
                        .key(address.key())
                        .range("bytes=" + position + "-" + (end - 1))
                        .ifMatch(version.isEmpty() ? null : '"' + version + '"')));
        try {
            check(answer.response());
        } catch (IOException e) {
            IOUtils.closeQuietly(answer);
            throw e;
        }
        body = answer;
        return answer;
    }

    /** HTTP lets a server ignore a range, and some ignore the condition too. */
    private void check(GetObjectResponse answer) throws IOException {
        String found = version(answer.eTag());
        String range = answer.contentRange() == null ? "bytes 0-/" + answer.contentLength() : answer.contentRange();
        if (!(version.isEmpty() || found.equals(version)) || !range.endsWith("/" + length)) {
            throw S3Failures.replaced();
        }
        if (!range.startsWith("bytes " + position + "-")) {
            throw new IOException("the server does not honour requests for a range of bytes");
        }
        version = found;
    }

    private static void pause(int attempt) throws InterruptedIOException {
        try {
            Thread.sleep(50L * (attempt - 1) * (attempt - 1));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        }
    }

    /** The JDK's client drops a connection with much left to read, and keeps any other for the next request. */
    private void disconnect() {
        IOUtils.closeQuietly(body);
        body = null;
    }

    @Override
    public void close() {
        closed = true;
        disconnect();
    }
}
