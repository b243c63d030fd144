package org.backplane.mpi.relay;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import org.backplane.memory.Span;
import org.backplane.mpi.spi.Channel;
import org.backplane.mpi.spi.Context;
import org.backplane.mpi.spi.Envelope;
import org.backplane.mpi.spi.Match;
import org.backplane.mpi.spi.Plan;
import org.backplane.mpi.spi.Step;
import org.backplane.mpi.spi.Transfer;
import org.jspecify.annotations.Nullable;

/** One of the caller's communicators, in the relay. Only {@link #blocking} work leaves the relay's thread. */
final class Post {
    final Relay relay;
    final Context context;
    final Channel channel;

    private final Channel waiting;
    private final AtomicInteger underWay = new AtomicInteger();

    /** By the numbers that the caller has given them. */
    private final Map<Long, Transfer> receives = new HashMap<>();

    private final Map<Long, Match> matches = new HashMap<>();
    private final Map<Long, Prepared> plans = new ConcurrentHashMap<>();

    Post(Relay relay, Context context) {
        this.relay = relay;
        this.context = context;
        this.channel = context.openChannel();
        this.waiting = context.openChannel();
    }

    boolean isAtRest() {
        return underWay.get() == 0;
    }

    /** Makes a collective call, of which there is one at a time. */
    <V> CompletableFuture<V> blocking(Function<Channel, V> call) {
        underWay.incrementAndGet();
        return relay.blocking(() -> {
            try {
                return call.apply(waiting);
            } finally {
                underWay.decrementAndGet();
            }
        });
    }

    /**
     * As {@link Relay#completing}. One that has failed stays under way, which only keeps the communicator to the end.
     */
    <V> CompletableFuture<V> completing(Transfer transfer, Supplier<V> outcome) {
        underWay.incrementAndGet();
        return relay.completing(transfer, () -> {
            underWay.decrementAndGet();
            return outcome.get();
        });
    }

    CompletableFuture<Arrival> receive(long number, Parcel room, Function<Span<?>, Transfer> start) {
        Span<?> span = room.open();
        Transfer transfer = start.apply(span);
        receives.put(number, transfer);
        return completing(transfer, () -> Arrival.of(transfer, span))
                .whenComplete((arrival, failure) -> receives.remove(number));
    }

    void cancel(long number) {
        Transfer receive = receives.get(number);
        if (receive != null && !receive.isComplete()) {
            relay.backend.cancel(receive);
        }
    }

    /** Gives null if there is no such message. With a number other than 0 the message is set aside under that. */
    CompletableFuture<Arrival> probe(int source, int tag, boolean wait, long number) {
        Supplier<@Nullable Arrival> look = () -> {
            Envelope found = new Envelope();
            if (number == 0) {
                return channel.probe(source, tag, false, found) ? Arrival.announcing(found) : null;
            }
            Match match = channel.match(source, tag, false, found);
            if (match == null) {
                return null;
            }
            matches.put(number, match);
            return Arrival.announcing(found);
        };
        return wait ? relay.polling(look) : CompletableFuture.completedFuture(look.get());
    }

    Match take(long number) {
        return Objects.requireNonNull(matches.remove(number));
    }

    /** Gives whether the library has made a persistent operation. */
    CompletableFuture<Boolean> prepare(long number, Consignment call) {
        Step step = call.open(relay);
        return blocking(own -> {
            Plan plan = own.prepare(step);
            if (plan != null) {
                plans.put(number, new Prepared(plan, step));
            }
            return plan != null;
        });
    }

    CompletableFuture<List<Parcel>> start(long plan, Consignment call) {
        Prepared prepared = Objects.requireNonNull(plans.get(plan));
        call.refill(prepared.step());
        return completing(prepared.plan().start(), () -> Consignment.results(prepared.step()));
    }

    void free(long plan) {
        Objects.requireNonNull(plans.remove(plan)).plan().free();
    }

    private record Prepared(Plan plan, Step step) {}
}
