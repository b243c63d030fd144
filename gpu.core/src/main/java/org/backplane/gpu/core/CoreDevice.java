package org.backplane.gpu.core;

import java.util.function.Consumer;
import java.util.function.Function;
import org.backplane.diagnosis.Observation;
import org.backplane.ffi.Ffi;
import org.backplane.gpu.Commands;
import org.backplane.gpu.Device;
import org.backplane.gpu.DeviceAllocation;
import org.backplane.gpu.DeviceInfo;
import org.backplane.gpu.DeviceProgram;
import org.backplane.gpu.ErrorClass;
import org.backplane.gpu.Sequence;
import org.backplane.gpu.Source;
import org.backplane.gpu.Stream;
import org.backplane.gpu.spi.Failure;
import org.backplane.memory.Allocation;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.memory.host.NativeAllocation;

/** One owner's view of a device. */
record CoreDevice(Site site, Owner owner) implements Device {
    /** More than any machine has, and small enough for sums not to overflow. */
    private static final long MOST_BYTES = 1L << 46;

    @Override
    public DeviceInfo info() {
        return site.info;
    }

    @Override
    public String shortReport() {
        return Reports.brief(site.info);
    }

    @Override
    public String longReport() {
        return Reports.full(site.info);
    }

    @Override
    public long freeBytes() {
        return inSession("freeBytes", session -> session.context.freeBytes());
    }

    @Override
    public <T> DeviceAllocation<T> allocate(ElementType<T> type, long count) {
        return inSession("allocate", session -> {
            DeviceBlock block = new DeviceBlock(session, bytes(type, count));
            session.adopt(block, owner, block::close);
            Refusals.retain(block);
            try {
                session.transfers.clear(block.address, block.bytes());
            } catch (Failure failure) {
                block.close();
                throw failure;
            } finally {
                block.release();
            }
            return new OnDevice<>(block, Span.of(block, type));
        });
    }

    @Override
    public <T> Allocation<T> allocatePageLocked(ElementType<T> type, long count) {
        return inSession("allocatePageLocked", session -> {
            Ffi ffi = site.access.ffi();
            PageLocked memory = new PageLocked(
                    session.context, ffi, bytes(type, count), done -> session.dismissWhenIdle(done, done::giveBack));
            memory.clear();
            session.adopt(memory, owner, memory::close);
            return new NativeAllocation<>(memory, type, ffi, session.cleaner());
        });
    }

    @Override
    public Stream stream() {
        return inSession("stream", session -> session.adopt(new CoreStream(session, owner), owner));
    }

    @Override
    public DeviceProgram compile(Source source) {
        return inSession("compile", source.name(), session -> session.adopt(new CoreProgram(session, source), owner));
    }

    @Override
    public Sequence record(Consumer<Commands> steps) {
        return inSession("record", session -> {
            Recorder recorder = new Recorder(session);
            try {
                steps.accept(recorder);
            } finally {
                recorder.close();
            }
            return session.adopt(recorder.finish(), owner);
        });
    }

    @Override
    public void await() {
        inSession("await", session -> {
            session.lanes.await();
            return this;
        });
    }

    @Override
    public void reset() {
        try {
            site.reset(owner);
        } catch (Failure failure) {
            throw site.explain("reset", failure);
        }
    }

    @Override
    public String toString() {
        return site + " (" + site.info.name() + ")";
    }

    private <R> R inSession(String operation, Function<Session, R> action) {
        return inSession(operation, "", action);
    }

    private <R> R inSession(String operation, String code, Function<Session, R> action) {
        try (Observation seen = site.observe(operation, code, 0)) {
            Session session = site.enter(owner);
            try {
                return action.apply(session);
            } finally {
                session.release();
            }
        } catch (Failure failure) {
            throw site.explain(operation, failure);
        }
    }

    private static long bytes(ElementType<?> type, long count) {
        if (count < 0) {
            throw Refusals.argument("cannot allocate " + count + " elements; the count is negative");
        }
        if (count > MOST_BYTES / type.bytes()) {
            throw new Failure(
                    ErrorClass.OUT_OF_MEMORY,
                    "there is no room for " + count + " elements of " + type + "; ask for fewer");
        }
        return count * type.bytes();
    }

    private record OnDevice<T>(DeviceBlock block, Span<T> span) implements DeviceAllocation<T> {
        @Override
        public void close() {
            block.close();
        }

        @Override
        public String toString() {
            return "allocation of " + span;
        }
    }
}
