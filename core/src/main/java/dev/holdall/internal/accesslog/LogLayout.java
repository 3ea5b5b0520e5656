package dev.holdall.internal.accesslog;

import static java.lang.invoke.MethodType.methodType;

import dev.holdall.internal.accesslog.LogField.Kind;
import dev.holdall.internal.convert.Names;
import dev.holdall.internal.types.FlatModel;
import java.io.Serializable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * The fields of an access log's lines, and the fixed text around them.
 *
 * <p>A component is read from a <i>slot</i>. Each field has one, and more follow: for the parts of a request, and for
 * what may stand before a line of the usual formats.
 *
 * @param literals the text before each field, and then that after the last
 * @param source as the user gave it, or empty for the usual formats
 */
public record LogLayout(List<LogField> fields, List<String> literals, String source) implements Serializable {
    static final List<String> REQUEST_PARTS = List.of("method", "path", "protocol");

    static final List<String> PREFIX_PARTS = List.of("virtualHost", "port");

    private static final Set<Class<?>> WHOLE_NUMBERS =
            Set.of(byte.class, short.class, int.class, long.class, BigInteger.class);

    /** Ends after the size in the common format, after the agent in the combined one, and as nginx ships it, at the last. */
    private static final LogLayout USUAL = new LogLayout(
            List.of(
                    LogField.apache("h", ""),
                    LogField.apache("l", ""),
                    LogField.apache("u", ""),
                    LogField.apache("t", ""),
                    LogField.apache("r", ""),
                    LogField.apache("s", ""),
                    LogField.apache("b", ""),
                    LogField.apache("i", "Referer"),
                    LogField.apache("i", "User-Agent"),
                    LogField.apache("i", "X-Forwarded-For")),
            List.of("", " ", " ", " [", "] \"", "\" ", " ", " \"", "\" \"", "\" \"", "\""),
            "");

    public static LogLayout usual() {
        return USUAL;
    }

    public static LogLayout of(String source) {
        return FormatParser.parse(source);
    }

    boolean isApache() {
        return !FormatParser.isNginx(source);
    }

    /** How much of the text after a field a line may end with, or -1 if it must go on. */
    int endAfter(int field) {
        if (field == fields.size() - 1) {
            return literals.get(field + 1).length();
        }
        boolean optional = source.isEmpty()
                && List.of("bytes", "userAgent").contains(fields.get(field).name());
        return optional ? literals.get(field + 1).indexOf(' ') : -1;
    }

    /** Whether the first fields are checked, and set apart, as those of the combined format are. */
    boolean startsAsUsual(int count) {
        boolean same = fields.size() >= count && literals.subList(0, count).equals(USUAL.literals.subList(0, count));
        for (int i = 0; same && i < count; i++) {
            same = fields.get(i).timeFormat().isEmpty()
                    && fields.get(i).kind() == USUAL.fields.get(i).kind();
        }
        return same;
    }

    /** The first field of this name, or -1. */
    int field(String name) {
        return names().indexOf(name);
    }

    /** The field that holds the request, or -1. */
    int request() {
        for (int i = 0; i < fields.size(); i++) {
            if (fields.get(i).kind() == Kind.REQUEST) {
                return i;
            }
        }
        return -1;
    }

    private List<String> names() {
        List<String> names = new ArrayList<>();
        for (LogField field : fields) {
            names.add(field.name());
        }
        return names;
    }

    /** The slot of each component. A field's usual name counts before another's second name. */
    int[] slotsOf(FlatModel type) {
        List<String> names = names();
        names.addAll(request() < 0 ? List.of() : REQUEST_PARTS);
        names.addAll(source.isEmpty() ? PREFIX_PARTS : List.of());
        int[] slots = new int[type.size()];
        for (int i = 0; i < slots.length; i++) {
            String wanted = Names.loose(type.names().get(i));
            slots[i] = wanted.equals("path") && request() >= 0 ? fields.size() + 1 : indexOf(wanted, names);
            for (int field = 0; slots[i] < 0 && field < fields.size(); field++) {
                slots[i] = indexOf(wanted, fields.get(field).names()) < 0 ? -1 : field;
            }
            if (slots[i] < 0) {
                throw new IllegalArgumentException("The log has no field for " + type.describe(i)
                        + ". It has " + String.join(", ", names)
                        + (source.isEmpty() ? ". For a log with other fields, give its layout with format(...)" : ""));
            }
            if (isInSeconds(type.names().get(i)) && fields.get(slots[i]).isRequestTime()) {
                slots[i] = requestTimeSlot(type, i);
            }
        }
        return slots;
    }

    /** Whether a component of this name holds a request's time in seconds, whatever unit the log has. */
    static boolean isInSeconds(String component) {
        return indexOf(Names.loose(component), List.of("requestTime", "requestSeconds")) >= 0;
    }

    /** The finest field that the component can hold. */
    private int requestTimeSlot(FlatModel type, int component) {
        boolean whole = WHOLE_NUMBERS.contains(
                methodType(type.type(component).raw()).unwrap().returnType());
        List<LogField> times = fields.stream().filter(LogField::isRequestTime).toList();
        return times.stream()
                .filter(field -> !whole || field.unitNanos() == LogField.SECOND)
                .min(Comparator.comparingLong(LogField::unitNanos))
                .map(fields::indexOf)
                .orElseThrow(() -> new IllegalArgumentException(type.describe(component)
                        + " is in seconds, and cannot hold their fraction. Declare it as a double or a Duration, "
                        + "or name it " + times.get(0).name()));
    }

    private static int indexOf(String looseName, List<String> names) {
        for (int i = 0; i < names.size(); i++) {
            if (Names.loose(names.get(i)).equals(looseName)) {
                return i;
            }
        }
        return -1;
    }

    @Override
    public String toString() {
        return source.isEmpty() ? "common or combined format" : "format " + source;
    }
}
