package org.backplane.conformance.mpi;

import static org.backplane.conformance.Expectations.eventually;
import static org.backplane.conformance.Expectations.expect;
import static org.backplane.conformance.Expectations.expectEqual;
import static org.backplane.conformance.Expectations.expectThrown;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.backplane.conformance.Case;
import org.backplane.mpi.Attribute;
import org.backplane.mpi.Axis;
import org.backplane.mpi.Cartesian;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Op;

/** Clocks and versions, and the hints and attributes of communicators. */
final class EnvironmentCases extends Topic {
    EnvironmentCases(Fixture fixture) {
        super(fixture);
    }

    @Case
    void disconnectingClosesAttributes() {
        List<String> closed = new ArrayList<>();
        Communicator own = world.duplicate();
        own.attributes().set(Attribute.<String>named("note").onClose(closed::add), "kept");
        own.disconnect();
        expectEqual(closed, List.of("kept"));
    }

    @Case
    void theJobDescribesItself() {
        String host = mpi.processorName();
        expect(host.matches("[\\w.-]+"), "'" + host + "' is a host's name");
        expect(mpi.standardVersion().major() >= 3 && mpi.standardVersion().minor() <= 2, "the standard is from 3 on");
        expect(mpi.libraryVersion().matches("(?s)(Open MPI|MPICH|Intel|Backplane).*\\d.*"), "the library names itself");
        expectEqual(mpi.applicationNumber().orElse(0), 0);
        expect(mpi.universeSize().orElse(1) > 0, "a universe is not empty");
        expectEqual(world.allReduce(mpi.isTimeGlobal() ? 1 : 0, Op.SUM) % size, 0);
    }

    @Case
    void theClockCountsSeconds() {
        long before = System.nanoTime();
        double start = mpi.time();
        eventually("10 ms to pass", () -> mpi.time() - start >= 0.01);
        expect(System.nanoTime() - before >= 9_000_000, "the JVM has seen that time pass too");
        expect(mpi.timeResolution() > 0 && mpi.timeResolution() <= 0.01, "the clock ticks at least every 10 ms");
    }

    @Case
    void hintsAreGivenAndReadBack() {
        String key = "mpi_assert_no_any_tag";
        try (Communicator hinted = world.duplicate(Map.of(key, "true", "unheard_of", "x"));
                Communicator plain = world.duplicate()) {
            // A library may drop any hint, but those of MPI 4 know this one.
            boolean known = mpi.standardVersion().major() >= 4;
            expect(!known || "true".equals(hinted.hints().get(key)), "the duplicate has " + hinted.hints());
            expect(!"true".equals(plain.hints().get(key)), "a hint stays with its communicator");
            plain.setHints(Map.of());
            plain.setHints(Map.of(key, "true"));
            expect(!known || "true".equals(plain.hints().get(key)), "the communicator has " + plain.hints());
            expectEqual(hinted.allReduce(1, Op.SUM), size);
        }
        try (Cartesian ring = world.cartesian(Axis.periodic(size));
                Cartesian copy = ring.duplicate(Map.of())) {
            expectEqual(copy.shift(0, 1), ring.shift(0, 1));
            expectWorking(copy);
        }
    }

    @Case
    void unfitHints() {
        refused(ErrorClass.ARGUMENT, "setHints", () -> world.setHints(Map.of(" ", "x")), "key", "empty");
        refused(ErrorClass.ARGUMENT, "setHints", () -> world.setHints(Map.of("k", "")), "'k'", "empty");
        refused(ErrorClass.ARGUMENT, "setHints", () -> world.setHints(Collections.singletonMap("k", null)), "null");
        refused(ErrorClass.ARGUMENT, "setHints", () -> world.setHints(Map.of("k\0", "x")), "NUL");
        refused(ErrorClass.ARGUMENT, "duplicate", () -> world.duplicate(Map.of("k".repeat(256), "x")), "too long");
        refused(ErrorClass.ARGUMENT, "duplicate", () -> world.duplicate(Map.of("k", "\u00e9".repeat(512))), "too long");
        world.duplicate(Map.of("k".repeat(35), "v".repeat(255))).close();
        expectWorking(world);
    }

    @Case
    void attributesAreCopiedAndClosed() {
        List<String> closed = new ArrayList<>();
        Attribute<String> kept = Attribute.<String>named("kept").onClose(closed::add);
        Attribute<String> copied = kept.onDuplicate(value -> Optional.of(value + "'"));
        try (Communicator first = world.duplicate()) {
            first.attributes().set(kept, "a");
            first.attributes().set(copied, "b");
            first.attributes().set(kept, "c");
            expectEqual(closed, List.of("a"));
            try (Communicator started = first.startDuplicate().communicator()) {
                expectEqual(started.attributes().get(copied), Optional.of("b'"));
            }
            try (Communicator second = first.duplicate();
                    Communicator part = first.split(0)) {
                expectEqual(second.attributes().get(copied), Optional.of("b'"));
                expectEqual(second.attributes().get(kept), Optional.empty());
                expectEqual(part.attributes().get(copied), Optional.empty());
                expect(
                        second.attributes().remove(copied)
                                && !second.attributes().remove(copied),
                        "it goes once");
            }
        }
        expectEqual(closed, List.of("a", "b'", "b'", "c", "b"));
    }

    @Case
    void aCallbackThatThrowsStopsNoOther() {
        List<Integer> sums = new ArrayList<>();
        Attribute<Communicator> summing =
                Attribute.<Communicator>named("summing").onClose(holder -> sums.add(holder.allReduce(1, Op.SUM)));
        Attribute<String> faulty = Attribute.<String>named("faulty")
                .onDuplicate(value -> Optional.of(value.substring(9)))
                .onClose(Integer::parseInt);
        Communicator holder = world.duplicate();
        holder.attributes().set(summing, holder);
        holder.attributes().set(faulty, "x");
        expectThrown(StringIndexOutOfBoundsException.class, holder::duplicate);
        expectThrown(NumberFormatException.class, holder::close);
        expectEqual(sums, List.of(size));
        refused(ErrorClass.COMMUNICATOR, "barrier", holder::barrier, "closed");
        expectThrown(IllegalStateException.class, () -> holder.attributes().set(faulty, "y"));
    }
}
