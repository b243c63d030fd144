package org.backplane.gpu.core;

import org.backplane.diagnosis.Observation;
import org.backplane.gpu.Event;
import org.backplane.gpu.Sequence;
import org.backplane.gpu.Stream;
import org.backplane.gpu.spi.Failure;
import org.backplane.gpu.spi.Steps;
import org.backplane.memory.Span;
import org.backplane.memory.spi.DeviceMemory;
import org.backplane.memory.spi.Memory;

/** A user's stream, on a lane that it borrows. */
final class CoreStream extends CheckedCommands implements Stream {
    private final Owner owner;
    private final Lane lane;

    CoreStream(Session session, Owner owner) {
        super(session);
        this.owner = owner;
        this.lane = session.lanes.take();
    }

    @Override
    public void replay(Sequence sequence) {
        enter("replay");
        try (Observation seen = session.site.observe("replay", "", 0)) {
            if (!(sequence instanceof CoreSequence recorded)) {
                throw Refusals.argument("the sequence must come from Device.record");
            }
            session.requireOwn(recorded.session, recorded);
            recorded.replay(lane);
        } catch (Failure failure) {
            throw session.site.explain("replay", failure);
        } finally {
            release();
        }
    }

    @Override
    public Event mark() {
        return session.site.using(this, "mark", () -> session.adopt(new CoreEvent(session, lane.mark()), owner));
    }

    @Override
    public void after(Event event) {
        session.site.using(
                this,
                "after",
                () -> CoreEvent.use(event, session, handle -> {
                    lane.after(handle);
                    return this;
                }));
    }

    @Override
    public void await() {
        enter("await");
        try (Observation seen = session.site.observe("await", "", 0)) {
            lane.await();
        } catch (Failure failure) {
            throw session.site.explain("await", failure);
        } finally {
            release();
        }
    }

    @Override
    Steps steps() {
        return lane;
    }

    /** Waits for this stream alone where it can, so that the others go on beside the copy. */
    @Override
    void copyByHost(Span<?> source, Span<?> target) {
        lane.await();
        Memory from = source.memory();
        Memory to = target.memory();
        if (from instanceof DeviceBlock block && block.session == session && !(to.storage() instanceof DeviceMemory)) {
            long address = block.address + source.offset();
            session.transfers.copy(Steps.Direction.TO_HOST, address, to, target.offset(), source.bytes());
        } else if (to instanceof DeviceBlock block
                && block.session == session
                && !(from.storage() instanceof DeviceMemory)) {
            long address = block.address + target.offset();
            session.transfers.copy(Steps.Direction.TO_DEVICE, address, from, source.offset(), source.bytes());
        } else {
            Memory.copyRetained(from, source.offset(), to, target.offset(), source.bytes());
        }
    }

    @Override
    void destroy() {
        session.dismiss(this, () -> {
            lane.await();
            session.lanes.giveBack(lane);
        });
    }

    @Override
    public String toString() {
        return "the stream";
    }
}
