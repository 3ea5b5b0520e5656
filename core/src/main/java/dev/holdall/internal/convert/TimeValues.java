package dev.holdall.internal.convert;

import static dev.holdall.internal.convert.TextValues.not;
import static dev.holdall.internal.convert.TextValues.outOfRange;
import static dev.holdall.internal.convert.TextValues.parsed;
import static dev.holdall.internal.convert.TextValues.quoted;

import dev.holdall.internal.bytes.Bytes;
import dev.holdall.internal.convert.Notation.DateOrder;
import dev.holdall.internal.convert.TextValues.Ambiguous;
import dev.holdall.internal.convert.TextValues.Conflict;
import dev.holdall.internal.convert.TextValues.Evidence;
import dev.holdall.spi.GivenYear;
import dev.holdall.spi.TimeOptions;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The dates and times of one field, as text or as numbers since 1970. {@link TextValues} states the contract. */
public final class TimeValues {
    public final TimeOptions options;

    private final TimeText scanner;
    private final NumberValues numbers;
    private final @Nullable Evidence evidence;
    private final boolean isOrderGiven;
    private @Nullable DateOrder dateOrder;

    TimeValues(Notation given, @Nullable Evidence evidence, NumberValues numbers) {
        this.options = given.times();
        this.scanner = new TimeText(options);
        this.numbers = numbers;
        this.evidence = evidence;
        this.dateOrder = given.dateOrder();
        this.isOrderGiven = dateOrder != null;
    }

    /** Also from 20240131, and from a time at midnight. */
    public LocalDate toDate(byte[] bytes, int from, int to) {
        TimeText parts = scanner;
        if (parts.scan(bytes, from, to)) {
            settleOrder(parts, bytes, from, to);
            if (parts.offset == null && parts.time().equals(LocalTime.MIDNIGHT)) {
                return parts.date();
            }
        } else if (options.epoch() != null) {
            LocalDateTime time = options.epoch() == ChronoUnit.DAYS
                    ? inZone(bytes, from, to, ZoneOffset.UTC).toLocalDateTime()
                    : toTimestamp(bytes, from, to);
            if (time.toLocalTime().equals(LocalTime.MIDNIGHT)) {
                return time.toLocalDate();
            }
        } else if (to - from == 8 && !hasDigitsFormat() && isWholeNumber(bytes, from, to)) {
            return parsed("a date", bytes, from, to, TimeValues::compactDate);
        } else {
            throw noTime(bytes, from, to);
        }
        throw new IllegalArgumentException(quoted(bytes, from, to)
                + " has a time, which a LocalDate would lose. Read it as "
                + (parts.offset == null ? "a LocalDateTime" : "an Instant"));
    }

    private boolean isWholeNumber(byte[] bytes, int from, int to) {
        NumberText number = numbers.scanPlain(bytes, from, to);
        return number != null && number.whole;
    }

    private static LocalDate compactDate(String text) {
        // Other years are more likely to be a day and a month.
        return LocalDate.parse(
                text.startsWith("19") || text.startsWith("20") ? text : "", DateTimeFormatter.BASIC_ISO_DATE);
    }

    public LocalTime toTime(byte[] bytes, int from, int to) {
        TimeText parts = scanner;
        if (!parts.scanTimeOfDay(bytes, from, to)) {
            throw not(
                    parts.scan(bytes, from, to) ? "a time of day alone. Read it as a LocalDateTime" : "a time of day",
                    bytes,
                    from,
                    to);
        }
        return parts.time();
    }

    public LocalDateTime toTimestamp(byte[] bytes, int from, int to) {
        TimeText parts = time(bytes, from, to);
        if (parts == null) {
            LocalDateTime time = inZone(bytes, from, to, zone()).toLocalDateTime();
            if (options.zone() == null) {
                throw new Ambiguous(quoted(bytes, from, to)
                        + " is an epoch time. Read it as an Instant, or give the time zone with zone(...)");
            }
            return time;
        } else if (parts.offset != null) {
            throw new IllegalArgumentException(
                    quoted(bytes, from, to) + " has an offset, which would be lost. Read it as an Instant");
        }
        return parts.dateTime();
    }

    public Instant toInstant(byte[] bytes, int from, int to) {
        TimeText parts = time(bytes, from, to);
        return parts == null ? otherInstant(bytes, from, to) : parts.instant(offset(parts, bytes, from, to));
    }

    public OffsetDateTime toOffsetDateTime(byte[] bytes, int from, int to) {
        TimeText parts = time(bytes, from, to);
        return parts == null
                ? inZone(bytes, from, to, zone()).toOffsetDateTime()
                : parts.dateTime().atOffset(offset(parts, bytes, from, to));
    }

    public ZonedDateTime toZonedDateTime(byte[] bytes, int from, int to) {
        TimeText parts = time(bytes, from, to);
        if (parts == null) {
            return inZone(bytes, from, to, zone());
        }
        ZoneOffset offset = offset(parts, bytes, from, to);
        return ZonedDateTime.ofInstant(parts.dateTime(), offset, parts.region == null ? offset : parts.region);
    }

    private ZoneId zone() {
        return options.zone() == null ? ZoneOffset.UTC : options.zone();
    }

    private ZonedDateTime inZone(byte[] bytes, int from, int to, ZoneId zone) {
        try {
            return sinceEpoch(bytes, from, to).atZone(zone);
        } catch (DateTimeException e) {
            throw outOfRange("a date", bytes, from, to);
        }
    }

    /** An {@code Instant} also has 24:00, leap seconds, and years of ten digits, which no {@code LocalDateTime} has. */
    private Instant otherInstant(byte[] bytes, int from, int to) {
        if (numbers.scanPlain(bytes, from, to) != null) {
            return sinceEpoch(bytes, from, to);
        }
        try {
            return Instant.parse(Bytes.text(bytes, from, to));
        } catch (DateTimeException e) {
            throw noTime(bytes, from, to);
        }
    }

    private Instant sinceEpoch(byte[] bytes, int from, int to) {
        ChronoUnit unit = options.epoch();
        if (numbers.scanPlain(bytes, from, to) == null || (unit == null && hasDigitsFormat())) {
            throw noTime(bytes, from, to);
        } else if (unit == null && mayBeCompactTime(bytes, from, to)) {
            throw new Ambiguous(quoted(bytes, from, to)
                    + " may be a date or an epoch time. Say which with dateFormat(\""
                    + "yyyyMMddHHmm".substring(0, to - from)
                    + "\") or epoch(ChronoUnit." + (to - from == 8 ? "SECONDS)" : "MILLIS)"));
        }
        NumberText count = numbers.settled(bytes, from, to);
        boolean whole = count.whole && count.fitsLong();
        if (unit == null) {
            unit = Epoch.unitOf(whole ? count.toLong() : (long) count.toDouble());
        }
        if (unit == null) {
            throw new Ambiguous(
                    quoted(bytes, from, to)
                            + " gives no year from 1974 to 2200 in any unit. Give its unit, as with epoch(ChronoUnit.MILLIS), or give its pattern with dateFormat(...)");
        }
        try {
            return whole ? Epoch.instant(count.toLong(), unit) : Epoch.instant(count.toDecimal(), unit);
        } catch (ArithmeticException | DateTimeException e) {
            throw new IllegalArgumentException(
                    quoted(bytes, from, to) + " is finer than a nanosecond, or out of the range of an Instant");
        }
    }

    /** Whether the pattern describes a number, so that one which does not fit it is a wrong date. */
    private boolean hasDigitsFormat() {
        String pattern = options.dateFormat();
        return pattern != null && pattern.chars().allMatch(Character::isLetter);
    }

    private static boolean mayBeCompactTime(byte[] bytes, int from, int to) {
        return (to - from == 8 || to - from == 12)
                && Compact.TIME.matcher(Bytes.text(bytes, from, to)).matches();
    }

    private static final class Compact {
        static final Pattern TIME =
                Pattern.compile("(19|20)\\d\\d(0[1-9]|1[0-2])(0[1-9]|[12]\\d|3[01])(([01]\\d|2[0-3])[0-5]\\d)?");
    }

    private ZoneOffset offset(TimeText parts, byte[] bytes, int from, int to) {
        return parts.offset != null ? parts.offset : offsetInZone(parts, bytes, from, to);
    }

    private ZoneOffset offsetInZone(TimeText parts, byte[] bytes, int from, int to) {
        ZoneId zone = options.zone();
        if (parts.sharedName != null) {
            throw new Ambiguous(quoted(bytes, from, to) + " " + ZoneNames.advice(parts.sharedName));
        } else if (zone == null) {
            throw new Ambiguous(quoted(bytes, from, to)
                    + " has no offset. Give its time zone with zone(...), or read it as a LocalDateTime");
        }
        List<ZoneOffset> offsets = zone.getRules().getValidOffsets(parts.dateTime());
        if (offsets.size() != 1) {
            throw new IllegalArgumentException(
                    quoted(bytes, from, to) + (offsets.isEmpty() ? " does not exist" : " occurs twice") + " in " + zone
                            + ", because the clocks changed");
        }
        return offsets.get(0);
    }

    /** Null if the text is no date. */
    private @Nullable TimeText time(byte[] bytes, int from, int to) {
        TimeText parts = scanner;
        if (!parts.scan(bytes, from, to)) {
            return null;
        } else if (parts.shows != null || parts.eitherOrder) {
            settleOrder(parts, bytes, from, to);
        }
        return parts;
    }

    /** For the text that was scanned last. */
    private IllegalArgumentException noTime(byte[] bytes, int from, int to) {
        GivenYear year = options.year();
        if (scanner.lacksYear && year == null) {
            return new Ambiguous(quoted(bytes, from, to) + " has no year. Give it with year(...)");
        } else if (scanner.lacksYear && year != null) {
            return new Conflict(
                    quoted(bytes, from, to) + " has no year, and the dates may run over a New Year. Give the "
                            + "year and month in which they begin, as with year(" + year.first() + ", Month.DECEMBER)");
        }
        String pattern = options.dateFormat();
        return not(
                pattern == null
                        ? "a date in a known format. Give its pattern with dateFormat(...)"
                        : "a date of the form " + pattern,
                bytes,
                from,
                to);
    }

    private void settleOrder(TimeText parts, byte[] bytes, int from, int to) {
        if (parts.shows == null && !parts.eitherOrder) {
            return;
        }
        if (dateOrder == null && evidence != null) {
            dateOrder = evidence.dateOrder();
        }
        String advice = "with dateFormat(\"d/M/yyyy\") or dateFormat(\"M/d/yyyy\")";
        if (parts.eitherOrder && dateOrder == null) {
            throw new Ambiguous(quoted(bytes, from, to) + " may have the day or the month first. Say which " + advice);
        } else if (parts.eitherOrder && dateOrder == DateOrder.MONTH_FIRST) {
            parts.swap();
        } else if (!parts.eitherOrder && dateOrder != null && parts.shows != dateOrder) {
            throw isOrderGiven
                    ? not(
                            "a date with the " + (dateOrder == DateOrder.DAY_FIRST ? "day" : "month") + " first",
                            bytes,
                            from,
                            to)
                    : new Ambiguous(quoted(bytes, from, to)
                            + " has day and month in a different order from other rows. Say which is right " + advice);
        }
    }
}
