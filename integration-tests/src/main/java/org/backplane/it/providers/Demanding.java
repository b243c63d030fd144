package org.backplane.it.providers;

import java.util.List;
import org.backplane.mpi.Feature;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.MpiException;
import org.backplane.mpi.Program;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Says for each feature that the provider has it, or why {@link Mpi#require} refuses. */
@Component(property = Program.NAME + "=demanding")
public final class Demanding implements Program {
    @Reference
    private Mpi mpi;

    @Override
    public void run(List<String> args) {
        for (Feature feature : Feature.values()) {
            try {
                mpi.require(feature);
                System.out.println(feature + " " + mpi.features().contains(feature));
            } catch (MpiException lacking) {
                System.out.println(feature + " " + lacking.errorClass() + " " + lacking.getMessage());
            }
        }
    }
}
