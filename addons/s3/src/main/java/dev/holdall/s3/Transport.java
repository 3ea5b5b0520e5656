package dev.holdall.s3;

import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.IOUtils;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.http.ExecutableHttpRequest;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.SdkHttpResponse;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;

/**
 * The JDK's HTTP client, with two changes that Google Cloud Storage needs. They come after signing, as Google's front end
 * rewrites {@code Accept-Encoding}.
 */
final class Transport implements SdkHttpClient {
    private final SdkHttpClient client = UrlConnectionHttpClient.create();

    @Override
    public ExecutableHttpRequest prepareRequest(HttpExecuteRequest signed) {
        return new ExecutableHttpRequest() {
            private volatile ExecutableHttpRequest current = prepare(signed, signed.httpRequest());

            @Override
            public HttpExecuteResponse call() throws IOException {
                HttpExecuteResponse answer = current.call();
                if (!isDecompressed(signed.httpRequest(), answer.httpResponse())) {
                    return answer;
                }
                // Only now, since other servers take this header as permission to compress what is stored plain.
                answer.responseBody().ifPresent(IOUtils::closeQuietly);
                current = prepare(
                        signed,
                        signed.httpRequest().toBuilder()
                                .putHeader("Accept-Encoding", "gzip")
                                .build());
                return current.call();
            }

            @Override
            public void abort() {
                current.abort();
            }
        };
    }

    /** A copy has no body, and the JDK sends {@code Content-Length: 0} only if it is given an empty one. */
    private ExecutableHttpRequest prepare(HttpExecuteRequest signed, SdkHttpRequest request) {
        ContentStreamProvider none = request.method() == SdkHttpMethod.PUT ? InputStream::nullInputStream : null;
        return client.prepareRequest(HttpExecuteRequest.builder()
                .request(request)
                .contentStreamProvider(signed.contentStreamProvider().orElse(none))
                .build());
    }

    /** An object stored with {@code Content-Encoding: gzip} may be served decompressed: whole, and without a length. */
    private static boolean isDecompressed(SdkHttpRequest request, SdkHttpResponse answer) {
        return (request.method() == SdkHttpMethod.HEAD
                        || request.firstMatchingHeader("Range").isPresent())
                && answer.statusCode() == 200
                && answer.firstMatchingHeader("Content-Length").isEmpty();
    }

    @Override
    public void close() {
        client.close();
    }
}
