package org.backplane.it.operate;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Op;
import org.backplane.mpi.Program;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;

/**
 * Has each rank print its setting {@code word}, its provider and its active bundles {@code dropped}, at the start and
 * whenever they change. It ends when the word is {@code end}, and uninstalls a bundle that the word names.
 */
@Component(property = Program.NAME + "=watch", configurationPid = "watch")
public final class Watch implements Program {
    private final BundleContext context;
    private final Mpi mpi;
    private volatile String word;

    @Activate
    public Watch(BundleContext context, @Reference Mpi mpi, Map<String, Object> settings) {
        this.context = context;
        this.mpi = mpi;
        this.word = String.valueOf(settings.get("word"));
    }

    @Modified
    void configure(Map<String, Object> settings) throws BundleException {
        String next = String.valueOf(settings.get("word"));
        for (Bundle bundle : context.getBundles()) {
            if (next.equals(bundle.getSymbolicName())) {
                bundle.uninstall();
            }
        }
        word = next;
    }

    @Override
    public void run(List<String> args) {
        Communicator world = mpi.world();
        String shown = "";
        do {
            mpi.switchPoint();
            String state = word + " " + mpi.provider() + " "
                    + Arrays.stream(context.getBundles())
                            .filter(bundle -> "dropped".equals(bundle.getSymbolicName()))
                            .filter(bundle -> bundle.getState() == Bundle.ACTIVE)
                            .map(Bundle::getVersion)
                            .toList();
            if (!state.equals(shown)) {
                System.out.println(state);
                shown = state;
            }
            LockSupport.parkNanos(10_000_000);
        } while (!world.allReduce(word.equals("end"), Op.AND));
    }
}
