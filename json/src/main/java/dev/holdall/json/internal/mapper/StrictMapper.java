package dev.holdall.json.internal.mapper;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.holdall.json.internal.tree.VerbatimTrees;
import dev.holdall.table.JsonText;
import dev.holdall.table.Row;
import java.util.Calendar;
import java.util.Date;
import java.util.List;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.AnnotationIntrospector;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.cfg.CoercionAction;
import tools.jackson.databind.cfg.CoercionInputShape;
import tools.jackson.databind.cfg.DateTimeFeature;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.type.LogicalType;

/** Jackson, set to refuse what it would otherwise round, wrap or make up. This defines what a record means. */
public final class StrictMapper {
    private StrictMapper() {}

    static JsonMapper.Builder builder(int maxDepth, boolean snakeCase) {
        JsonMapper.Builder builder = JsonMapper.builder(factory(maxDepth, Integer.MAX_VALUE))
                .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT, DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .enable(
                        DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES,
                        DeserializationFeature.FAIL_ON_TRAILING_TOKENS,
                        DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                .enable(EnumFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
                .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
                .disable(DateTimeFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
                .enable(DateTimeFeature.WRITE_DATES_WITH_ZONE_ID)
                .withCoercionConfig(
                        LogicalType.Boolean,
                        rules -> rules.setCoercion(CoercionInputShape.Integer, CoercionAction.Fail))
                .enable(SerializationFeature.FAIL_ON_EMPTY_BEANS)
                .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
                .addModule(new SimpleModule("holdall-rows")
                        .addSerializer(Row.class, new RowSerializer())
                        .addSerializer(JsonText.class, new RawSerializer()))
                .annotationIntrospector(
                        AnnotationIntrospector.pair(new Jackson2(), new RequiredPrimitives.InCreators()))
                .nodeFactory(new VerbatimTrees.Nodes())
                .addModule(new SimpleModule("holdall-trees").setDeserializers(new VerbatimTrees()))
                // Modifiers wrap in the reverse of this order.
                .addModule(new SimpleModule("holdall-keys").setDeserializerModifier(new LooseKeys()))
                .addModule(new ConstructorModule())
                .addModule(new SimpleModule("holdall-primitives").setDeserializerModifier(new RequiredPrimitives()))
                .addModule(ExactNumbers.module())
                .addModule(new SimpleModule("holdall-times").setDeserializerModifier(new ExactTimes()));
        for (Class<?> type : List.of(Date.class, Calendar.class)) {
            // Or 30 February would be a day in March.
            builder.withConfigOverride(type, rules -> rules.setFormat(JsonFormat.Value.forLeniency(false)));
        }
        for (LogicalType type : List.of(
                LogicalType.Integer, LogicalType.Float, LogicalType.Boolean, LogicalType.Enum, LogicalType.DateTime)) {
            builder.withCoercionConfig(
                    type,
                    rules -> rules.setAcceptBlankAsEmpty(true)
                            .setCoercion(CoercionInputShape.EmptyString, CoercionAction.Fail));
        }
        return snakeCase ? builder.propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE) : builder;
    }

    /** Whether this is Jackson's own. What a user's deserializer makes of a value is not ours to check. */
    static boolean isJacksons(Object part) {
        return part.getClass().getName().startsWith("tools.jackson.");
    }

    /** Takes bytes for UTF-8. Numbers keep Jackson's limit of 1,000 digits, as their cost grows faster than they do. */
    public static JsonFactory factory(int maxDepth, int maxKeyLength) {
        return JsonFactory.builder()
                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                .disable(TokenStreamFactory.Feature.CHARSET_DETECTION)
                .disable(TokenStreamFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(maxDepth)
                        .maxNameLength(maxKeyLength)
                        .maxStringLength(Integer.MAX_VALUE)
                        .build())
                .streamWriteConstraints(StreamWriteConstraints.builder()
                        .maxNestingDepth(maxDepth)
                        .build())
                .build();
    }
}
