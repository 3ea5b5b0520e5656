package dev.holdall.internal.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * What the lines that begin with {@code #} have said so far about the rows of a log.
 *
 * @param fields empty before the first {@code #Fields}
 * @param separator or {@link #SPACE_OR_TAB}
 * @param zeek whether it is Zeek's dialect, which has escapes and no quotes
 * @param iis whether IIS has written it, which quotes no field, and copies the quotes that a client has sent
 * @param localTime whether the log says that its times are not in UTC, as that of Windows Firewall does
 */
record Directives(
        List<String> fields,
        char separator,
        boolean zeek,
        boolean iis,
        boolean localTime,
        String setSeparator,
        String empty,
        String unset) {
    /** Whichever a row has first. CloudFront names its fields with spaces, and separates them with tabs. */
    static final char SPACE_OR_TAB = 0;

    static final Directives NONE = new Directives(List.of(), SPACE_OR_TAB, false, false, false, ",", "(empty)", "-");

    private static final Pattern NAME = Pattern.compile("#\\s*+([\\w-]++)(?::\\s*+|.)(.*)");
    private static final Pattern IIS = Pattern.compile("Microsoft (Internet Information S|HTTP API).*");

    /** These, changed by one more line. Comments and other directives change nothing. */
    Directives after(byte[] bytes, int from, int to) {
        String line = new String(bytes, from, to - from, UTF_8);
        var parts = NAME.matcher(line);
        if (!parts.matches()) {
            return this;
        }
        String value = parts.group(2);
        boolean w3c = line.charAt(parts.end(1)) == ':';
        return switch (parts.group(1).toLowerCase(Locale.ROOT)) {
            case "fields" -> w3c ? w3c(value.strip()) : zeek(value, line.charAt(parts.end(1)));
            case "software" -> withOrigin(IIS.matcher(value).matches(), false);
            case "time" -> value.startsWith("Format:") ? withOrigin(iis, value.contains("Local")) : this;
            case "set_separator" -> withMarkers(value, empty, unset);
            case "empty_field" -> withMarkers(setSeparator, value, unset);
            case "unset_field" -> withMarkers(setSeparator, empty, value);
            default -> this;
        };
    }

    private Directives withOrigin(boolean byIis, boolean inLocalTime) {
        return new Directives(fields, separator, zeek, byIis, inLocalTime, setSeparator, empty, unset);
    }

    private Directives withMarkers(String inSets, String asEmpty, String asUnset) {
        return new Directives(fields, separator, zeek, iis, localTime, inSets, asEmpty, asUnset);
    }

    /** Exchange and some other servers separate with commas. */
    private Directives w3c(String names) {
        boolean commas = names.contains(",");
        List<String> named = List.of(names.split(commas ? ",\\s*" : "\\s+", -1));
        char between = commas ? ',' : SPACE_OR_TAB;
        return new Directives(named, between, false, iis, localTime, NONE.setSeparator, NONE.empty, NONE.unset);
    }

    /** Zeek's separator follows the directive's name too. */
    private Directives zeek(String names, char between) {
        List<String> named = List.of(names.strip().split(Pattern.quote(String.valueOf(between)), -1));
        return new Directives(named, between, true, false, false, setSeparator, empty, unset);
    }
}
