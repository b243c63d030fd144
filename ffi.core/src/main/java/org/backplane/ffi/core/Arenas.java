package org.backplane.ffi.core;

import java.lang.reflect.Method;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.List;

/** Recognises buffers whose memory an arena can free. It uses reflection because this bundle also runs on Java 17. */
final class Arenas {
    /** Java 21 has arenas as a preview, which reflection reaches without a flag. */
    private static final boolean EXIST = Runtime.version().feature() >= 21;

    private Arenas() {}

    static boolean canClose(Buffer direct) {
        return EXIST && !Scopes.LASTING.contains(Scopes.kindOf(direct));
    }

    /** No method tells whether a scope can be closed, so its class is compared with those of scopes that cannot. */
    private static final class Scopes {
        private static final Method OF_BUFFER = method("MemorySegment", "ofBuffer", Buffer.class);
        private static final Method SCOPE = method("MemorySegment", "scope");
        static final List<Class<?>> LASTING =
                List.of(kindOf(ByteBuffer.allocateDirect(0)), kindOfArena("global"), kindOfArena("ofAuto"));

        static Class<?> kindOf(Buffer buffer) {
            try {
                return SCOPE.invoke(OF_BUFFER.invoke(null, buffer)).getClass();
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("Cannot find the scope of a buffer", e);
            }
        }

        private static Class<?> kindOfArena(String factory) {
            try {
                Object arena = method("Arena", factory).invoke(null);
                return method("Arena", "scope").invoke(arena).getClass();
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("Cannot find the scope of an arena", e);
            }
        }

        private static Method method(String type, String name, Class<?>... parameters) {
            try {
                return Class.forName("java.lang.foreign.".concat(type), false, null)
                        .getMethod(name, parameters);
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("This JVM lacks " + type + "." + name, e);
            }
        }
    }
}
