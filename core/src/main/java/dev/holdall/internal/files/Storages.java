package dev.holdall.internal.files;

import dev.holdall.engine.HoldallException;
import dev.holdall.spi.storage.FileStorage;
import java.util.List;
import java.util.Locale;
import java.util.ServiceLoader;
import java.util.Set;

/** Finds the storage that a path is in. */
public final class Storages {
    private static final Set<String> S3_SCHEMES = Set.of("s3", "s3a");
    private static final Set<String> HADOOP_SCHEMES = Set.of("hdfs", "gs", "abfs", "abfss", "wasb", "wasbs");

    private Storages() {}

    /** This machine's file system. */
    public static FileStorage local() {
        return LocalStorage.INSTANCE;
    }

    /** The storage for the scheme that {@code path} starts with, or the local one if it has none. */
    public static FileStorage of(String path) {
        int end = path.indexOf("://");
        int colon = path.indexOf(":/");
        if (colon != end && isRemote(path.substring(0, colon).toLowerCase(Locale.ROOT))) {
            // A Path drops the second slash, and an output would go to a local folder with a colon in its name.
            throw new HoldallException("Give a path in " + path.substring(0, colon) + " as a String that starts with "
                    + path.substring(0, colon) + "://, with both slashes");
        }
        String scheme = end < 2 ? "file" : path.substring(0, end).toLowerCase(Locale.ROOT);
        if (scheme.equals("file") || scheme.contains("/")) {
            return local();
        }
        List<FileStorage.Provider> providers = ServiceLoader.load(FileStorage.Provider.class).stream()
                .map(ServiceLoader.Provider::get)
                .toList();
        return providers.stream()
                .filter(provider -> provider.scheme().equals(scheme))
                .findFirst()
                .or(() -> providers.stream()
                        .filter(provider -> provider.alsoHandles(scheme))
                        .findFirst())
                .orElseThrow(() ->
                        new HoldallException("Nothing on the class path handles " + scheme + "://" + advice(scheme)))
                .storage();
    }

    private static boolean isRemote(String scheme) {
        return S3_SCHEMES.contains(scheme) || HADOOP_SCHEMES.contains(scheme) || scheme.matches("https?");
    }

    private static String advice(String scheme) {
        if (S3_SCHEMES.contains(scheme)) {
            return ". Add dev.holdall:holdall-s3";
        }
        return HADOOP_SCHEMES.contains(scheme) ? ". Add dev.holdall:holdall-spark, and Hadoop's connector for it" : "";
    }
}
