package org.backplane.conformance.mpi;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import org.backplane.conformance.Suite;
import org.backplane.gpu.Gpu;
import org.backplane.memory.Allocator;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Program;
import org.backplane.mpi.UsageException;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;

/** The suite as a program. Its arguments {@linkplain Suite#select select} cases. */
@Component(service = Program.class, property = Program.NAME + "=" + MpiConformance.PROGRAM)
public final class MpiConformance implements Program {
    public static final String PROGRAM = "mpi-conformance";

    private static final Duration LIMIT = Duration.ofSeconds(Long.getLong("conformance.seconds", 60));

    @Reference
    private Mpi mpi;

    @Reference
    private Allocator allocator;

    /** With {@code --gpu}, most of the spans that trials are dealt lie on a device. */
    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    private volatile @Nullable Gpu gpu;

    @Override
    public void run(List<String> args) {

        try (Fixture fixture = new Fixture(mpi, allocator, gpu)) {
            Suite suite = new Suite(
                    new CommunicatorCases(fixture),
                    new IntercommunicatorCases(fixture),
                    new TopologyCases(fixture),
                    new ProcessCases(fixture),
                    new ObjectCases(fixture),
                    new MessageCases(fixture),
                    new TruncationCases(fixture),
                    new RequestCases(fixture),
                    new CollectiveCases(fixture),
                    new InPlaceCases(fixture),
                    new ReductionCases(fixture),
                    new UserReductionCases(fixture),
                    new NeighbourCases(fixture),
                    new PersistentCases(fixture),
                    new MatchCases(fixture),
                    new FutureCases(fixture),
                    new HugeCases(fixture),
                    new DifferentialCases(fixture),
                    new BadMessageCases(fixture),
                    new BadCollectiveCases(fixture),
                    new BadCommunicatorCases(fixture),
                    new DatatypeCases(fixture),
                    new FileCases(fixture),
                    new FileViewCases(fixture),
                    new BadFileCases(fixture),
                    new EnvironmentCases(fixture),
                    new WindowCases(fixture),
                    new WindowMemoryCases(fixture),
                    new BadWindowCases(fixture),
                    new ElementCases(fixture),
                    new UnwindingCases(fixture),
                    new MemoryCases(fixture),
                    new LargeCases(fixture),
                    new ThreadCases(fixture),
                    new CollectorCases(fixture),
                    new EnduranceCases(fixture),
                    new ExhaustionCases(fixture));
            List<String> names = select(suite, args);
            if (mpi.world().rank() == 0) {
                System.out.println(setting(mpi.world().size()));
            }
            // A communicator of its own keeps the runner's calls from matching those of a case that has gone astray.
            Communicator runner = mpi.world().duplicate();
            suite.run(names, runner.rank(), runner::barrier, LIMIT);
            runner.close();
        }
    }

    private static List<String> select(Suite suite, List<String> args) {
        try {
            return suite.select(args);
        } catch (IllegalArgumentException unknown) {
            throw new UsageException(String.valueOf(unknown.getMessage()));
        }
    }

    private String provider() {
        return mpi.provider() + " " + mpi.properties().get(Mpi.VERSION);
    }

    /** What the job really runs on, so that a test can tell that it got what it asked for. */
    private String setting(int ranks) {
        List<String> collectors = ManagementFactory.getGarbageCollectorMXBeans().stream()
                .map(GarbageCollectorMXBean::getName)
                .toList();
        return "ranks: " + ranks + ", provider: " + provider() + ", Java: "
                + Runtime.version().feature() + ", collectors: " + collectors + ", GPU: " + gpu;
    }
}
