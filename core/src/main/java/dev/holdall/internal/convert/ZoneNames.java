package dev.holdall.internal.convert;

import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** The usual abbreviations of time zones. For one that several places share, the JDK would pick any of them. */
public final class ZoneNames {
    private static final Set<String> SHARED =
            Set.of("AMT", "AST", "BST", "CDT", "CST", "ECT", "GST", "IST", "PST", "SST");

    private static final Map<String, ZoneOffset> OFFSETS = offsets("""
            -10 HAST HST -09 AKST HADT HDT -08 AKDT -07 MST PDT -06 MDT -05 EST -04 EDT -0330 NST -03 ADT BRT -0230 NDT
            +00 GMT UTC WET +01 CET MET WAT WEST +02 CAT CEST EET MEST SAST +03 EAT EEST IDT MSK +05 PKT +07 ICT WIB
            +08 AWST HKT SGT WITA +09 JST KST WIT +0930 ACST +10 AEST +1030 ACDT +11 AEDT +12 NZST +13 NZDT""");

    private ZoneNames() {}

    private static Map<String, ZoneOffset> offsets(String table) {
        Map<String, ZoneOffset> offsets = new HashMap<>();
        ZoneOffset offset = ZoneOffset.UTC;
        for (String word : table.split("\\s", -1)) {
            if (Character.isLetter(word.charAt(0))) {
                offsets.put(word, offset);
            } else {
                offset = ZoneOffset.of(word);
            }
        }
        return offsets;
    }

    public static boolean isName(String word) {
        return OFFSETS.containsKey(word) || SHARED.contains(word);
    }

    /** Null for a name that is shared or rare. */
    public static @Nullable ZoneOffset offset(String name) {
        return OFFSETS.get(name);
    }

    /** What the name means on a day: in the reader's zone if that has it, and otherwise anywhere. */
    static @Nullable ZoneOffset offset(String name, @Nullable ZoneId zone, LocalDate day) {
        if (zone == null || !isNameOf(name, zone)) {
            return offset(name);
        }
        ZoneOffset winter = zone.getRules()
                .getStandardOffset(day.atTime(LocalTime.NOON).atZone(zone).toInstant());
        return name.equals(name(zone, false)) ? winter : ZoneOffset.ofTotalSeconds(winter.getTotalSeconds() + 3600);
    }

    public static boolean isNameOf(String name, ZoneId zone) {
        return name.equals(name(zone, false)) || name.equals(name(zone, true));
    }

    private static String name(ZoneId zone, boolean summer) {
        return TimeZone.getTimeZone(zone).getDisplayName(summer, TimeZone.SHORT, Locale.US);
    }

    /** For a time whose name does not tell its offset. */
    public static String advice(String name) {
        return "is in " + name
                + ", a name that several places may share. Give the place with zone(...), or read it as a LocalDateTime";
    }
}
