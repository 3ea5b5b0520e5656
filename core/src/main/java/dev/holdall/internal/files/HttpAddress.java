package dev.holdall.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.Serializable;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.security.cert.CertificateException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Set;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * A URL, and GET requests to it. Its password and its query may be secret, so no message shows them, nor where a redirect
 * leads. {@link HttpURLConnection} is the JDK's one client that can time out within a body.
 */
public final class HttpAddress implements Serializable {
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
    private static final Set<Integer> TRANSIENT = Set.of(408, 429, 500, 502, 503, 504);
    private static final int MAX_REDIRECTS = 10;
    private static final int MAX_ATTEMPTS = 6;
    private static final int FIRST_PAUSE_MILLIS = 100;
    private static final int CONNECT_TIMEOUT_MILLIS = 10_000;
    private static final int READ_TIMEOUT_MILLIS = 30_000;

    /** A failure that another attempt would meet too. */
    static final class Refusal extends IOException {
        Refusal(String reason) {
            super(reason);
        }
    }

    /** Compiled at the first URL, since every local path passes through {@link #shown} too. */
    private static final class Patterns {
        static final Pattern ILLEGAL = Pattern.compile("[^!-~]|[\"<>\\\\^`{|}]|%(?!\\p{XDigit}{2})");

        /** A password may hold any mark that its owner did not escape. */
        static final Pattern USER_AND_PASSWORD =
                Pattern.compile("(?s)(?<=://)([^/?#]*@|[^/?#:\\[]*:(?!\\d*([/?#]|$))[^@]*@)");

        static final Pattern QUERY_AND_FRAGMENT = Pattern.compile("(?s)[?#].*");
    }

    private final URI uri;

    HttpAddress(String url) throws IOException {
        try {
            this.uri = parse(url).parseServerAuthority();
            if (uri.getHost() == null) {
                throw new URISyntaxException("", "Expected a host");
            }
        } catch (URISyntaxException quotesTheUrl) {
            throw new IOException("it is not a valid URL: " + quotesTheUrl.getReason());
        }
    }

    public static boolean isUrl(String path) {
        return path.regionMatches(true, 0, "http://", 0, 7) || path.regionMatches(true, 0, "https://", 0, 8);
    }

    /** A path as messages show it: a URL without its user, password, query and fragment. */
    public static String shown(String path) {
        if (!isUrl(path)) {
            return path;
        }
        String anonymous = Patterns.USER_AND_PASSWORD.matcher(path).replaceFirst("");
        return Patterns.QUERY_AND_FRAGMENT.matcher(anonymous).replaceFirst("");
    }

    private static URI parse(String url) throws URISyntaxException {
        return new URI(Patterns.ILLEGAL
                .matcher(url)
                .replaceAll(mark -> HexFormat.of()
                        .withUpperCase()
                        .withPrefix("%")
                        .formatHex(mark.group().getBytes(UTF_8))));
    }

    /** The response after all redirects, which has status 200 or 206, or for a range 416. One attempt. */
    HttpURLConnection get(@Nullable String range) throws IOException {
        URI target = uri;
        for (int redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
            HttpURLConnection request = request(target, range);
            int status = status(request);
            if (status == 200 || (range != null && (status == 206 || status == 416))) {
                return request;
            }
            String location = request.getHeaderField("Location");
            request.disconnect();
            if (!REDIRECTS.contains(status) || location == null) {
                String reason = "the server answers with status " + status;
                throw status < 0 || TRANSIENT.contains(status) ? new IOException(reason) : new Refusal(reason);
            }
            target = redirected(target, location);
        }
        throw new Refusal("the server redirects more than " + MAX_REDIRECTS + " times");
    }

    private static int status(HttpURLConnection request) throws IOException {
        try {
            return request.getResponseCode();
        } catch (SSLException e) {
            if (e.getCause() instanceof CertificateException rejection) {
                throw new Refusal("the server's certificate is not accepted: " + rejection.getMessage()
                        + ". To trust a certificate of your own, name its key store with -Djavax.net.ssl.trustStore");
            }
            throw e;
        }
    }

    private HttpURLConnection request(URI target, @Nullable String range) throws IOException {
        HttpURLConnection request = (HttpURLConnection) target.toURL().openConnection();
        request.setInstanceFollowRedirects(false);
        request.setUseCaches(false);
        request.setConnectTimeout(CONNECT_TIMEOUT_MILLIS);
        request.setReadTimeout(READ_TIMEOUT_MILLIS);
        request.setRequestProperty("Accept", "*/*");
        request.setRequestProperty("Accept-Encoding", "identity");
        if (range != null) {
            request.setRequestProperty("Range", "bytes=" + range);
        }
        if (uri.getUserInfo() != null && isSameOrigin(target)) {
            request.setRequestProperty(
                    "Authorization",
                    "Basic "
                            + Base64.getEncoder()
                                    .encodeToString(uri.getUserInfo().getBytes(UTF_8)));
        }
        return request;
    }

    private boolean isSameOrigin(URI other) {
        return uri.getScheme().equalsIgnoreCase(other.getScheme())
                && uri.getHost().equalsIgnoreCase(other.getHost())
                && uri.getPort() == other.getPort();
    }

    static URI redirected(URI from, String location) throws Refusal {
        URI to;
        try {
            // URI.resolve would drop the last name of the path before a bare query.
            to = from.resolve(parse(location.startsWith("?") ? from.getRawPath() + location : location));
        } catch (URISyntaxException quotesTheUrl) {
            throw new Refusal("the server redirects to something that is not a URL");
        }
        if (!isUrl(to.toString()) || to.getHost() == null) {
            throw new Refusal("the server redirects to something other than HTTP");
        } else if (from.getScheme().equalsIgnoreCase("https") && to.getScheme().equalsIgnoreCase("http")) {
            throw new Refusal("the server redirects from https to http");
        }
        return to;
    }

    /** Pauses before the next attempt, or throws if there is to be none. {@code failures} counts those in a row. */
    static void retryAfter(int failures, IOException cause) throws IOException {
        if (cause instanceof Refusal || failures == MAX_ATTEMPTS) {
            boolean worded = cause instanceof Refusal || cause.getClass() == IOException.class;
            throw new IOException(
                    (worded ? cause.getMessage() : cause.toString())
                            + (cause instanceof Refusal ? "" : " (tried " + failures + " times)"),
                    cause);
        }
        try {
            Thread.sleep(failures == 1 ? 0 : FIRST_PAUSE_MILLIS * (long) Math.pow(3, failures - 2));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }
}
