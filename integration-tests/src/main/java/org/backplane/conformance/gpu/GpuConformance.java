package org.backplane.conformance.gpu;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.backplane.conformance.Suite;
import org.backplane.gpu.Gpu;
import org.backplane.memory.Allocator;
import org.backplane.mpi.Program;
import org.backplane.mpi.UsageException;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The suite as a program of one rank. Its arguments {@linkplain Suite#select select} cases. */
@Component(service = Program.class, property = Program.NAME + "=" + GpuConformance.PROGRAM)
public final class GpuConformance implements Program {
    public static final String PROGRAM = "gpu-conformance";

    private static final Duration LIMIT = Duration.ofMinutes(2);

    @Reference
    private Gpu gpu;

    @Reference
    private Allocator allocator;

    @Override
    public void run(List<String> args) {
        Fixture fixture = new Fixture(gpu, allocator);
        List<Topic> topics = new ArrayList<>(List.of(
                new DeviceCases(fixture),
                new MemoryCases(fixture),
                new StreamCases(fixture),
                new ProgramCases(fixture),
                new KernelCases(fixture),
                new LifetimeCases(fixture),
                new CollectorCases(fixture)));
        if (gpu.name().equals("cuda")) {
            topics.add(new CudaCases(fixture));
        }
        topics.add(new KernelFaultCases(fixture));
        Suite suite = new Suite(topics.toArray());
        List<String> names;
        try {
            names = suite.select(args);
        } catch (IllegalArgumentException unknown) {
            throw new UsageException(String.valueOf(unknown.getMessage()));
        }
        System.out.println(
                fixture.device.shortReport() + ", Java: " + Runtime.version().feature());
        suite.run(names, 0, fixture::closeAll, LIMIT);
    }
}
