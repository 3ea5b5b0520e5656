package dev.holdall.json.internal.bind;

import static java.util.Objects.requireNonNull;

import dev.holdall.internal.types.JavaType;
import dev.holdall.internal.types.Optionals;
import dev.holdall.json.internal.bind.Shape.Input;
import dev.holdall.json.internal.bind.Shapes.Subtypes;
import dev.holdall.json.internal.scan.Declined;
import dev.holdall.json.internal.scan.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/**
 * Walks a type, and puts together its fields and decoders. One scan finds the fields of an object and of the objects in
 * it. A container's elements, a subtype and a class within itself have bindings of their own, and are scanned again.
 */
final class Composer {
    /** With more fields than this, classes get bindings of their own, so that one which is used often is walked once. */
    private static final int MAX_SLOTS = 512;

    /** Ends a generic type that grows as it nests. */
    private static final int MAX_DEPTH = 64;

    private final Shapes shapes;
    private final Map<JavaType, Binding> bindings = new HashMap<>();
    private final List<JavaType> enclosing = new ArrayList<>();
    private final Set<String> delegated = new LinkedHashSet<>();

    Composer(Shapes shapes) {
        this.shapes = shapes;
    }

    Binding bindRoot(JavaType type) throws Unsupported {
        Binding binding = bind(type);
        binding.delegated = List.copyOf(delegated);
        return binding;
    }

    private Binding bind(JavaType type) throws Unsupported {
        Binding binding = bindings.get(type);
        if (binding == null) {
            binding = new Binding(new Field());
            binding.ofStrings = type.raw() == String.class;
            bindings.put(type, binding);
            try {
                binding.decoder = value(type, binding.fields());
            } catch (Unsupported e) {
                bindings.remove(type);
                throw e;
            }
        }
        return binding;
    }

    private Decoder value(JavaType type, Field field) throws Unsupported {
        Class<?> raw = type.raw();
        int slot = field.slot;
        Decoder scalar = ScalarDecoders.find(raw, slot);
        if (scalar != null) {
            return raw.isPrimitive() ? scalar : scalar.orNull(slot);
        } else if (raw == JsonNode.class) {
            return values -> values.asTree(field);
        } else if (Optionals.isOptional(raw) && type.element().raw() != JsonNode.class) {
            Decoder content = value(Optionals.content(type), field);
            return values -> Optionals.wrap(raw, content.decode(values));
        } else if (!raw.isArray() && !raw.getName().startsWith("java.")) {
            return instance(type, field).orNull(slot);
        } else if (type.isSequence()) {
            return ContainerDecoders.sequence(type, slot, bind(type.element())).orNull(slot);
        } else if (Map.class.isAssignableFrom(raw)) {
            JavaType members = type.arguments().size() == 2 ? type.arguments().get(1) : JavaType.of(Object.class);
            return ContainerDecoders.map(type, slot, bind(members)).orNull(slot);
        }
        throw new Unsupported("the tuned path does not build " + raw.getTypeName());
    }

    private Decoder instance(JavaType type, Field field) throws Unsupported {
        int slot = field.slot;
        if (slot > 0 && (enclosing.contains(type) || field.slots() > MAX_SLOTS)) {
            Binding own = bind(type);
            return values -> values.asNested(slot, own);
        }
        if (enclosing.size() > MAX_DEPTH) {
            throw new Unsupported("classes nest more than " + MAX_DEPTH + " deep");
        }
        enclosing.add(type);
        try {
            Subtypes subtypes = shapes.subtypes(type);
            return subtypes == null ? object(shapes.of(type), field) : oneOf(subtypes, field);
        } finally {
            enclosing.remove(enclosing.size() - 1);
        }
    }

    private Decoder oneOf(Subtypes subtypes, Field field) throws Unsupported {
        // Any refusal comes before a subtype's property can refer to this type's binding.
        Map<String, Shape> shapesByName = new LinkedHashMap<>();
        for (Map.Entry<String, JavaType> subtype : subtypes.byName().entrySet()) {
            Shape shape = shapes.of(subtype.getValue());
            for (Input input : shape.inputs()) {
                if (!subtypes.visible() && input.keys().contains(subtypes.key())) {
                    throw new Unsupported(subtype.getValue() + " takes " + subtypes.key() + ", which is not visible");
                }
            }
            shapesByName.put(subtype.getKey(), shape);
        }
        Map<String, Binding> byName = new HashMap<>();
        for (Map.Entry<String, Shape> subtype : shapesByName.entrySet()) {
            Binding binding = new Binding(new Field());
            if (!subtypes.visible()) {
                binding.fields().ignore(subtypes.key());
            }
            binding.decoder = object(subtype.getValue(), binding.fields());
            byName.put(subtype.getKey(), binding);
        }
        int slot = field.slot;
        int name = field.child(subtypes.key()).slot;
        field.ignore(subtypes.key()); // as in Jackson, only the record names its class, and no folder does
        return values -> {
            Binding binding = values.isString(name) ? byName.get(values.asString(name)) : null;
            if (binding == null) {
                throw Declined.LINE;
            }
            return values.asNested(slot, binding);
        };
    }

    private Decoder object(Shape shape, Field field) throws Unsupported {
        for (String key : shape.ignored()) {
            field.ignore(key);
        }
        List<Decoder> arguments = new ArrayList<>();
        for (Input input : shape.arguments()) {
            arguments.add(
                    input.keys().isEmpty()
                            ? requireNonNull(input.jackson()).absent()
                            : property(input, child(input, field)));
        }
        Decoder created = Instances.create(field.slot, shape.creator(), arguments);
        List<Instances.Assignment> assignments = new ArrayList<>();
        for (Shape.Setter setter : shape.setters()) {
            Field child = child(setter.input(), field);
            assignments.add(Instances.assignment(setter, child.slot, property(setter.input(), child)));
        }
        return assignments.isEmpty() ? created : Instances.fill(created, assignments, !arguments.isEmpty());
    }

    private static Field child(Input input, Field parent) {
        List<String> keys = input.keys();
        Field child = input.loose() ? parent.looseChild(keys.get(0)) : parent.child(keys.get(0));
        for (int i = 1; i < keys.size(); i++) {
            parent.children.put(keys.get(i), child);
        }
        return child;
    }

    private Decoder property(Input input, Field field) throws Unsupported {
        JacksonProperty jackson = input.jackson();
        int slot = field.slot;
        Decoder decoder;
        try {
            if (jackson != null) {
                jackson.requireUsual();
            }
            decoder = value(input.type(), field);
        } catch (Unsupported e) {
            if (jackson == null) {
                throw e;
            }
            delegated.add(jackson + ", as " + e.reason());
            decoder = jackson.decoder(slot);
        }
        return input.required() ? decoder.required(slot) : decoder;
    }
}
