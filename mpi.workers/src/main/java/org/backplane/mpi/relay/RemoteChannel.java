package org.backplane.mpi.relay;

import java.io.Serializable;
import java.lang.ref.Reference;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.backplane.memory.Span;
import org.backplane.mpi.Blocks;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Reduction;
import org.backplane.mpi.SendMode;
import org.backplane.mpi.spi.Channel;
import org.backplane.mpi.spi.Collective;
import org.backplane.mpi.spi.Envelope;
import org.backplane.mpi.spi.Match;
import org.backplane.mpi.spi.Plan;
import org.backplane.mpi.spi.Step;
import org.backplane.mpi.spi.Structure;
import org.backplane.mpi.spi.Transfer;
import org.jspecify.annotations.Nullable;

/** The caller's messages and collective calls. A blocking message is one that is started and then waited for. */
record RemoteChannel(RemoteContext context) implements Channel {
    @Override
    public void send(Span<?> data, int destination, int tag, SendMode mode) {
        startSend(data, destination, tag, mode, null).await(new Envelope());
    }

    @Override
    public void receive(Span<?> data, int source, int tag, Envelope arrived) {
        startReceive(data, source, tag, null).await(arrived);
    }

    @Override
    public void sendReceive(
            Span<?> send, int destination, int sendTag, Span<?> receive, int source, int receiveTag, Envelope arrived) {
        RemoteTransfer<?> sending =
                destination == Mpi.NO_RANK ? null : startSend(send, destination, sendTag, SendMode.STANDARD, null);
        if (source == Mpi.NO_RANK) {
            arrived.describe(Mpi.NO_RANK, Mpi.ANY_TAG, 0);
        } else {
            receive(receive, source, receiveTag, arrived);
        }
        if (sending != null) {
            sending.await(new Envelope());
        }
    }

    @Override
    public boolean probe(int source, int tag, boolean wait, Envelope found) {
        return look(source, tag, wait, 0, found);
    }

    @Override
    public @Nullable Match match(int source, int tag, boolean wait, Envelope found) {
        long number = context.backend.newNumber();
        return look(source, tag, wait, number, found) ? new RemoteMatch(number) : null;
    }

    @Override
    public RemoteTransfer<?> startSend(
            Span<?> data, int destination, int tag, SendMode mode, @Nullable Transfer spent) {
        Parcel parcel = Parcel.of(data);
        return started(
                post -> post.completing(
                        post.channel.startSend(parcel.open(), destination, tag, mode, null), () -> true),
                sent -> {});
    }

    @Override
    public RemoteTransfer<?> startReceive(Span<?> data, int source, int tag, @Nullable Transfer spent) {
        return receiving(data, (post, room) -> post.channel.startReceive(room, source, tag, null));
    }

    @Override
    public Transfer startReceive(Match message, Span<?> data) {
        long number = ((RemoteMatch) message).number();
        return receiving(data, (post, room) -> post.channel.startReceive(post.take(number), room));
    }

    @Override
    public Transfer startDiscard(Match message, long bytes) {
        long number = ((RemoteMatch) message).number();
        return started(
                post -> post.completing(post.channel.startDiscard(post.take(number), bytes), () -> true), gone -> {});
    }

    @Override
    public void collective(
            Collective kind,
            @Nullable Span<?> send,
            long sendCount,
            @Nullable Blocks sendBlocks,
            @Nullable Span<?> receive,
            long receiveCount,
            @Nullable Blocks receiveBlocks,
            @Nullable Reduction op,
            int root) {
        collective(Step.of(kind, send, sendCount, sendBlocks, receive, receiveCount, receiveBlocks, op, root));
    }

    @Override
    public void collective(Step step) {
        RemoteStep remote = new RemoteStep(context, step);
        Consignment call = remote.consign();
        remote.deliver(Connection.await(
                context.call(post -> post.blocking(channel -> run(channel, call.open(post.relay))))));
    }

    @Override
    public Transfer start(Step step, @Nullable Transfer spent) {
        RemoteStep remote = new RemoteStep(context, step);
        Consignment call = remote.consign();
        return started(
                post -> {
                    Step there = call.open(post.relay);
                    return post.completing(post.channel.start(there, null), () -> Consignment.results(there));
                },
                remote::deliver);
    }

    /** The workers' library decides, since its persistent operations match no others. */
    @Override
    public @Nullable Plan prepare(Step step) {
        RemoteStep remote = new RemoteStep(context, step);
        Consignment first = remote.consign();
        long number = context.backend.newNumber();
        if (!Connection.await(context.<Boolean>call(post -> post.prepare(number, first)))) {
            return null;
        }
        return new Plan() {
            @Override
            public Transfer start() {
                return restart(number, remote);
            }

            @Override
            public void free() {
                forget(number);
            }
        };
    }

    @Override
    public void reduce(Span<?> earlier, Span<?> later, Reduction op) {
        Parcel left = Parcel.of(earlier);
        Parcel right = Parcel.of(later);
        Consignment.Combination combination = context.backend.reductions.lend(op);
        try {
            Connection.await(context.<Parcel>call(post -> {
                        Span<?> result = right.open();
                        post.channel.reduce(left.open(), result, combination.open(post.relay));
                        return CompletableFuture.completedFuture(Parcel.of(result));
                    }))
                    .unpack(later);
        } finally {
            Reference.reachabilityFence(op);
        }
    }

    @Override
    public Structure structure() {
        return new RemoteStructure(context);
    }

    private Transfer restart(long plan, RemoteStep remote) {
        Consignment call = remote.consign();
        return started(post -> post.start(plan, call), remote::deliver);
    }

    private void forget(long plan) {
        context.tell(post -> post.free(plan));
    }

    private boolean look(int source, int tag, boolean wait, long number, Envelope found) {
        Arrival arrival = Connection.await(context.<Arrival>call(post -> post.probe(source, tag, wait, number)));
        if (arrival != null) {
            arrival.describeIn(found);
        }
        return arrival != null;
    }

    private <V> RemoteTransfer<V> started(Connection.Request<Post, V> request, Consumer<V> delivery) {
        return context.backend.transfer(
                context.call(request),
                (answer, envelope) -> {
                    delivery.accept(answer);
                    return false;
                },
                () -> {});
    }

    private RemoteTransfer<Arrival> receiving(Span<?> data, Start start) {
        Parcel room = Parcel.roomFor(data);
        long number = context.backend.newNumber();
        return context.backend.transfer(
                context.call(post -> post.receive(number, room, span -> start.receive(post, span))),
                (arrival, envelope) -> {
                    arrival.describeIn(envelope);
                    Objects.requireNonNull(arrival.data()).unpack(data);
                    return arrival.cancelled();
                },
                () -> context.tell(post -> post.cancel(number)));
    }

    /** In the relay. */
    private static List<Parcel> run(Channel channel, Step step) {
        if (step.kind().isListed()) {
            channel.collective(step);
        } else {
            channel.collective(
                    step.kind(),
                    step.send(),
                    step.sendCount(),
                    step.sendBlocks(),
                    step.receive(),
                    step.receiveCount(),
                    step.receiveBlocks(),
                    step.op(),
                    step.root());
        }
        return Consignment.results(step);
    }

    private record RemoteMatch(long number) implements Match {}

    @FunctionalInterface
    private interface Start extends Serializable {
        Transfer receive(Post post, Span<?> room);
    }
}
