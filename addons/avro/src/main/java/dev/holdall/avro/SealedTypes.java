package dev.holdall.avro;

import dev.holdall.internal.types.TypeModel;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A sealed type is a union, in which each subtype is a record or an enum that is named after it. */
final class SealedTypes {
    private SealedTypes() {}

    /** The records, beans and enums that a value of this type can be, at any depth. Empty unless it is sealed. */
    static List<Class<?>> subtypes(Class<?> type) {
        Set<Class<?>> found = new LinkedHashSet<>();
        if (type.isSealed() && !type.isEnum()) {
            collect(type, found);
        }
        return List.copyOf(found);
    }

    private static void collect(Class<?> type, Set<Class<?>> found) {
        if (type.isEnum() || TypeModel.find(type) != null) {
            found.add(type);
        }
        if (type.isSealed() && !type.isEnum()) {
            for (Class<?> permitted : type.getPermittedSubclasses()) {
                collect(permitted, found);
            }
        }
    }

    /** The class's simple name, with the characters that Avro allows. */
    static String name(Class<?> type) {
        return type.getSimpleName().replaceAll("\\W", "_");
    }

    /** The one subtype that has this name in a schema, where a number may follow it to make it unique. */
    static @Nullable Class<?> find(List<Class<?>> subtypes, String name) {
        for (String wanted : List.of(name, name.replaceFirst("_\\d+$", ""))) {
            List<Class<?>> matches =
                    subtypes.stream().filter(type -> name(type).equals(wanted)).toList();
            if (!matches.isEmpty()) {
                return matches.size() == 1 ? matches.get(0) : null;
            }
        }
        return null;
    }
}
