package dev.holdall.json.internal.describe;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Writes the Java records that read all that a profile has seen, as one source file. */
final class RecordSource {
    /** A constructor has 255 slots, of which a long or a double takes two. A wider object becomes a map. */
    private static final int MAX_COMPONENTS = 240;

    private static final int MAX_LINE_LENGTH = 100;

    /** A record of one of these names would hide a type that the source needs. */
    private static final Set<String> TAKEN =
            Set.of(("String Long Double Boolean List Map BigDecimal BigInteger Instant "
                            + "LocalDate LocalDateTime JsonNode JsonProperty JsonCreator JsonValue")
                    .split(" ", -1));

    private final Set<String> imports = new TreeSet<>();
    private final List<String> nested = new ArrayList<>();

    /** In lower case, as some file systems do not tell class files apart by it. */
    private final Set<String> typeNames = new HashSet<>();

    /** The nested records' names, by key and components, so that equal objects under one key share a record. */
    private final Map<String, String> declared = new HashMap<>();

    private RecordSource() {}

    static String of(PathProfile root, String name) {
        if (!name.matches("\\p{Lu}[\\p{L}\\p{Nd}_]*") || TAKEN.contains(name)) {
            throw new IllegalArgumentException(
                    "\"" + name + "\" cannot name the record. Choose a name such as \"Event\"");
        }
        return new RecordSource().file(root, name);
    }

    private String file(PathProfile root, String name) {
        typeNames.add(name.toLowerCase(Locale.ROOT));
        String declaration;
        if (isRecord(root) || root.count() == 0) {
            declaration = declaration(name, root, components(root), "");
        } else {
            // Records that are not objects with fixed keys are wrapped, so that read(Event.class) serves for all files.
            String creator = "    @" + use(JsonCreator.class) + "(mode = JsonCreator.Mode.DELEGATING)";
            nested.add(creator + "\n    public " + name + " {}");
            declaration = "public record " + name + "(@" + use(JsonValue.class) + " " + type(root, "value") + " value)";
        }
        return imports.stream().map(type -> "import " + type + ";\n").collect(Collectors.joining())
                + (imports.isEmpty() ? "" : "\n")
                + (root.count(ValueKind.NULL) == 0
                        ? ""
                        : "// Some records are null, which no class can be. Read with skipBadRecords().\n")
                + declaration
                + (nested.isEmpty() ? " {}\n" : " {\n" + String.join("\n\n", nested) + "\n}\n");
    }

    private List<String> components(PathProfile object) {
        Set<String> taken = new HashSet<>(object.members.keySet());
        boolean hasRoomForPrimitives = 2 * object.members.size() <= MAX_COMPONENTS;
        List<String> components = new ArrayList<>();
        object.members.forEach((key, member) -> {
            if (key.isEmpty()) {
                return;
            }
            String type = type(member, key);
            boolean always = member.count() - member.count(ValueKind.NULL) == object.count(ValueKind.OBJECT);
            if (always
                    && hasRoomForPrimitives
                    && List.of("Long", "Double", "Boolean").contains(type)) {
                type = type.toLowerCase(Locale.ROOT);
            }
            String component = JavaNames.component(key);
            if (component.equals(key)) {
                components.add(type + " " + key);
            } else {
                components.add("@" + use(JsonProperty.class) + "(" + JavaNames.literal(key) + ") " + type + " "
                        + JavaNames.unique(component, taken::add));
            }
        });
        return components;
    }

    private static String declaration(String name, PathProfile object, List<String> components, String indent) {
        String start = indent + "public record " + name + "(";
        String oneLine = start + String.join(", ", components) + ")";
        String lineStart = "\n" + indent + "        ";
        String note = object.members.containsKey("")
                ? indent + "// The key \"\" is left out, as no component can take it.\n"
                : "";
        return note
                + (oneLine.length() <= MAX_LINE_LENGTH
                        ? oneLine
                        : start + lineStart + String.join("," + lineStart, components) + ")");
    }

    /** The narrowest type that holds every value. Declares the records that it needs, named after {@code key}. */
    private String type(@Nullable PathProfile profile, String key) {
        if (profile == null) {
            return use(JsonNode.class);
        }
        return switch (onlyKind(profile)) {
            case OBJECT ->
                isRecord(profile)
                        ? nestedRecord(profile, key)
                        : use(Map.class) + "<String, " + type(valuesOf(profile), key) + ">";
            case ARRAY -> use(List.class) + "<" + type(profile.elements, key) + ">";
            case STRING -> "String";
            case DATE -> use(LocalDate.class);
            case TIMESTAMP -> use(LocalDateTime.class);
            case INSTANT -> use(Instant.class);
            case INTEGER -> profile.exceedsLong ? use(BigInteger.class) : "Long";
            case NUMBER ->
                !profile.exceedsDouble ? "Double" : use(profile.isNotFinite ? JsonNode.class : BigDecimal.class);
            case BOOLEAN -> "Boolean";
            case NULL -> use(JsonNode.class);
        };
    }

    private String nestedRecord(PathProfile object, String key) {
        int place = nested.size(); // before those that it contains
        List<String> components = components(object);
        String wanted = JavaNames.type(key);
        return declared.computeIfAbsent(wanted + components, unused -> {
            String name = JavaNames.unique(
                    TAKEN.contains(wanted) ? wanted + "Value" : wanted,
                    candidate -> typeNames.add(candidate.toLowerCase(Locale.ROOT)));
            nested.add(place, declaration(name, object, components, "    ") + " {}");
            return name;
        });
    }

    private static PathProfile valuesOf(PathProfile object) {
        PathProfile copy = new PathProfile();
        copy.merge(object);
        return copy.toMap();
    }

    private static boolean isRecord(PathProfile profile) {
        return onlyKind(profile) == ValueKind.OBJECT
                && !profile.members.isEmpty()
                && profile.members.size() <= MAX_COMPONENTS;
    }

    /** The kind of all values that are not null, or {@code NULL} if they have none or several. */
    private static ValueKind onlyKind(PathProfile profile) {
        List<ValueKind> kinds = profile.kinds().keySet().stream()
                .filter(kind -> kind != ValueKind.NULL)
                .toList();
        return kinds.size() == 1 ? kinds.get(0) : ValueKind.NULL;
    }

    private String use(Class<?> type) {
        imports.add(type.getName());
        return type.getSimpleName();
    }
}
