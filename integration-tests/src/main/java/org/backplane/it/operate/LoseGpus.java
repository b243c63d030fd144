package org.backplane.it.operate;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import org.backplane.diagnosis.Inventory;
import org.backplane.mpi.Program;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Runs {@code heat}, and stops each OpenCL provider in turn while that computes on it. */
@Component(property = Program.NAME + "=lose-gpus")
public final class LoseGpus implements Program {
    /** Lets some steps pass, so that the cells differ from those that went to the device. */
    private static final long COMPUTING_NANOS = 50_000_000;

    private final BundleContext context;
    private final Program heat;

    @Activate
    public LoseGpus(BundleContext context, @Reference(target = "(program.name=heat)") Program heat) {
        this.context = context;
        this.heat = heat;
    }

    @Override
    public void run(List<String> args) throws Exception {
        FutureTask<Boolean> run = new FutureTask<>(() -> {
            heat.run(args);
            return true;
        });
        new Thread(run).start();
        for (Bundle provider : Arrays.stream(context.getBundles())
                .filter(bundle -> "org.backplane.gpu.provider.opencl".equals(bundle.getSymbolicName()))
                .toList()) {
            while (!run.isDone() && !hasStream()) {
                LockSupport.parkNanos(COMPUTING_NANOS / 10);
            }
            LockSupport.parkNanos(COMPUTING_NANOS);
            provider.stop();
        }
        run.get();
    }

    private boolean hasStream() throws InvalidSyntaxException {
        for (ServiceReference<Inventory> inventory : context.getServiceReferences(Inventory.class, null)) {
            if (Objects.requireNonNull(context.getService(inventory)).holdings().stream()
                    .anyMatch(holding -> holding.handle().startsWith("stream"))) {
                return true;
            }
        }
        return false;
    }
}
