package org.backplane.it.launch;

import java.util.List;
import org.backplane.mpi.Program;
import org.osgi.service.component.annotations.Component;

/** Cannot be activated. */
@Component(property = Program.NAME + "=broken")
public final class Broken implements Program {
    public Broken() {
        throw new IllegalStateException("broken on purpose");
    }

    @Override
    public void run(List<String> args) {}
}
