package dev.holdall.engine;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.URL;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.time.chrono.ChronoPeriod;
import java.time.chrono.Chronology;
import java.util.UUID;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's values whose own {@code hashCode} will not do: it has too few bits, or holds an identity hash,
 * or in the case of a URL asks a name server.
 */
final class ValueKey extends KeyKind {
    private final long seed;
    private final ToLongFunction<Object> bits;

    private ValueKey(String family, ToLongFunction<Object> bits) {
        this.seed = Hashes.of(family);
        this.bits = bits;
    }

    /** Found by name, so that a job loads only the classes that it uses. */
    static @Nullable KeyKind forClass(Class<?> type) {
        ToLongFunction<Object> bits = switch (type.getName()) {
            case "java.lang.Short", "java.lang.Byte", "java.lang.Character", "java.lang.Boolean", "java.lang.Float" ->
                Object::hashCode;
            case "java.math.BigInteger" -> key -> bits((BigInteger) key);
            case "java.math.BigDecimal" ->
                key -> both(bits(((BigDecimal) key).unscaledValue()), ((BigDecimal) key).scale());
            case "java.util.UUID" ->
                key -> both(((UUID) key).getMostSignificantBits(), ((UUID) key).getLeastSignificantBits());
            case "java.net.Inet4Address", "java.net.Inet6Address" -> key -> Keys.hash(((InetAddress) key).getAddress());
            case "java.time.Instant" -> key -> bits((Instant) key);
            case "java.time.LocalDate" -> key -> ((LocalDate) key).toEpochDay();
            case "java.time.LocalDateTime" -> key -> bits((LocalDateTime) key);
            case "java.time.OffsetDateTime" ->
                key -> both(
                        bits(((OffsetDateTime) key).toInstant()),
                        ((OffsetDateTime) key).getOffset().getTotalSeconds());
            case "java.time.ZonedDateTime" ->
                key -> both(
                        bits(((ZonedDateTime) key).toInstant()),
                        Hashes.of(((ZonedDateTime) key).getZone().getId()));
            case "java.lang.Class",
                    "java.lang.Character$UnicodeBlock",
                    "java.math.MathContext",
                    "java.net.URL",
                    "java.util.Currency" -> ValueKey::text;
            default -> isOtherTime(type) ? ValueKey::text : null;
        };
        return bits == null ? null : new ValueKey(type.getName(), bits);
    }

    private static boolean isOtherTime(Class<?> type) {
        return switch (type.getPackageName()) {
            case "java.time" -> !Clock.class.isAssignableFrom(type) && !Throwable.class.isAssignableFrom(type);
            case "java.time.chrono" ->
                Chronology.class.isAssignableFrom(type) || ChronoPeriod.class.isAssignableFrom(type);
            default -> false;
        };
    }

    @Override
    long hash(Object key) {
        return Hashes.of(seed ^ bits.applyAsLong(key));
    }

    @Override
    boolean equal(Object a, Object b) {
        return a instanceof URL ? a.toString().equals(b.toString()) : a.equals(b);
    }

    private static long text(Object key) {
        return Hashes.of(key.toString());
    }

    private static long bits(BigInteger number) {
        return number.bitLength() < Long.SIZE ? number.longValue() : Keys.hash(number.toByteArray());
    }

    private static long bits(Instant time) {
        return both(time.getEpochSecond(), time.getNano());
    }

    private static long bits(LocalDateTime time) {
        return both(time.toLocalDate().toEpochDay(), time.toLocalTime().toNanoOfDay());
    }

    private static long both(long first, long second) {
        return Hashes.of(first) + second;
    }
}
