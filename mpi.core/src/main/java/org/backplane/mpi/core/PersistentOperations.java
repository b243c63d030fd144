package org.backplane.mpi.core;

import java.util.Objects;
import org.backplane.memory.Span;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.PersistentRequest;
import org.backplane.mpi.SendMode;
import org.backplane.mpi.spi.Channel;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Plan;
import org.backplane.mpi.spi.Step;
import org.backplane.mpi.spi.Transfer;
import org.jspecify.annotations.Nullable;

/** Prepares operations on one communicator. */
final class PersistentOperations extends AbstractOperations<PersistentRequest> {
    private final AsyncOperations async;

    PersistentOperations(AsyncOperations async) {
        super(async.owner, "persistent ");
        this.async = async;
    }

    @Override
    public PersistentRequest send(Span<?> data, int destination, int tag, SendMode mode) {
        try (Lane lane = owner.enter(Link.ORDINARY)) {
            Checks.destination(owner.link, destination);
            Checks.sendTag(owner.link, tag);
            Objects.requireNonNull(mode, "mode");
            Checks.retain(Objects.requireNonNull(data, "data"), "data");
            return keep(new Send(async, data, destination, tag, mode));
        } catch (Failure failure) {
            throw owner.failed("send", failure);
        }
    }

    @Override
    public PersistentRequest receive(Span<?> data, int source, int tag) {
        try (Lane lane = owner.enter(Link.ORDINARY)) {
            Checks.source(owner.link, source);
            Checks.receiveTag(owner.link, tag);
            Checks.writable(data, "data");
            Checks.retain(data, "data");
            return keep(new Receive(owner, data, source, tag));
        } catch (Failure failure) {
            throw owner.failed("receive", failure);
        }
    }

    @Override
    PersistentRequest collective(Lane lane, Step step) {
        Together request = new Together(owner, step);
        request.prepare(lane.channel());
        return keep(request);
    }

    private PersistentRequest keep(CorePersistent request) {
        owner.link.dependents.add(request);
        return request;
    }

    private static final class Send extends CorePersistent {
        private final AsyncOperations async;
        private final Span<?> data;
        private final SendMode mode;

        Send(AsyncOperations async, Span<?> data, int destination, int tag, SendMode mode) {
            super(async.owner, Link.ORDINARY, null);
            this.async = async;
            this.data = data;
            this.mode = mode;
            address(destination, tag);
        }

        @Override
        boolean runAtOnce(Lane lane) {
            boolean copied = async.needsCopy(data, peer, mode);
            if (copied) {
                async.sendCopy(lane, data, peer, tag);
            }
            return copied || peer == Mpi.NO_RANK;
        }

        @Override
        int balance() {
            return 1;
        }

        @Override
        long bytes() {
            return data.bytes();
        }

        @Override
        Transfer begin(Channel channel, @Nullable Transfer spent) {
            return channel.startSend(data, peer, tag, mode, spent);
        }

        @Override
        void dispose() {
            Checks.release(data);
        }
    }

    private static final class Receive extends CorePersistent {
        private final Span<?> data;

        Receive(AbstractCommunicator owner, Span<?> data, int source, int tag) {
            super(owner, Link.ORDINARY, data);
            this.data = data;
            address(source, tag);
        }

        @Override
        boolean runAtOnce(Lane lane) {
            return peer == Mpi.NO_RANK;
        }

        @Override
        boolean receivesFromSelf() {
            return peer == owner.link.rank || peer == Mpi.ANY_SOURCE;
        }

        @Override
        int balance() {
            return -1;
        }

        @Override
        long bytes() {
            return data.bytes();
        }

        @Override
        Transfer begin(Channel channel, @Nullable Transfer spent) {
            return channel.startReceive(data, peer, tag, spent);
        }

        @Override
        void dispose() {
            Checks.release(data);
        }
    }

    private static final class Together extends CorePersistent {
        private final Step step;
        private final long number;
        private @Nullable Plan plan;

        Together(AbstractCommunicator owner, Step step) {
            super(owner, Link.COLLECTIVE, null);
            this.step = step;
            this.number = owner.line.next().id;
            standFor(step.kind().verb());
        }

        @Override
        int balance() {
            return 0;
        }

        @Override
        long bytes() {
            return Observations.bytes(step);
        }

        @Override
        long number() {
            return number;
        }

        @Override
        void prepare(Channel channel) {
            plan = channel.prepare(step);
        }

        @Override
        void unprepare() {
            if (plan != null) {
                plan.free();
                plan = null;
            }
        }

        @Override
        Transfer begin(Channel channel, @Nullable Transfer spent) {
            return plan != null ? plan.start() : channel.start(step, spent);
        }

        @Override
        void dispose() {
            unprepare();
            Steps.release(step);
        }
    }
}
