package org.backplane.ffi.ffm;

import static java.lang.invoke.MethodType.methodType;

import com.sun.jna.JNIEnv;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.nio.ByteOrder;
import org.backplane.ffi.core.JnaStubs;

/**
 * Calls functions of JNI's table.
 *
 * <p>One that takes a Java object goes through JNA, which supplies the environment and a local reference for that call
 * alone. One that takes a reference is a plain downcall, several times as fast, but only for a platform thread: a
 * virtual one could change its carrier between learning the environment and using it.
 */
final class Jni {
    private static final FfmBackend BACKEND = new FfmBackend();

    /** {@code labs} hands back the pointer that JNA passes to it. */
    private static final MethodHandle CURRENT_ENVIRONMENT =
            JnaStubs.downcall(BACKEND.systemFunction("labs").orElseThrow(), methodType(long.class, JNIEnv.class));

    private static final ThreadLocal<Long> ENVIRONMENT = ThreadLocal.withInitial(Jni::currentEnvironment);

    // Indices into JNINativeInterface_, which the specification fixes.
    private static final int GET_PRIMITIVE_ARRAY_CRITICAL = 222;
    private static final int RELEASE_PRIMITIVE_ARRAY_CRITICAL = 223;
    private static final int NEW_WEAK_GLOBAL_REF = 226;
    private static final int DELETE_WEAK_GLOBAL_REF = 227;

    private static final MethodHandle NEW_WEAK = onObject(NEW_WEAK_GLOBAL_REF, methodType(long.class));
    private static final MethodHandle DELETE_WEAK = onReference(DELETE_WEAK_GLOBAL_REF, methodType(void.class));

    private static final MethodType GET_TYPE = methodType(long.class, long.class);
    private static final MethodHandle GET = onReference(GET_PRIMITIVE_ARRAY_CRITICAL, GET_TYPE);
    private static final MethodHandle GET_IN_ONE_CALL = onObject(GET_PRIMITIVE_ARRAY_CRITICAL, GET_TYPE);

    private static final MethodType RELEASE_TYPE = methodType(void.class, long.class, int.class);
    private static final MethodHandle RELEASE = onReference(RELEASE_PRIMITIVE_ARRAY_CRITICAL, RELEASE_TYPE);
    private static final MethodHandle RELEASE_IN_ONE_CALL = onObject(RELEASE_PRIMITIVE_ARRAY_CRITICAL, RELEASE_TYPE);

    private Jni() {}

    static long newWeakReference(Object object) {
        try {
            return (long) NEW_WEAK.invokeExact(JNIEnv.CURRENT, object);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    static void deleteWeakReference(long reference) {
        try {
            DELETE_WEAK.invokeExact((long) ENVIRONMENT.get(), reference);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    static long getCritical(long reference) {
        try {
            return (long) GET.invokeExact((long) ENVIRONMENT.get(), reference, 0L);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    static void releaseCritical(long reference, long address) {
        try {
            RELEASE.invokeExact((long) ENVIRONMENT.get(), reference, address, 0);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    static long getCriticalInOneCall(Object array) {
        try {
            return (long) GET_IN_ONE_CALL.invokeExact(JNIEnv.CURRENT, array, 0L);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    static void releaseCriticalInOneCall(Object array, long address) {
        try {
            RELEASE_IN_ONE_CALL.invokeExact(JNIEnv.CURRENT, array, address, 0);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    private static long currentEnvironment() {
        try {
            return (long) CURRENT_ENVIRONMENT.invokeExact(JNIEnv.CURRENT);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    private static MethodHandle onObject(int index, MethodType rest) {
        return JnaStubs.downcall(function(index), rest.insertParameterTypes(0, JNIEnv.class, Object.class));
    }

    private static MethodHandle onReference(int index, MethodType rest) {
        return BACKEND.downcall(function(index), rest.insertParameterTypes(0, long.class, long.class));
    }

    private static long function(int index) {
        return pointerAt(pointerAt(currentEnvironment()) + (long) index * Long.BYTES);
    }

    private static long pointerAt(long address) {
        return BACKEND.view(address, Long.BYTES).order(ByteOrder.nativeOrder()).getLong();
    }

    private static RuntimeException unchecked(Throwable failure) {
        if (failure instanceof Error error) {
            throw error;
        }
        return failure instanceof RuntimeException exception ? exception : new IllegalStateException(failure);
    }
}
