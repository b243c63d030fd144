package org.backplane.gpu.core;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.backplane.gpu.Grid;
import org.backplane.gpu.spi.Entry;
import org.backplane.gpu.spi.Steps;
import org.backplane.memory.Span;
import org.backplane.memory.spi.Memory;

/** Collects the commands of a sequence. It is closed when the user's code has returned. */
final class Recorder extends CheckedCommands implements Steps {
    private final List<Consumer<Steps>> recorded = new ArrayList<>();
    private final Set<Memory> memories = new HashSet<>();
    private final Set<Counted> programs = new HashSet<>();

    Recorder(Session session) {
        super(session);
    }

    CoreSequence finish() {
        List<Consumer<Steps>> steps;
        Needs needs;
        synchronized (this) {
            steps = List.copyOf(recorded);
            needs = new Needs(memories.toArray(Memory[]::new), programs.toArray(Counted[]::new));
        }
        return new CoreSequence(session, steps, needs);
    }

    @Override
    public synchronized void copy(Direction direction, long from, long to, long bytes) {
        recorded.add(steps -> steps.copy(direction, from, to, bytes));
    }

    @Override
    public synchronized void fill(long address, long pattern, int elementBytes, long count) {
        recorded.add(steps -> steps.fill(address, pattern, elementBytes, count));
    }

    @Override
    public synchronized void launch(Entry entry, Grid grid, long[] arguments) {
        recorded.add(steps -> {
            synchronized (entry) {
                steps.launch(entry, grid, arguments);
            }
        });
    }

    @Override
    Steps steps() {
        return this;
    }

    @Override
    void copyByHost(Span<?> source, Span<?> target) {
        throw Refusals.argument("cannot record a copy of " + source + " to " + target
                + "; one side must be this device's memory, and the other that too or its page-locked memory");
    }

    @Override
    synchronized void uses(Memory memory) {
        memories.add(memory);
    }

    @Override
    synchronized void uses(Needs needs) {
        needs.addTo(memories, programs);
    }

    @Override
    void destroy() {}

    @Override
    public String toString() {
        return "the recorder";
    }
}
