package org.backplane.ffi.ffm;

import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.backplane.ffi.ArrayPinning;
import org.jspecify.annotations.Nullable;

/**
 * Pins arrays by JNI's critical access. Since Java 22, G1 answers that by counting a pin on the array's region, and
 * goes on collecting (JEP 423). Beyond the letter of JNI, this relies on HotSpot making no copy, allowing any code to
 * run meanwhile, and letting any thread release the pin.
 *
 * <p>A downcall can name an array only by a global reference, which is slow to make, so recent ones are kept in a hash
 * table. Threads race on the table freely: a lost entry is made again, and its reference is deleted by the cleaner.
 */
final class G1Pinning implements ArrayPinning {
    private static final int HOMES = 1024;
    private static final int PROBES = 8;

    /** A reference pays only for an array that is used again and again, and such a one soon gets its turn. */
    private static final int MISSES_TO_ADMIT = 8;

    private static final Cleaner CLEANER = Cleaner.create();

    private final @Nullable Entry[] recent = new Entry[HOMES + PROBES];

    G1Pinning() {
        // What cannot be linked shows here, and not at the first use.
        byte[] trial = new byte[1];
        unpin(trial, pin(trial));
    }

    @Override
    public long pin(Object array) {
        Entry entry = entryOf(array, true);
        if (entry == null) {
            return Jni.getCriticalInOneCall(requirePrimitiveArray(array));
        }
        try {
            return Jni.getCritical(entry.reference);
        } finally {
            Reference.reachabilityFence(entry);
            Reference.reachabilityFence(array);
        }
    }

    @Override
    public void unpin(Object array, long address) {
        Entry entry = entryOf(array, false);
        if (entry == null) {
            Jni.releaseCriticalInOneCall(requirePrimitiveArray(array), address);
            return;
        }
        try {
            Jni.releaseCritical(entry.reference, address);
        } finally {
            Reference.reachabilityFence(entry);
            Reference.reachabilityFence(array);
        }
    }

    private @Nullable Entry entryOf(Object array, boolean mayAdmit) {
        if (Thread.currentThread().isVirtual()) {
            return null;
        }
        int home = System.identityHashCode(Objects.requireNonNull(array, "array")) & (HOMES - 1);
        for (int slot = home; slot < home + PROBES; slot++) {
            Entry entry = recent[slot];
            if (entry != null && entry.refersTo(array)) {
                return entry;
            }
        }
        return mayAdmit && ThreadLocalRandom.current().nextInt(MISSES_TO_ADMIT) == 0 ? admit(array, home) : null;
    }

    private Entry admit(Object array, int home) {
        long reference = Jni.newWeakReference(requirePrimitiveArray(array));
        Entry entry = new Entry(array, reference);
        CLEANER.register(entry, () -> Jni.deleteWeakReference(reference));
        recent[slotToFill(home)] = entry;
        return entry;
    }

    private int slotToFill(int home) {
        for (int slot = home; slot < home + PROBES; slot++) {
            Entry entry = recent[slot];
            if (entry == null || entry.refersTo(null)) {
                return slot;
            }
        }
        return home + ThreadLocalRandom.current().nextInt(PROBES);
    }

    private static Object requirePrimitiveArray(Object array) {
        if (!array.getClass().isArray() || array instanceof Object[]) {
            throw new IllegalArgumentException("Only an array of primitives can be pinned, not a "
                    + array.getClass().getTypeName());
        }
        return array;
    }

    /** An array, and JNI's weak global reference to it. */
    private static final class Entry extends WeakReference<Object> {
        final long reference;

        Entry(Object array, long reference) {
            super(array);
            this.reference = reference;
        }
    }
}
