package org.backplane.mpi.relay;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import org.backplane.memory.ElementType;
import org.backplane.mpi.Op;
import org.backplane.mpi.Reduction;
import org.backplane.mpi.UserReduction;
import org.backplane.mpi.spi.Combining;

/** The caller's reductions, for the relay. One that is written in Java stays here, and the relay calls it. */
final class LentReductions {
    private final Map<UserReduction<?>, Long> numbers = new WeakHashMap<>();
    private long last;

    /** The reduction must stay reachable for as long as the relay may use it. */
    synchronized Consignment.Combination lend(Reduction reduction) {
        if (!(reduction instanceof UserReduction<?> own)) {
            Op op = (Op) reduction;
            return relay -> op;
        }
        long number = numbers.computeIfAbsent(own, unknown -> ++last);
        ElementType<?> type = own.type();
        boolean commutative = own.isCommutative();
        return relay -> {
            UserReduction<?> proxy = UserReduction.ofBuffers(type, (earlier, later) -> {
                byte[] left = bytesOf(earlier);
                byte[] right = bytesOf(later);
                later.put(
                        0,
                        Connection.await(relay.caller.<byte[]>call(caller ->
                                CompletableFuture.completedFuture(caller.reductions.combine(number, left, right)))));
            });
            return commutative ? proxy.commutative() : proxy;
        };
    }

    private static byte[] bytesOf(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.limit()];
        buffer.get(0, bytes);
        return bytes;
    }

    private byte[] combine(long number, byte[] earlier, byte[] later) {
        Combining.run(
                find(number),
                ByteBuffer.wrap(earlier).order(ByteOrder.nativeOrder()),
                ByteBuffer.wrap(later).order(ByteOrder.nativeOrder()));
        return later;
    }

    private synchronized UserReduction<?> find(long number) {
        return numbers.entrySet().stream()
                .filter(entry -> entry.getValue() == number)
                .findFirst()
                .orElseThrow()
                .getKey();
    }
}
