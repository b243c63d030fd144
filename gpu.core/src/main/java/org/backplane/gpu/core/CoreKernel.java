package org.backplane.gpu.core;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.backplane.gpu.DeviceInfo;
import org.backplane.gpu.Extent;
import org.backplane.gpu.Grid;
import org.backplane.gpu.Kernel;
import org.backplane.gpu.Launch;
import org.backplane.gpu.spi.Entry;
import org.backplane.gpu.spi.Failure;
import org.backplane.gpu.spi.Parameter;
import org.backplane.memory.Span;
import org.backplane.memory.spi.Memory;

/** A kernel, which checks a launch once so that running it needs only its memory to be alive. */
final class CoreKernel implements Kernel {
    final CoreProgram program;
    final Entry entry;

    private final String name;
    private final List<Parameter> parameters;
    private final int maxBlockThreads;
    private final long sharedBytes;

    CoreKernel(CoreProgram program, String name, Entry entry) {
        this.program = program;
        this.name = name;
        this.entry = entry;
        this.parameters = entry.parameters();
        this.maxBlockThreads = entry.maxBlockThreads();
        this.sharedBytes = entry.sharedBytes();
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public int maxBlockThreads() {
        return maxBlockThreads;
    }

    @Override
    public Launch bind(Grid grid, Object... arguments) {
        Session session = program.session;
        try {
            check(grid, session.site.info.limits());
            if (arguments.length != parameters.size()) {
                throw Refusals.argument(this + " takes " + parameters.size() + " arguments, not " + arguments.length);
            }
            long[] values = new long[arguments.length];
            Memory[] memories = new Memory[arguments.length];
            int spans = 0;
            for (int i = 0; i < values.length; i++) {
                Object argument = arguments[i];
                values[i] = encode(i, argument);
                if (argument instanceof Span<?> span) {
                    memories[spans++] = span.memory();
                }
            }
            Needs needs = new Needs(Arrays.copyOf(memories, spans), program);
            needs.retain();
            needs.release();
            return new CoreLaunch(this, grid, values, needs);
        } catch (Failure failure) {
            throw session.site.explain("bind", failure);
        }
    }

    @Override
    public String toString() {
        return parameters.stream()
                .map(Parameter::declaration)
                .collect(Collectors.joining(", ", "the kernel " + name + "(", ")"));
    }

    private long encode(int index, Object argument) {
        try {
            return Arguments.encode(program.session, parameters.get(index), argument);
        } catch (Failure failure) {
            throw new Failure(
                    failure.errorClass(),
                    "argument " + (index + 1) + " does not fit " + this + ": " + failure.detail());
        }
    }

    private void check(Grid grid, DeviceInfo.Limits limits) {
        Extent block = grid.threads();
        if (!block.fitsIn(limits.block()) || (long) block.x() * block.y() * block.z() > maxBlockThreads) {
            throw Refusals.argument("a block of " + block + " threads is too large; " + name + " can have "
                    + maxBlockThreads + " in all, within " + limits.block());
        }
        if (!grid.blocks().fitsIn(limits.grid())) {
            throw Refusals.argument(
                    "a grid of " + grid.blocks() + " blocks is too large; the limit is " + limits.grid());
        }
        if (sharedBytes + grid.sharedBytes() > limits.sharedBytes()) {
            throw Refusals.argument("a block of " + name + " would share " + (sharedBytes + grid.sharedBytes())
                    + " bytes; the limit is " + limits.sharedBytes());
        }
    }
}
