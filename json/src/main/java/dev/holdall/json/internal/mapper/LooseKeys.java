package dev.holdall.json.internal.mapper;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.holdall.internal.messages.Excerpt;
import dev.holdall.json.internal.scan.LooseNames;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.PropertyName;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.deser.SettableBeanProperty;
import tools.jackson.databind.deser.ValueDeserializerModifier;
import tools.jackson.databind.deser.bean.BeanDeserializer;
import tools.jackson.databind.deser.bean.BeanDeserializerBase;
import tools.jackson.databind.deser.impl.ObjectIdReader;
import tools.jackson.databind.deser.std.DelegatingDeserializer;
import tools.jackson.databind.util.NameTransformer;

/**
 * Lets Jackson fill a property from a key that differs from its name only in case and punctuation, where the object
 * lacks the exact key. A name that an annotation gives has no other spellings. A record that has no such key either takes
 * the value of a {@code key=value} folder.
 */
public final class LooseKeys extends ValueDeserializerModifier {
    /** The context's attribute with the values of a file's folders, which the first object of this type takes. */
    public record Folders(Class<?> type, Map<String, String> values) {}

    @Override
    public ValueDeserializer<?> modifyDeserializer(
            DeserializationConfig config, BeanDescription.Supplier type, ValueDeserializer<?> deserializer) {
        BeanDeserializerBase bean = beanOf(deserializer);
        if (bean == null || bean.getValueInstantiator().canCreateUsingDelegate()) {
            return deserializer;
        }
        Set<String> ignored = new HashSet<>(type.get().getIgnoredPropertyNames());
        JsonIgnoreProperties.Value listed = config.getDefaultPropertyIgnorals(type.getBeanClass(), type.getClassInfo());
        if (listed != null) {
            ignored.addAll(listed.findIgnoredForDeserialization());
        }
        return type.get().isNonStaticInnerClass() && deserializer instanceof BeanDeserializer inner
                ? new OfInnerClass(inner, ignored)
                : new Matching(deserializer, ignored);
    }

    /** The keys that fill nothing, and are no other spelling of anything. */
    public static Set<String> ignoredBy(ValueDeserializer<?> deserializer) {
        ValueDeserializer<?> inner = deserializer.getDelegatee();
        return deserializer instanceof Matching matching
                ? matching.ignored
                : inner == null ? Set.of() : ignoredBy(inner);
    }

    public static boolean hasOtherSpellings(SettableBeanProperty property) {
        JsonProperty annotation = property.getAnnotation(JsonProperty.class);
        return annotation == null || annotation.value().isEmpty();
    }

    /** Jackson's deserializer inside the wrappers, if it is one for a class with properties. */
    public static @Nullable BeanDeserializerBase beanOf(@Nullable ValueDeserializer<?> deserializer) {
        return deserializer == null
                ? null
                : deserializer instanceof BeanDeserializerBase bean ? bean : beanOf(deserializer.getDelegatee());
    }

    /** The keys that one type knows. Its properties are numbered. */
    static final class KnownKeys {
        private final Class<?> type;
        private final List<String> properties = new ArrayList<>();
        private final Map<String, Integer> exact = new HashMap<>();
        private final LooseNames<Integer> loose = new LooseNames<>();

        private KnownKeys(BeanDeserializerBase bean, Set<String> ignored, DeserializationContext context) {
            type = bean.handledType();
            bean.properties().forEachRemaining(property -> {
                for (PropertyName alias : property.findAliases(context.getConfig())) {
                    exact.put(alias.getSimpleName(), properties.size());
                }
                boolean isIgnored = property.isIgnorable() || ignored.contains(property.getName());
                add(property.getName(), hasOtherSpellings(property) && !isIgnored);
            });
            ignored.stream().filter(name -> !exact.containsKey(name)).forEach(name -> add(name, false));
            ObjectIdReader ids = bean.getObjectIdReader(context);
            if (ids != null && !exact.containsKey(ids.propertyName.getSimpleName())) {
                add(ids.propertyName.getSimpleName(), false);
            }
            Set<String> withUnwrapped = new LinkedHashSet<>();
            bean.collectAllPropertyNamesTo(withUnwrapped);
            withUnwrapped.stream().filter(name -> !exact.containsKey(name)).forEach(name -> add(name, true));
        }

        private void add(String name, boolean hasOtherSpellings) {
            exact.put(name, properties.size());
            if (hasOtherSpellings) {
                loose.add(name, properties.size());
            }
            properties.add(name);
        }

        /** Notes an exact key among those {@code present}, and returns whether it is another spelling instead. */
        boolean isLoose(String key, BitSet present) {
            Integer property = exact.get(key);
            if (property != null) {
                present.set(property);
            }
            return property == null && !loose.find(key).isEmpty();
        }

        /** The property's name for each of an object's loose keys that stands for one which is not {@code present}. */
        Map<String, String> resolve(Set<String> looseKeys, BitSet present, DeserializationContext context) {
            Map<String, String> names = new HashMap<>();
            Map<String, String> keys = new HashMap<>();
            for (String key : looseKeys) {
                for (int property : loose.find(key)) {
                    if (present.get(property)) {
                        continue;
                    }
                    String name = properties.get(property);
                    String otherKey = keys.put(name, key);
                    String otherName = names.put(key, name);
                    if (otherKey != null) {
                        context.reportInputMismatch(
                                type,
                                "the keys %s and %s both match %s. Name one with @JsonProperty",
                                Excerpt.quoted(otherKey),
                                Excerpt.quoted(key),
                                name);
                    } else if (otherName != null) {
                        context.reportInputMismatch(
                                type,
                                "the key %s matches both %s and %s. Name their keys with @JsonProperty",
                                Excerpt.quoted(key),
                                otherName,
                                name);
                    }
                }
            }
            keys.keySet().forEach(name -> present.set(Objects.requireNonNull(exact.get(name))));
            return names;
        }

        /** The name of the property that has this exact key or alias, or null. */
        @Nullable
        String propertyOf(String key) {
            Integer property = exact.get(key);
            return property == null ? null : properties.get(property);
        }

        /** The properties that this key names and that are not yet {@code present}, as they are afterwards. */
        List<String> claim(String key, BitSet present) {
            List<String> names = new ArrayList<>();
            for (int property : exact.containsKey(key) ? List.of(exact.get(key)) : loose.find(key)) {
                if (!present.get(property)) {
                    present.set(property);
                    names.add(properties.get(property));
                }
            }
            return names;
        }

        /** Has {@code deserializer} read an object's tokens, with each key under its property's name. */
        private Object read(
                JsonParser parser, DeserializationContext context, Function<JsonParser, Object> deserializer) {
            // It is at the end already if the object held nothing but the name of its subtype.
            if (!parser.hasToken(JsonToken.START_OBJECT)
                    && !parser.hasToken(JsonToken.PROPERTY_NAME)
                    && !parser.hasToken(JsonToken.END_OBJECT)) {
                return deserializer.apply(parser);
            }
            Map<String, String> folders = Map.of();
            if (context.getAttribute(Folders.class) instanceof Folders given && given.type.isAssignableFrom(type)) {
                context.setAttribute(Folders.class, null);
                folders = given.values;
            }
            LooseKeyParser tokens = new LooseKeyParser(parser, this, folders, context);
            try {
                return deserializer.apply(tokens);
            } catch (JacksonException e) {
                tokens.nameKeyIn(e);
                throw e;
            }
        }
    }

    private static final class Matching extends DelegatingDeserializer {
        private final Set<String> ignored;

        /** Made at the first use, since Jackson completes a deserializer after it has been wrapped. */
        private volatile @Nullable KnownKeys keys;

        Matching(ValueDeserializer<?> delegate, Set<String> ignored) {
            super(delegate);
            this.ignored = ignored;
        }

        @Override
        protected ValueDeserializer<?> newDelegatingInstance(ValueDeserializer<?> delegate) {
            return new Matching(delegate, ignored);
        }

        /** The keys of an unwrapped value are matched by the object around it. */
        @Override
        @SuppressWarnings("unchecked") // as in the method that this overrides
        public ValueDeserializer<Object> unwrappingDeserializer(DeserializationContext context, NameTransformer names) {
            return (ValueDeserializer<Object>) _delegatee.unwrappingDeserializer(context, names);
        }

        @Override
        public Object deserialize(JsonParser parser, DeserializationContext context) {
            return keys(context).read(parser, context, tokens -> super.deserialize(tokens, context));
        }

        @Override
        public Object deserialize(JsonParser parser, DeserializationContext context, Object into) {
            return keys(context).read(parser, context, tokens -> super.deserialize(tokens, context, into));
        }

        private KnownKeys keys(DeserializationContext context) {
            KnownKeys known = keys;
            if (known == null) {
                known = new KnownKeys(Objects.requireNonNull(beanOf(_delegatee)), ignored, context);
                keys = known;
            }
            return known;
        }
    }

    /** Jackson makes an inner class's instance only if its deserializer is not wrapped, and then has it filled. */
    private static final class OfInnerClass extends BeanDeserializer {
        private final Set<String> ignored;

        OfInnerClass(BeanDeserializer original, Set<String> ignored) {
            super(original);
            this.ignored = ignored;
        }

        @Override
        public Object deserialize(JsonParser parser, DeserializationContext context, Object into) {
            return new KnownKeys(this, ignored, context)
                    .read(parser, context, tokens -> super.deserialize(tokens, context, into));
        }
    }
}
