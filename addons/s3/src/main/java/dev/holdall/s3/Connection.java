package dev.holdall.s3;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.holdall.internal.messages.Slf4j;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.function.Function;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.core.SdkSystemSetting;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.providers.AwsProfileRegionProvider;
import software.amazon.awssdk.regions.providers.AwsRegionProvider;
import software.amazon.awssdk.regions.providers.AwsRegionProviderChain;
import software.amazon.awssdk.regions.providers.DefaultAwsRegionProviderChain;
import software.amazon.awssdk.regions.providers.SystemSettingsRegionProvider;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;
import software.amazon.awssdk.services.s3.S3Configuration;

/**
 * The SDK's client for some settings, shared within a JVM. It owns no socket or thread, so it is never closed.
 *
 * <p>On a cluster, Hadoop's older SDK comes first on the class path, so this package must run on 2.29.52 too.
 */
final class Connection {
    /** The JDK keeps five idle connections and checks none before an upload, so each dead one costs an attempt. */
    private static final int ATTEMPTS = 7;

    /** Bounded, as temporary keys give new settings each time they are renewed. */
    private static final Cache<S3Settings, Connection> SHARED =
            Caffeine.newBuilder().maximumSize(64).executor(Runnable::run).build();

    /** The system properties that decide the default endpoint, directly or through the profile. */
    private static final List<String> ENDPOINT_PROPERTIES = List.of(
            "aws.endpointUrlS3",
            "aws.endpointUrl",
            "aws.profile",
            "aws.configFile",
            "aws.sharedCredentialsFile",
            "user.home");

    private record Configured(
            List<String> properties, @Nullable URI endpoint) {}

    private static volatile @Nullable Configured configured;

    static {
        Slf4j.startQuietly(LoggerFactory::getILoggerFactory);
    }

    private final S3Client client;
    private final String server;

    /** What the last request was signed with, to keep it out of errors. */
    private volatile @Nullable AwsCredentials used;

    private Connection(S3Settings settings) {
        URI endpoint = settings.endpoint();
        AwsCredentialsProvider credentials = credentials(settings.keys());
        int attempts = SdkSystemSetting.AWS_MAX_ATTEMPTS.getIntegerValue().orElse(ATTEMPTS);
        this.server = settings.toString();
        this.client = builder()
                .credentialsProvider(() -> remember(credentials))
                .region(region(settings))
                .endpointOverride(endpoint)
                .forcePathStyle(endpoint != null)
                .crossRegionAccessEnabled(endpoint == null)
                .overrideConfiguration(client -> client.retryStrategy(retries -> retries.maxAttempts(attempts)
                                // A reply that ends before its result does is as failed as one without it.
                                .retryOnExceptionOrCauseInstanceOf(XMLStreamException.class))
                        .addExecutionInterceptor(new ReplyCheck()))
                .build();
    }

    private static S3ClientBuilder builder() {
        S3ClientBuilder builder = S3Client.builder().httpClient(new Transport());
        // Some servers answer at an object's last byte and hang up, before the chunk that would end the body.
        S3Configuration.Builder s3 = S3Configuration.builder().chunkedEncodingEnabled(false);
        // Many compatible servers refuse the SDK's own checksums. Each Payload brings one that they know.
        try {
            builder.requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                    .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED);
        } catch (LinkageError olderThan2dot30) {
            s3 = withoutChecksums(s3);
        }
        return builder.serviceConfiguration(s3.build());
    }

    @SuppressWarnings("deprecation") // the SDKs that it is called on have no other way
    private static S3Configuration.Builder withoutChecksums(S3Configuration.Builder s3) {
        return s3.checksumValidationEnabled(false);
    }

    static Connection of(S3Settings settings) throws IOException {
        URI endpoint = settings.endpoint() == null ? configuredEndpoint() : settings.endpoint();
        try {
            return SHARED.get(new S3Settings(endpoint, settings.region(), settings.keys()), Connection::new);
        } catch (RuntimeException e) {
            throw new IOException("the AWS SDK's settings are wrong: " + e.getMessage());
        }
    }

    /** Makes a request about {@code subject}. The SDK retries it after a transient failure. */
    <R> R call(Address subject, Function<S3Client, R> request) throws IOException {
        try {
            return request.apply(client);
        } catch (RuntimeException e) {
            throw S3Failures.translate(e, server, subject, used);
        }
    }

    private AwsCredentials remember(AwsCredentialsProvider provider) {
        try {
            AwsCredentials credentials = provider.resolveCredentials();
            used = credentials;
            return credentials;
        } catch (SdkClientException e) {
            throw SdkClientException.create("no AWS credentials were found. Set AWS_ACCESS_KEY_ID and"
                    + " AWS_SECRET_ACCESS_KEY, or use S3.builder() with credentials(...) or anonymous(). The SDK says: "
                    + String.valueOf(e.getMessage()).replaceFirst("^.*?\\]\\) : ", ""));
        }
    }

    private static AwsCredentialsProvider credentials(@Nullable Credentials keys) {
        if (keys == null) {
            return DefaultCredentialsProvider.builder().build();
        }
        if (keys.equals(Credentials.NONE)) {
            return AnonymousCredentialsProvider.create();
        }
        return StaticCredentialsProvider.create(
                keys.token().isEmpty()
                        ? AwsBasicCredentials.create(keys.id(), keys.secret())
                        : AwsSessionCredentials.create(keys.id(), keys.secret(), keys.token()));
    }

    private static Region region(S3Settings settings) {
        if (settings.region() != null) {
            return Region.of(settings.region());
        }
        // The full chain waits for EC2's metadata service, which knows nothing of another server's regions.
        AwsRegionProvider chain = settings.endpoint() == null
                ? new DefaultAwsRegionProviderChain()
                : new AwsRegionProviderChain(new SystemSettingsRegionProvider(), new AwsProfileRegionProvider());
        try {
            return chain.getRegion();
        } catch (SdkClientException noneIsSet) {
            return Region.US_EAST_1;
        }
    }

    /** The endpoint that the SDK's own settings name, if any. */
    static @Nullable URI configuredEndpoint() throws IOException {
        List<String> properties = ENDPOINT_PROPERTIES.stream()
                .map(name -> System.getProperty(name, ""))
                .toList();
        Configured known = configured;
        if (known == null || !known.properties.equals(properties)) {
            known = new Configured(properties, resolveEndpoint());
            configured = known;
        }
        return known.endpoint;
    }

    /** Only a built client reports it, and path-style addressing must be chosen before that. So this builds a spare one. */
    private static @Nullable URI resolveEndpoint() throws IOException {
        try (S3Client idle = builder()
                .credentialsProvider(AnonymousCredentialsProvider.create())
                .region(Region.US_EAST_1)
                .defaultsMode(DefaultsMode.LEGACY)
                .build()) {
            return idle.serviceClientConfiguration()
                    .endpointOverride()
                    .map(S3Settings::checked)
                    .orElse(null);
        } catch (RuntimeException e) {
            throw new IOException("the AWS SDK's setting for the endpoint, or its profile file, is wrong. An endpoint"
                    + " is an address such as https://s3.example.com:9000, without a user or password");
        }
    }
}
