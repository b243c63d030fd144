package org.backplane.it.switching;

import static org.backplane.conformance.Expectations.eventually;
import static org.backplane.conformance.Expectations.expect;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Semaphore;
import org.backplane.gpu.Gpu;
import org.backplane.memory.Allocator;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Op;
import org.backplane.mpi.Program;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.wiring.FrameworkWiring;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;

/**
 * {@code soak SECONDS PROVIDER FILE REST} repeats a round on two ranks: traffic, a switch to the provider, traffic, a
 * switch back, an update of one bundle, and a rest of REST times the processor time that this has taken. It fails
 * unless the last quarter of the rounds holds no more than the second.
 */
@Component(property = Program.NAME + "=soak")
public final class Soak implements Program {
    /** The compiler's code and profiles settle slowly, and count among the classes and the resident memory. */
    private static final Footprint SLACK = new Footprint(1 << 10, 50, 1 << 10, 16 << 10, 0, 0);

    /** JNA itself is left out, since its class loader is never collected. */
    private static final String UPDATED = Guest.NAME + "|org\\.backplane\\.(ffi\\.provider\\..*|memory\\.host"
            + "|(mpi|gpu)\\.core|mpi\\.libmpi|mpi\\.provider\\.(openmpi|mpich)|gpu\\.provider\\..*)";

    private static final int QUARTERS = 4;

    private final BundleContext context;
    private final Random shared = new Random(9);

    @Activate
    public Soak(BundleContext context) {
        this.context = context;
    }

    @Override
    public void run(List<String> args) throws BundleException, IOException, InterruptedException {
        Instant end = Instant.now().plusSeconds(Long.parseLong(args.get(0)));
        Bundle guest = context.installBundle(Guest.NAME, Guest.jar());
        guest.start();
        List<Bundle> updated = Arrays.stream(context.getBundles())
                .filter(bundle -> bundle.getState() == Bundle.ACTIVE
                        && bundle.getSymbolicName().matches(UPDATED))
                .toList();
        guest.stop();
        int rank = mpi().world().rank();
        List<Footprint> samples = new ArrayList<>();
        while (samples.size() < QUARTERS
                || mpi().world().allReduce(Instant.now().isBefore(end), Op.AND)) {
            Duration before = processorTime();
            travel(args.get(1), Path.of(args.get(2)));
            // What the guest leaves open would hold a switch up. It goes with a provider, or else with the guest.
            guest.start();
            update(updated.get(samples.size() % updated.size()));
            guest.stop();
            samples.add(Footprint.now());
            if (samples.size() % updated.size() == 0) {
                System.out.println(
                        "rank " + rank + ", round " + samples.size() + ": " + samples.get(samples.size() - 1));
            }
            long spent = processorTime().minus(before).toMillis();
            Thread.sleep(mpi().world().allReduce(spent, Op.MAX) * Long.parseLong(args.get(3)));
        }
        judge(rank, samples);
    }

    private void travel(String wish, Path file) {
        Mpi mpi = mpi();
        Traffic traffic = new Traffic(
                mpi.world(),
                Guest.service(context, Allocator.class),
                Guest.service(context, Gpu.class).current(),
                file,
                shared);
        try (Belongings belongings = new Belongings(mpi)) {
            traffic.run();
            try (Favourite favourite = new Favourite(wish)) {
                expect(mpi.switchPoint(), "the job moves to " + wish);
                belongings.verify(1);
                traffic.run();
            }
            expect(mpi.switchPoint(), "the job moves back from " + wish);
            belongings.verify(2);
        }
    }

    private void update(Bundle bundle) throws BundleException, IOException, InterruptedException {
        bundle.update(bundle.getSymbolicName().equals(Guest.NAME) ? Guest.jar() : null);
        Semaphore refreshed = new Semaphore(0);
        context.getBundle(0).adapt(FrameworkWiring.class).refreshBundles(null, event -> refreshed.release());
        refreshed.acquire();
        eventually(
                "the services after an update of " + bundle,
                () -> context.getServiceReference(Mpi.class) != null && context.getServiceReference(Gpu.class) != null);
    }

    private void judge(int rank, List<Footprint> samples) {
        int quarter = samples.size() / QUARTERS;
        Footprint early = Footprint.floor(samples.subList(quarter, 2 * quarter));
        Footprint late = Footprint.floor(samples.subList(samples.size() - quarter, samples.size()));
        System.out.println("rank " + rank + ", second quarter: " + early);
        System.out.println("rank " + rank + ", last quarter:   " + late);
        expect(mpi().world().allReduce(late.staysNear(early, SLACK), Op.AND), "no rank grows by more than " + SLACK);
        if (rank == 0) {
            System.out.println("flat after " + samples.size() + " rounds");
        }
    }

    private Mpi mpi() {
        return Guest.service(context, Mpi.class);
    }

    private static Duration processorTime() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
    }
}
