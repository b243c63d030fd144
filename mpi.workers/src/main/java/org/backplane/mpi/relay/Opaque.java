package org.backplane.mpi.relay;

import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.backplane.memory.ElementType;

/** In the relay, any element type of the caller's own. MPI knows only its size. */
final class Opaque extends ElementType<ByteBuffer> {
    private static final Map<Integer, Opaque> BY_SIZE = new ConcurrentHashMap<>();

    private Opaque(int bytes) {
        super(bytes + "-byte", bytes, 1);
    }

    static ElementType<?> of(int bytes) {
        return BY_SIZE.computeIfAbsent(bytes, Opaque::new);
    }

    @Override
    protected ByteBuffer read(ByteBuffer element) {
        return element;
    }

    @Override
    protected void write(ByteBuffer value, ByteBuffer element) {
        element.put(value.duplicate());
    }
}
