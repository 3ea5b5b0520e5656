package dev.holdall.s3;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.AbortedException;

/**
 * Translates the SDK's exceptions. They are never kept as causes: they hold the server's whole answer, and S3 repeats a
 * session token in its answer to a wrong signature.
 */
final class S3Failures {
    private S3Failures() {}

    static IOException replaced() {
        return new IOException("it has been replaced or changed since it was listed");
    }

    static IOException translate(RuntimeException e, String server, Address subject, @Nullable AwsCredentials used) {
        if (e instanceof AbortedException) {
            return new InterruptedIOException("interrupted while waiting for " + subject);
        }
        if (!(e instanceof AwsServiceException answer)) {
            String reason = e.getCause() instanceof IOException network
                    ? "no answer from " + server + ": " + network
                    : Objects.toString(e.getMessage(), e.toString());
            return new IOException(redact(reason, used));
        }
        AwsErrorDetails details = answer.awsErrorDetails();
        String code = details == null ? "" : Objects.toString(details.errorCode(), "");
        String message = details == null ? "" : Objects.toString(details.errorMessage(), "");
        String said =
                redact((answer.statusCode() + " " + code).strip() + (message.isEmpty() ? "" : ": " + message), used);
        if (code.equals("NoSuchBucket")) {
            return new IOException("there is no bucket named " + subject.bucket());
        }
        if (code.matches("InvalidAccessKeyId|SignatureDoesNotMatch|InvalidToken|ExpiredToken")) {
            return new IOException("S3 does not accept the credentials (" + said + ")");
        }
        if (code.equals("InvalidObjectState")) {
            return new IOException("it is archived, as in Glacier, and has to be restored first (" + said + ")");
        }
        return switch (answer.statusCode()) {
            case 401, 403 ->
                new AccessDeniedException(
                        subject.toString(), null, "the credentials are wrong or do not allow this (" + said + ")");
            case 404 -> new NoSuchFileException(subject.toString(), null, "S3 answered " + said);
            case 412, 416 -> replaced();
            default -> new IOException("S3 answered " + said);
        };
    }

    private static String redact(String text, @Nullable AwsCredentials used) {
        if (used == null) {
            return text;
        }
        String token = used instanceof AwsSessionCredentials session ? session.sessionToken() : null;
        return without(used.accessKeyId(), without(used.secretAccessKey(), without(token, text)));
    }

    private static String without(@Nullable String secret, String text) {
        return secret == null || secret.isBlank() ? text : text.replace(secret.strip(), "***");
    }
}
