package dev.holdall.spark;

import java.util.List;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;

/** What Spark's methods want in place of Java's types. */
final class Scala {
    private Scala() {}

    static <T> Seq<T> seq(List<T> elements) {
        return CollectionConverters.asScala(elements).toList();
    }

    static <T> ClassTag<T> tag(Class<T> type) {
        return ClassTag$.MODULE$.apply(type);
    }

    /** The tag that Spark's Java API gives every element. */
    static <T extends @Nullable Object> ClassTag<T> anyTag() {
        return ClassTag$.MODULE$.<T>apply(Object.class);
    }
}
