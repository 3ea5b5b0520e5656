package dev.holdall.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns keys into parts of file names, by percent-encoding. The names stay distinct, visible to readers and inside their
 * folder on any file system, also one that ignores case.
 */
final class KeyNames {
    private static final int LONGEST_NAME = 255;
    private static final HexFormat HEX = HexFormat.of().withUpperCase();
    private static final Pattern WINDOWS_DEVICE = Pattern.compile("(?i)(con|prn|aux|nul|com\\d|lpt\\d)(\\..*)?");

    private final boolean startsName;
    private final boolean isColumn;
    private final int room;

    /** For keys that stand between these two in a name. */
    KeyNames(String before, String after) {
        this.startsName = before.isEmpty();
        this.isColumn = before.endsWith("=");
        this.room = LONGEST_NAME - (before + after).getBytes(UTF_8).length;
    }

    /** A name for each of these distinct keys. Capitals are escaped only where nothing else tells two names apart. */
    List<String> of(List<@Nullable String> keys) {
        List<String> names = new ArrayList<>();
        Map<String, Integer> spellings = new HashMap<>();
        for (String key : keys) {
            String name = name(key, true);
            names.add(name);
            spellings.merge(name.toLowerCase(Locale.ROOT), 1, Integer::sum);
        }
        for (int i = 0; i < names.size(); i++) {
            if (spellings.getOrDefault(names.get(i).toLowerCase(Locale.ROOT), 0) > 1) {
                names.set(i, name(keys.get(i), false));
            }
        }
        return names;
    }

    private String name(@Nullable String key, boolean keepsCapitals) {
        if (key == null) {
            return isColumn ? "__HIVE_DEFAULT_PARTITION__" : "%null";
        }
        if (key.isEmpty()) {
            return isColumn ? "" : "%empty";
        }
        // Engines that read name=value folders take the bare word for a null.
        boolean reserved = isColumn
                ? key.equalsIgnoreCase("null")
                : startsName && WINDOWS_DEVICE.matcher(key).matches();
        StringBuilder name = new StringBuilder();
        for (int i = 0; i < key.length(); ) {
            int c = key.codePointAt(i);
            boolean plain = (c >= 'a' && c <= 'z')
                    || (c >= '0' && c <= '9')
                    || (c >= 'A' && c <= 'Z' && keepsCapitals)
                    || c == '-'
                    || (c == '_' && i > 0)
                    || (c == '.' && i > 0 && i < key.length() - 1);
            name.append(plain && !(reserved && i == 0) ? Character.toString(c) : escape(c));
            i += Character.charCount(c);
        }
        if (name.length() <= room) {
            return name.toString();
        }
        String end = "~" + digest(name.toString());
        int cut = Math.max(0, room - end.length());
        int lastEscape = name.lastIndexOf("%", cut - 1);
        return name.substring(0, lastEscape >= 0 && lastEscape > cut - 3 ? lastEscape : cut) + end;
    }

    private static String escape(int c) {
        return Character.getType(c) == Character.SURROGATE
                ? "%u" + HEX.toHexDigits((char) c)
                : HEX.withPrefix("%").formatHex(Character.toString(c).getBytes(UTF_8));
    }

    /** 32 hexadecimal digits that stand for {@code text}. */
    static String digest(String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)), 0, 16);
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("Every JVM has SHA-256", e);
        }
    }
}
