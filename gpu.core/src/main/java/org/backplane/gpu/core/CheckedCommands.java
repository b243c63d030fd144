package org.backplane.gpu.core;

import org.backplane.diagnosis.Observation;
import org.backplane.gpu.Commands;
import org.backplane.gpu.Launch;
import org.backplane.gpu.spi.Failure;
import org.backplane.gpu.spi.Steps;
import org.backplane.memory.Span;
import org.backplane.memory.spi.Memory;
import org.backplane.memory.spi.Primitive;

/** Checks commands and turns them into a provider's steps, in one way for streams and for recordings. */
abstract class CheckedCommands extends Counted implements Commands {
    final Session session;

    CheckedCommands(Session session) {
        this.session = session;
    }

    /** Where the steps go. */
    abstract Steps steps();

    /** Makes a copy that the device cannot make alone, between spans that are checked and retained. */
    abstract void copyByHost(Span<?> source, Span<?> target);

    /** Hears of memory that a step uses. */
    void uses(Memory memory) {}

    /** Hears of what a launch uses. */
    void uses(Needs needs) {}

    @Override
    public final <T> void copy(Span<T> source, Span<T> target) {
        enter("copy");
        try (Observation seen = session.site.observeCopy(source.memory(), target.memory(), source.bytes())) {
            Refusals.retain(source.memory());
            try {
                Refusals.retain(target.memory());
                try {
                    copyRetained(source, target);
                } finally {
                    target.memory().release();
                }
            } finally {
                source.memory().release();
            }
        } catch (Failure failure) {
            throw session.site.explain("copy", failure);
        } finally {
            release();
        }
    }

    @Override
    public final <T> void fill(Span<T> target, T value) {
        enter("fill");
        try (Observation seen = session.site.observe("fill", "", target.bytes())) {
            DeviceBlock block = session.own(target);
            Primitive type = Scalars.typeOf(value);
            if (type == null || type != target.type().primitive()) {
                throw Refusals.argument("cannot fill " + target + " with " + value
                        + "; the span must have a primitive type, and the value the same");
            }
            Refusals.requireWritable(target);
            Refusals.requireAligned(target, type.bytes());
            Refusals.retain(block);
            try {
                if (target.count() > 0) {
                    uses(block);
                    long pattern = Scalars.bitsOf(value, type);
                    steps().fill(block.address + target.offset(), pattern, type.bytes(), target.count());
                }
            } finally {
                block.release();
            }
        } catch (Failure failure) {
            throw session.site.explain("fill", failure);
        } finally {
            release();
        }
    }

    @Override
    public final void launch(Launch launch) {
        enter("launch");
        try {
            if (!(launch instanceof CoreLaunch bound)) {
                throw Refusals.argument("the launch must come from Kernel.bind");
            }
            session.requireOwn(bound.kernel().program.session, bound.kernel());
            bound.needs.retain();
            try (Observation seen =
                    session.site.observe("launch", bound.kernel().name(), 0)) {
                if (!bound.grid().blocks().isEmpty()) {
                    uses(bound.needs);
                    steps().launch(bound.kernel().entry, bound.grid(), bound.arguments);
                }
            } finally {
                bound.needs.release();
            }
        } catch (Failure failure) {
            throw session.site.explain("launch", failure);
        } finally {
            release();
        }
    }

    final void enter(String operation) {
        session.site.enter(this, operation);
    }

    private void copyRetained(Span<?> source, Span<?> target) {
        Refusals.requireWritable(target);
        if (source.type() != target.type() || source.count() > target.count()) {
            throw Refusals.argument("cannot copy " + source + " to " + target
                    + "; the target must have the same type and at least as many elements");
        }
        if (source.memory() == target.memory() && Math.abs(source.offset() - target.offset()) < source.bytes()) {
            throw Refusals.argument("the source and the target overlap; use Span.copyTo, which allows that");
        }
        if (source.count() == 0) {
            return;
        }
        long from = reachable(source);
        long to = reachable(target);
        boolean fromDevice = source.memory() instanceof DeviceBlock;
        boolean toDevice = target.memory() instanceof DeviceBlock;
        if (from == 0 || to == 0 || !(fromDevice || toDevice)) {
            copyByHost(source, target);
            return;
        }
        uses(source.memory());
        uses(target.memory());
        Steps.Direction direction = !fromDevice
                ? Steps.Direction.TO_DEVICE
                : toDevice ? Steps.Direction.WITHIN_DEVICE : Steps.Direction.TO_HOST;
        steps().copy(direction, from + source.offset(), to + target.offset(), source.bytes());
    }

    /** The address of a span's memory if this device reaches it directly, else 0. */
    private long reachable(Span<?> span) {
        return span.memory() instanceof DeviceBlock block && block.session == session
                ? block.address
                : PageLocked.addressOf(span.memory(), session.context);
    }
}
