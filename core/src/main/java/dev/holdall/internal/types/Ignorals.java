package dev.holdall.internal.types;

import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The properties that Jackson's annotations on a class, or on a property that holds it, keep out of JSON. Often those are
 * secrets. The annotations are known by name, as core does not depend on Jackson.
 *
 * @param included null if all are
 */
record Ignorals(List<String> excluded, @Nullable List<String> included) {
    private static final String PACKAGE = "com.fasterxml.jackson.annotation.";

    static Ignorals of(List<Annotation> annotations) {
        Annotation ignore = find(annotations, "JsonIgnoreProperties");
        Annotation include = find(annotations, "JsonIncludeProperties");
        return new Ignorals(
                ignore == null || (Boolean) member(ignore, "allowGetters")
                        ? List.of()
                        : List.of((String[]) member(ignore, "value")),
                include == null ? null : List.of((String[]) member(include, "value")));
    }

    /** Those that the class has or inherits. */
    static Ignorals of(Class<?> type) {
        return of(inherited(type, new ArrayList<>()));
    }

    boolean namesAny() {
        return !excluded.isEmpty() || included != null;
    }

    boolean hides(Property property) {
        List<Annotation> annotations = property.annotations();
        Annotation ignore = find(annotations, "JsonIgnore");
        Annotation ignoreType = find(inherited(property.erasure(), new ArrayList<>()), "JsonIgnoreType");
        Annotation named = find(annotations, "JsonProperty");
        String key =
                named == null || member(named, "value").equals("") ? property.name() : (String) member(named, "value");
        return (ignore != null && (Boolean) member(ignore, "value"))
                || (ignoreType != null && (Boolean) member(ignoreType, "value"))
                || (named != null && ((Enum<?>) member(named, "access")).name().equals("WRITE_ONLY"))
                || excluded.contains(key)
                || (included != null && !included.contains(key));
    }

    /** The nearest first. */
    private static List<Annotation> inherited(@Nullable Class<?> type, List<Annotation> found) {
        // The JDK's own classes have none of Jackson's, and reading any annotation is slow the first time.
        if (type != null && type.getClassLoader() != null) {
            found.addAll(List.of(type.getDeclaredAnnotations()));
            for (Class<?> implemented : type.getInterfaces()) {
                inherited(implemented, found);
            }
            inherited(type.getSuperclass(), found);
        }
        return found;
    }

    /** The first of this name, also within a bundle of Jackson's annotations. */
    private static @Nullable Annotation find(List<Annotation> annotations, String name) {
        for (Annotation annotation : annotations) {
            if (is(annotation, name)) {
                return annotation;
            }
            List<Annotation> inside = List.of(annotation.annotationType().getDeclaredAnnotations());
            if (inside.stream().anyMatch(meta -> is(meta, "JacksonAnnotationsInside"))) {
                for (Annotation bundled : inside) {
                    if (is(bundled, name)) {
                        return bundled;
                    }
                }
            }
        }
        return null;
    }

    private static boolean is(Annotation annotation, String name) {
        return annotation.annotationType().getName().equals(PACKAGE + name);
    }

    private static Object member(Annotation annotation, String name) {
        try {
            return annotation.annotationType().getMethod(name).invoke(annotation);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
