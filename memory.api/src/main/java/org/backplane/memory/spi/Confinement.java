package org.backplane.memory.spi;

import java.lang.reflect.Method;
import java.nio.Buffer;

/** Recognises the buffers of confined arenas. It uses reflection because this bundle also runs on Java 17. */
final class Confinement {
    /** Java 21 has arenas as a preview, which reflection reaches without a flag. */
    private static final boolean ARENAS_EXIST = Runtime.version().feature() >= 21;

    private Confinement() {}

    static boolean isConfined(Buffer buffer) {
        return ARENAS_EXIST && buffer.isDirect() && !Segments.isOpenToAll(buffer);
    }

    private static final class Segments {
        private static final Method OF_BUFFER = method("ofBuffer", Buffer.class);
        private static final Method IS_ACCESSIBLE_BY = method("isAccessibleBy", Thread.class);

        /** It never runs, so it owns no arena. */
        private static final Thread STRANGER = new Thread(null, null, "stranger", 0, false);

        static {
            STRANGER.setContextClassLoader(null);
        }

        static boolean isOpenToAll(Buffer buffer) {
            try {
                return (Boolean) IS_ACCESSIBLE_BY.invoke(OF_BUFFER.invoke(null, buffer), STRANGER);
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("cannot find the owner of a buffer", e);
            }
        }

        private static Method method(String name, Class<?> parameter) {
            try {
                return Class.forName("java.lang.foreign.".concat("MemorySegment"), false, null)
                        .getMethod(name, parameter);
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("this JVM lacks MemorySegment." + name, e);
            }
        }
    }
}
