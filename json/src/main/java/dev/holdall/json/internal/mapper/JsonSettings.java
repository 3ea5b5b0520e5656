package dev.holdall.json.internal.mapper;

import static dev.holdall.internal.messages.Arguments.atLeast;

import dev.holdall.engine.HoldallException;
import dev.holdall.function.Fn;
import dev.holdall.internal.convert.Notation;
import dev.holdall.internal.convert.TextValues;
import dev.holdall.spi.TimeOptions;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** What the user has chosen about the mapping between JSON and Java, in either direction. */
public record JsonSettings(
        boolean snakeCase,
        int maxDepth,
        TimeOptions times,
        @Nullable Fn<JsonMapper.Builder, JsonMapper.Builder> adjust) implements Serializable {
    public static final int DEFAULT_DEPTH = 500;
    public static final JsonSettings DEFAULT = new JsonSettings(false, DEFAULT_DEPTH, TimeOptions.NONE, null);

    public JsonSettings withSnakeCase() {
        return new JsonSettings(true, maxDepth, times, adjust);
    }

    public JsonSettings withMaxDepth(int depth) {
        atLeast(1, depth, "maxDepth");
        return new JsonSettings(snakeCase, depth, times, adjust);
    }

    public JsonSettings withTimes(TimeOptions given) {
        return new JsonSettings(snakeCase, maxDepth, given, adjust);
    }

    /** What reads the times, for one thread. */
    public TextValues newTextValues() {
        return new TextValues(Notation.of(times));
    }

    public JsonSettings adjustedBy(Fn<JsonMapper.Builder, JsonMapper.Builder> next) {
        Fn<JsonMapper.Builder, JsonMapper.Builder> earlier = adjust;
        return new JsonSettings(
                snakeCase, maxDepth, times, earlier == null ? next : builder -> next.apply(earlier.apply(builder)));
    }

    /** Loads most of Jackson, so a job calls it only once it needs to. */
    public JsonMapper newMapper() {
        JacksonVersions.check(); // a cluster's workers have a class path of their own
        JsonMapper.Builder builder = StrictMapper.builder(maxDepth, snakeCase);
        try {
            return (adjust == null ? builder : adjust.apply(builder)).build();
        } catch (Exception e) {
            throw new HoldallException("the function given to mapper(...) failed: " + e, e);
        }
    }
}
