package org.backplane.mpi.libmpi;

import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The way around {@link Quirk#TRUNCATES_SILENTLY}, for one channel. Each receive has room for one element more than its
 * span, so a message that is too long shows in the length that arrives. The extra element is laid over the last one, in
 * a datatype, so nothing outside the span is written.
 */
@SuppressWarnings("checkstyle:MethodName")
final class SpillingReceives implements ReceiveFunctions {
    private static final int MOST_TYPES = 64;

    /** Where an empty span spills. It takes the largest element, and nobody reads it. */
    private static final ByteBuffer NOWHERE = ByteBuffer.allocateDirect(2 * Long.BYTES);

    private final Library library;
    private final Functions c;
    private final long nowhere;

    /** The datatypes that have been made, the least recently used first. */
    private final Map<Shape, Long> types = new LinkedHashMap<>(MOST_TYPES, 1, true);

    SpillingReceives(Library library) {
        this.library = library;
        this.c = library.c;
        this.nowhere = library.access.ffi().address(NOWHERE);
    }

    @Override
    public int MPI_Recv(long buffer, int count, long type, int source, int tag, long comm, long status) {
        return c.MPI_Recv(start(buffer, count), 1, spilling(count, type), source, tag, comm, status);
    }

    @Override
    public int MPI_Irecv(long buffer, int count, long type, int source, int tag, long comm, long request) {
        return c.MPI_Irecv(start(buffer, count), 1, spilling(count, type), source, tag, comm, request);
    }

    @Override
    public int MPI_Sendrecv(
            long send,
            int sendCount,
            long sendType,
            int destination,
            int sendTag,
            long receive,
            int receiveCount,
            long receiveType,
            int source,
            int receiveTag,
            long comm,
            long status) {
        return c.MPI_Sendrecv(
                send,
                sendCount,
                sendType,
                destination,
                sendTag,
                start(receive, receiveCount),
                1,
                spilling(receiveCount, receiveType),
                source,
                receiveTag,
                comm,
                status);
    }

    void dispose() {
        types.values().forEach(this::free);
        types.clear();
    }

    private long start(long buffer, int count) {
        return count == 0 ? nowhere : buffer;
    }

    private long spilling(int count, long element) {
        if (count == 0) {
            return element;
        }
        long type = types.computeIfAbsent(new Shape(count, element), this::make);
        if (types.size() > MOST_TYPES) {
            // A receive that is still pending keeps its datatype alive.
            Map.Entry<Shape, Long> eldest = types.entrySet().iterator().next();
            free(eldest.getValue());
            types.remove(eldest.getKey());
        }
        return type;
    }

    private long make(Shape shape) {
        try (Arguments arguments = library.arguments()) {
            long made = arguments.handle(0);
            long counts = arguments.ints(shape.count, 1);
            long offsets = arguments.ints(0, shape.count - 1);
            library.check(c.MPI_Type_indexed(2, counts, offsets, shape.element, made));
            library.check(c.MPI_Type_commit(made));
            return arguments.handleAt(made);
        }
    }

    private void free(long type) {
        library.withHandle(type, c::MPI_Type_free);
    }

    private record Shape(int count, long element) {}
}
