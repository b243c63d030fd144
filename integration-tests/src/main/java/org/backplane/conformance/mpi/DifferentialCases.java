package org.backplane.conformance.mpi;

import static org.backplane.conformance.Expectations.expectEqual;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.backplane.conformance.Case;
import org.backplane.memory.Allocation;
import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Group;
import org.jspecify.annotations.Nullable;

/** Random legal programs, run for real and on a plain sequential model, and compared after every step. */
final class DifferentialCases extends Topic {
    /** The system property that gives the number of programs, for a longer search. */
    private static final String PROGRAMS = "org.backplane.conformance.programs";

    private static final int STEPS = 40;

    DifferentialCases(Fixture fixture) {
        super(fixture);
    }

    @Case
    void randomProgramsMatchTheModel() {
        for (int seed = 0; seed < Integer.getInteger(PROGRAMS, 4); seed++) {
            List<String> program = new ArrayList<>();
            try {
                run(new Random(Model.mix(seed, size)), program);
            } catch (AssertionError | RuntimeException failure) {
                throw new AssertionError(failure + "; in program " + seed + ", after " + program, failure);
            }
        }
    }

    private void run(Random random, List<String> program) {
        List<Allocation<?>> allocations = new ArrayList<>();
        Storage storage =
                Storage.values()[random.ints(size, 0, Storage.values().length).toArray()[rank]];
        Span<Object> memory = storage.create(Element.LONG, Simulation.length(), fixture.allocator, allocations::add)
                .writable();
        Simulation simulation = new Simulation(random, size, rank, memory);
        List<Team> teams = new ArrayList<>(List.of(new Team(those(process -> true), world.duplicate())));
        for (int step = 0; step < STEPS; step++) {
            // The larger of two, since small teams soon outnumber the large ones.
            Team one = teams.get(random.nextInt(teams.size()));
            Team other = teams.get(random.nextInt(teams.size()));
            Team team = one.members.size() >= other.members.size() ? one : other;
            Simulation.Slices slices = simulation.slices(team.members);
            if (random.nextInt(4) == 0) {
                RandomTeams.Made made = new RandomTeams(random, slices, team.real).run();
                program.add(made.how() + " of " + team.members + " into " + made.teams());
                adopt(made, teams);
            } else {
                program.add(new RandomTraffic(random, slices, team.real).run());
            }
            simulation.verify();
        }
        teams.forEach(team -> Optional.ofNullable(team.real).ifPresent(Communicator::close));
        allocations.forEach(Allocation::close);
    }

    private void adopt(RandomTeams.Made made, List<Team> teams) {
        Optional<Group> own = made.teams().stream()
                .filter(team -> team.rankOf(rank).isPresent())
                .findAny();
        expectEqual(Optional.ofNullable(made.real()).map(Communicator::group), own);
        made.teams().stream()
                .filter(members -> members.size() > 0)
                .forEach(members ->
                        teams.add(new Team(members, members.rankOf(rank).isPresent() ? made.real() : null)));
    }

    /** A communicator as the model knows it, and the real one if this process is a member. */
    private record Team(Group members, @Nullable Communicator real) {}
}
