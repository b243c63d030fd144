package org.backplane.it.operate;

import java.util.List;
import java.util.Objects;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Op;
import org.backplane.mpi.Program;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;

/** Updates the bundles that its arguments name, and prints what the ranks then add up to, and on which provider. */
@Component(property = Program.NAME + "=renew")
public final class Renew implements Program {
    private final BundleContext context;

    @Activate
    public Renew(BundleContext context) {
        this.context = context;
    }

    @Override
    public void run(List<String> args) throws BundleException {
        for (Bundle bundle : context.getBundles()) {
            if (args.contains(bundle.getSymbolicName())) {
                bundle.update();
            }
        }
        Mpi mpi = Objects.requireNonNull(context.getService(context.getServiceReference(Mpi.class)));
        System.out.println(mpi.world().allReduce(1, Op.SUM) + " on " + mpi.provider());
    }
}
