package org.backplane.gpu.core;

import org.backplane.diagnosis.Observation;
import org.backplane.gpu.spi.Failure;
import org.backplane.gpu.spi.Steps;
import org.backplane.memory.Span;
import org.backplane.memory.spi.DeviceMemory;
import org.backplane.memory.spi.Memory;

/** One allocation on a device, as spans see it. */
final class DeviceBlock extends DeviceMemory {
    private static final int BOUNCE_BYTES = 1 << 22;

    final Session session;
    final long address;

    DeviceBlock(Session session, long bytes) {
        super(bytes);
        this.session = session;
        this.address = session.context.allocate(Math.max(bytes, 1));
    }

    @Override
    public String platform() {
        return session.site.info.provider();
    }

    @Override
    public long share() {
        try {
            settle();
            session.context.makeCurrent();
            return address;
        } catch (Failure failure) {
            throw session.site.explain("await", failure);
        }
    }

    @Override
    protected void read(long offset, Memory to, long toOffset, long bytes) {
        try (Observation seen = session.site.observeCopy(this, to, bytes)) {
            settle();
            if (!(to instanceof DeviceMemory)) {
                session.transfers.copy(Steps.Direction.TO_HOST, address + offset, to, toOffset, bytes);
            } else if (to instanceof DeviceBlock other
                    && other.session == session
                    && (other != this || Math.abs(offset - toOffset) >= bytes)) {
                session.transfers.copyWithin(address + offset, other.address + toOffset, bytes);
            } else {
                bounce(offset, to, toOffset, bytes);
            }
        } catch (Failure failure) {
            throw session.site.explain("copy", failure);
        }
    }

    @Override
    protected void write(long offset, Memory from, long fromOffset, long bytes) {
        try (Observation seen = session.site.observeCopy(from, this, bytes)) {
            settle();
            session.transfers.copy(Steps.Direction.TO_DEVICE, address + offset, from, fromOffset, bytes);
        } catch (Failure failure) {
            throw session.site.explain("copy", failure);
        }
    }

    @Override
    protected void free() {
        session.dismissWhenIdle(this, () -> session.context.free(address, Math.max(bytes(), 1)));
    }

    @Override
    public String toString() {
        return "the memory of " + session.site;
    }

    private void settle() {
        session.site.requireWorking();
        session.lanes.await();
    }

    /** Goes through the host, to another device or to a range that overlaps. */
    private void bounce(long offset, Memory to, long toOffset, long bytes) {
        Memory between = Span.of(new byte[(int) Math.min(bytes, BOUNCE_BYTES)]).memory();
        for (long done = 0; done < bytes; done += BOUNCE_BYTES) {
            long piece = Math.min(BOUNCE_BYTES, bytes - done);
            long at = toOffset > offset ? bytes - done - piece : done;
            copyRetained(this, offset + at, between, 0, piece);
            copyRetained(between, 0, to, toOffset + at, piece);
        }
    }
}
