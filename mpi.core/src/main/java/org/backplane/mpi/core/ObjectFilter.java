package org.backplane.mpi.core;

import java.io.ObjectInputFilter;
import java.util.Map;
import org.backplane.mpi.Expected;
import org.jspecify.annotations.Nullable;

/** Keeps one stream to the classes and the limits that its receiver expects, and remembers why it has refused. */
final class ObjectFilter implements ObjectInputFilter {
    /** An element takes at least a byte of the stream, but a hash table has more slots than elements. */
    private static final int SLOTS_PER_BYTE = 4;

    private static final int SPARE_SLOTS = 256;

    private static final Map<Class<?>, Integer> BYTES = Map.of(
            boolean.class,
            1,
            byte.class,
            1,
            char.class,
            2,
            short.class,
            2,
            int.class,
            4,
            float.class,
            4,
            long.class,
            8,
            double.class,
            8);

    private final Expected<?> expected;

    /** What arrays may still declare. They are allocated before their elements are read, and may nest. */
    private long bytesLeft;

    private long slotsLeft;
    private @Nullable String refusal;

    ObjectFilter(Expected<?> expected, int length) {
        this.expected = expected;
        this.bytesLeft = length;
        this.slotsLeft = (long) SLOTS_PER_BYTE * length + SPARE_SLOTS;
    }

    /** Why the stream was refused, in words that follow the object's name. */
    @Nullable
    String refusal() {
        return refusal;
    }

    @Override
    public ObjectInputFilter.Status checkInput(FilterInfo info) {
        refusal = refusal != null ? refusal : objection(info);
        return refusal == null ? ObjectInputFilter.Status.ALLOWED : ObjectInputFilter.Status.REJECTED;
    }

    private @Nullable String objection(FilterInfo info) {
        Expected.Limits limits = expected.limits();
        if (info.depth() > limits.depth()) {
            return "is nested more than " + limits.depth() + " deep; raise that with Expected.withMaxDepth";
        }
        if (info.references() > limits.references()) {
            return "has more than " + limits.references() + " references; raise that with Expected.withMaxReferences";
        }
        Class<?> type = info.serialClass();
        if (info.arrayLength() >= 0 && !fits(type, info.arrayLength())) {
            return "declares an array of " + info.arrayLength()
                    + " elements, which its bytes cannot hold; it is corrupt, or has a view such as"
                    + " Collections.nCopies, which the sender should copy into a list";
        }
        if (info.arrayLength() > limits.arrayLength()) {
            return "has an array of " + info.arrayLength() + " elements, and the limit is " + limits.arrayLength()
                    + "; raise that with Expected.withMaxArrayLength";
        }
        while (type != null && type.isArray()) {
            type = type.getComponentType();
        }
        return type == null || admits(type)
                ? null
                : "has a " + type.getName() + ", which " + expected
                        + " does not declare; if it is meant, admit it with Expected.allowing";
    }

    private boolean fits(@Nullable Class<?> array, long length) {
        Integer bytes = array != null && array.isArray() ? BYTES.get(array.getComponentType()) : null;
        if (bytes != null) {
            bytesLeft -= length * bytes;
        } else {
            slotsLeft -= length;
        }
        return bytesLeft >= 0 && slotsLeft >= 0;
    }

    /** An interface has no instances of its own, and comes only as the type of an array. */
    private boolean admits(Class<?> type) {
        return Reachable.isPlain(type)
                || type.isInterface()
                || Reachable.find(type.getName(), expected.classes()) == type
                || expected.allows(type)
                || (type.getSuperclass() != null && type.getSuperclass().isEnum() && admits(type.getSuperclass()));
    }
}
