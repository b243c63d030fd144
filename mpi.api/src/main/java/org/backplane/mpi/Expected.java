package org.backplane.mpi;

import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a receiver of {@linkplain ObjectMessages objects} takes: an immutable value.
 *
 * <p>A message may have the classes that the type reaches through its declared fields, their type arguments,
 * superclasses and permitted subclasses. It may also have the JDK's plain values and collections: strings, numbers,
 * {@code java.time}, and the lists, sets and maps of {@code java.util}. Any other class is refused before it is
 * initialised. Whatever the limits, a message cannot declare more elements than its bytes could hold.
 *
 * @param <T> the type of the object
 */
public final class Expected<T> {
    private static final Limits USUAL = new Limits(64 << 20, 100, 10_000_000, Integer.MAX_VALUE);

    private final String title;
    private final Predicate<Object> instances;
    private final List<Class<?>> classes;
    private final Predicate<Class<?>> others;
    private final Limits limits;
    private final @Nullable ClassLoader loader;

    private Expected(
            String title,
            Predicate<Object> instances,
            List<Class<?>> classes,
            Predicate<Class<?>> others,
            Limits limits,
            @Nullable ClassLoader loader) {
        this.title = title;
        this.instances = instances;
        this.classes = classes;
        this.others = others;
        this.limits = limits;
        this.loader = loader;
    }

    /** An instance of a class, of up to 64 MiB and 10,000,000 references, nested up to 100 deep. */
    public static <T> Expected<T> of(Class<T> type) {
        return usual(type.getTypeName(), boxed(type)::isInstance, List.of(type));
    }

    /** As {@link #of}, for a list whose elements are of a class, or null. */
    public static <E> Expected<List<E>> listOf(Class<E> element) {
        return usual(
                "List<" + element.getTypeName() + ">",
                value -> value instanceof List<?> list && areAll(element, list),
                List.of(element));
    }

    /** As {@link #listOf}, for a map. */
    public static <K, V> Expected<Map<K, V>> mapOf(Class<K> key, Class<V> value) {
        return usual(
                "Map<" + key.getTypeName() + ", " + value.getTypeName() + ">",
                found -> found instanceof Map<?, ?> map && areAll(key, map.keySet()) && areAll(value, map.values()),
                List.of(key, value));
    }

    /** Also admits these classes, and all that they reach. */
    public Expected<T> allowing(Class<?>... more) {
        List<Class<?>> all = new ArrayList<>(classes);
        all.addAll(List.of(more));
        return new Expected<>(title, instances, List.copyOf(all), others, limits, loader);
    }

    /** Also admits each class that passes a test. The sender can make such a class run its deserialising code here. */
    public Expected<T> allowingIf(Predicate<Class<?>> test) {
        return new Expected<>(title, instances, classes, others.or(test), limits, loader);
    }

    /** Looks for classes in a loader before the receiving bundle, for a library that receives on behalf of another. */
    public Expected<T> withLoader(ClassLoader first) {
        return new Expected<>(title, instances, classes, others, limits, Objects.requireNonNull(first, "first"));
    }

    public Expected<T> withMaxBytes(int bytes) {
        return with(new Limits(bytes, limits.depth, limits.references, limits.arrayLength));
    }

    public Expected<T> withMaxDepth(int depth) {
        return with(new Limits(limits.bytes, depth, limits.references, limits.arrayLength));
    }

    public Expected<T> withMaxReferences(int references) {
        return with(new Limits(limits.bytes, limits.depth, references, limits.arrayLength));
    }

    /** Limits each array, also those that a collection makes for its elements. */
    public Expected<T> withMaxArrayLength(int arrayLength) {
        return with(new Limits(limits.bytes, limits.depth, limits.references, arrayLength));
    }

    /** Whether an object is a {@code T}. */
    public boolean isInstance(@Nullable Object value) {
        return value != null && instances.test(value);
    }

    /** The classes that have been named, from which the others are reached. */
    public List<Class<?>> classes() {
        return classes;
    }

    /** Whether a class passes a test of {@link #allowingIf}. */
    public boolean allows(Class<?> other) {
        return others.test(other);
    }

    public Optional<ClassLoader> loader() {
        return Optional.ofNullable(loader);
    }

    public Limits limits() {
        return limits;
    }

    /** The name of the type. */
    @Override
    public String toString() {
        return title;
    }

    private Expected<T> with(Limits changed) {
        return new Expected<>(title, instances, classes, others, changed, loader);
    }

    private static <T> Expected<T> usual(String title, Predicate<Object> instances, List<Class<?>> classes) {
        return new Expected<>(title, instances, classes, other -> false, USUAL, null);
    }

    private static boolean areAll(Class<?> type, Collection<?> values) {
        Class<?> boxed = boxed(type);
        return values.stream().allMatch(value -> value == null || boxed.isInstance(value));
    }

    private static Class<?> boxed(Class<?> type) {
        return type.isPrimitive() ? MethodType.methodType(type).wrap().returnType() : type;
    }

    /** The most that one object may have of each. */
    public record Limits(int bytes, int depth, int references, int arrayLength) {
        public Limits {
            if (bytes < 1 || depth < 1 || references < 1 || arrayLength < 0) {
                throw new IllegalArgumentException("a limit must be at least 1, or for arrays 0");
            }
        }
    }
}
