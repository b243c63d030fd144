package org.backplane.it.spawn;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.backplane.conformance.Expectations.expectEqual;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Comparison;
import org.backplane.mpi.Feature;
import org.backplane.mpi.Group;
import org.backplane.mpi.Intercommunicator;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Port;
import org.backplane.mpi.Program;
import org.backplane.mpi.Spawn;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** A parent, its children and a grandchild, which check each other. The first argument says which this is. */
@Component(service = Program.class, property = Program.NAME + "=family")
public final class Family implements Program {
    private static final List<String> AWKWARD = List.of(
            "",
            " a  b ",
            ":",
            "--",
            "-n",
            "-Jx",
            "$HOME `id` * \\n %s ~0101 [x] '\"",
            "two\nlines\n",
            "k=v;é€",
            "é ".repeat(300),
            "");

    /** Each rank has a copy of its own, also if ranks are threads. */
    private static int runs;

    @Reference
    private Mpi mpi;

    @Override
    public void run(List<String> args) {
        expectEqual(++runs, 1);
        expectEqual(System.getProperty("family.name"), "a b");
        switch (args.get(0)) {
            case "parent" -> parent(args.subList(1, args.size()));
            case "first", "second" -> child(args);
            default -> grandchild();
        }
    }

    private void parent(List<String> command) {
        Communicator world = mpi.world();
        List<String> awkward =
                Stream.concat(Stream.of("second"), AWKWARD.stream()).toList();
        Intercommunicator children = world.spawn(
                Spawn.program("family", "first"), Spawn.program("family").withArguments(awkward));
        expectEqual(children.remoteSize(), 2);
        mingle(children, Intercommunicator.Side.LOW);
        children.disconnect();
        if (!command.isEmpty()) {
            Intercommunicator helpers = world.spawn(
                    Spawn.command(command.get(0)).withArguments(AWKWARD).withHints(Map.of("wdir", "/usr")));
            byte[] echo = new byte[4096];
            int length = (int) helpers.receive(Span.of(echo), 0, 0).count();
            expectEqual(new String(echo, 0, length, UTF_8), "/usr|" + String.join("|", AWKWARD));
            helpers.disconnect();
        }
        System.out.println("parent " + world.rank());
    }

    private void child(List<String> args) {
        Communicator world = mpi.world();
        expectEqual(world.group(), Group.of(0, 1));
        expectEqual(args.subList(1, args.size()), world.rank() == 0 ? List.of() : AWKWARD);
        Intercommunicator parent = mpi.parent().orElseThrow();
        parent.close();
        mingle(parent, Intercommunicator.Side.HIGH);
        parent.disconnect();
        expectEqual(mpi.parent(), Optional.empty());
        System.out.print("child ");
        System.out.flush();
        // This one stays connected, and may end after the first job has.
        Intercommunicator grandchild = world.spawn(Spawn.program("family", "last"));
        grandchild.barrier();
        System.out.println(world.rank());
    }

    private void grandchild() {
        Intercommunicator parent = mpi.parent().orElseThrow();
        expectEqual(parent.remoteGroup().union(mpi.world().group()).size(), 3);
        parent.barrier();
        System.out.println("grandchild");
    }

    /** Checks the groups of what can be made of two jobs. */
    private void mingle(Intercommunicator across, Intercommunicator.Side side) {
        Group own = mpi.world().group();
        Group others;
        Communicator all;
        try (Intercommunicator copy = across.duplicate()) {
            all = copy.merge(side);
            expectEqual(copy.compare(across), Comparison.CONGRUENT);
            others = copy.remoteGroup();
        }
        expectEqual(across.group(), own);
        expectEqual(others.intersection(own), Group.EMPTY);
        expectEqual(all.group(), side == Intercommunicator.Side.LOW ? own.union(others) : others.union(own));
        expectEqual(all.compare(mpi.world()), Comparison.UNEQUAL);
        int last = all.size() - 1;
        try (Communicator backwards = all.create(all.group().includeRanges(new Group.Range(last, 0, -1)))
                .orElseThrow()) {
            expectEqual(backwards.rank(), last - all.rank());
            expectEqual(backwards.compare(all), Comparison.SIMILAR);
            expectEqual(all.group().translate(new int[] {0}, backwards.group()), new int[] {last});
        }
        int parity = all.rank() % 2;
        try (Communicator half = all.split(parity);
                Intercommunicator mixed = half.intercommunicator(0, all, 1 - parity, 3)) {
            int[] remote = new int[mixed.remoteSize()];
            mixed.allGather(Span.of(new int[] {all.rank()}), Span.of(remote));
            expectEqual(mixed.remoteGroup(), all.group().include(remote));
            expectEqual(mixed.remoteGroup().union(half.group()).compare(all.group()), Comparison.SIMILAR);
        }
        all.close();
        if (mpi.features().contains(Feature.PORTS)) {
            meetAgain(across, side == Intercommunicator.Side.LOW);
        }
    }

    private void meetAgain(Intercommunicator across, boolean accepts) {
        Communicator world = mpi.world();
        try (Port port = accepts && world.rank() == 0 ? mpi.openPort() : null) {
            if (port != null) {
                port.publish("family");
            }
            across.barrier();
            Intercommunicator again = accepts
                    ? world.accept(port, 0)
                    : world.connect(mpi.lookup("family").orElseThrow(), 0);
            expectEqual(again.compare(across), Comparison.CONGRUENT);
            again.barrier();
            again.disconnect();
        }
    }
}
