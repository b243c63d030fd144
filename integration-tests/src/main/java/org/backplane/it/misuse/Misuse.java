package org.backplane.it.misuse;

import static org.backplane.conformance.Expectations.expectEqual;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.backplane.conformance.Background;
import org.backplane.gpu.DeviceAllocation;
import org.backplane.gpu.Gpu;
import org.backplane.memory.Allocator;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Op;
import org.backplane.mpi.Program;
import org.osgi.framework.BundleContext;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/**
 * {@code misuse SEED CALLS FOLDER} makes random calls on one rank with a GPU, and prints how they have ended.
 * {@code -Dmisuse.trace=true} prints each call before it is made.
 */
@Component(property = Program.NAME + "=misuse")
public final class Misuse implements Program {
    private static final int EPISODE = 2000;

    private final BundleContext own;
    private final BundleContext system;
    private final Allocator allocator;

    @Activate
    public Misuse(BundleContext context, @Reference Allocator allocator) {
        this.own = context;
        this.system = context.getBundle(0).getBundleContext();
        this.allocator = allocator;
    }

    @Override
    public void run(List<String> args) throws InvalidSyntaxException {
        Random seeds = new Random(Long.parseLong(args.get(0)));
        ServiceReference<Mpi> following = own.getServiceReference(Mpi.class);
        ServiceReference<Mpi> tied = own.getServiceReferences(Mpi.class, "(mpi.provider=*)")
                .iterator()
                .next();
        ServiceReference<Gpu> gpu = own.getServiceReference(Gpu.class);
        Tally tally = new Tally();
        Episode last = null;
        for (int left = Integer.parseInt(args.get(1)); left > 0; left -= EPISODE) {
            Episode episode = new Episode(
                    seeds.nextLong(),
                    tally,
                    List.of(service(own, tied), service(own, following)),
                    List.of(service(own, gpu), service(system, gpu)),
                    allocator,
                    Path.of(args.get(2)));
            if (last != null) {
                episode.inherit(last);
            }
            int calls = Math.min(left, EPISODE);
            Background.run(() -> episode.run(calls)).await();
            release(own, tied, following, gpu);
            release(system, gpu);
            last = episode;
        }
        expectWorking(service(own, following), service(own, gpu));
        System.out.println(tally);
        tally.check();
    }

    private static void expectWorking(Mpi mpi, Gpu gpu) {
        try (DeviceAllocation<Integer> memory = gpu.current().allocate(ElementType.INT, 1)) {
            mpi.world().allReduce(Span.of(new int[] {42}), memory.span(), Op.SUM);
            expectEqual(memory.span().get(0), 42);
        }
    }

    private static <S> S service(BundleContext context, ServiceReference<S> reference) {
        return Objects.requireNonNull(context.getService(reference));
    }

    private static void release(BundleContext context, ServiceReference<?>... references) {
        for (ServiceReference<?> reference : references) {
            context.ungetService(reference);
        }
    }
}
