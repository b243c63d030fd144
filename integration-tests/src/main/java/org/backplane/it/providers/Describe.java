package org.backplane.it.providers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Op;
import org.backplane.mpi.Program;
import org.backplane.mpi.spi.MpiCandidate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/**
 * Prints on rank 0 the provider and the job's shape, and then the MPI libraries and segments that the process has
 * mapped. With any argument it first loads every other vendor.
 */
@Component(property = Program.NAME + "=describe")
public final class Describe implements Program {
    @Reference
    private Mpi mpi;

    @Reference
    private List<MpiCandidate> candidates;

    @Override
    public void run(List<String> args) throws IOException {
        if (!args.isEmpty()) {
            candidates.forEach(MpiCandidate::load);
        }
        Map<String, Object> properties = mpi.properties();
        int ranks = mpi.world().allReduce(1, Op.SUM);
        if (mpi.world().rank() == 0) {
            System.out.println(properties.get(Mpi.PROVIDER) + ": " + properties.get(Mpi.VENDOR) + " "
                    + properties.get(Mpi.VERSION) + " on " + ranks + " ranks");
            Files.readAllLines(Path.of("/proc/self/maps")).stream()
                    .filter(line -> line.matches(".*/(libmpi(ch|_abi)?\\.so|mpich_shm_).*"))
                    .map(line -> line.substring(line.indexOf('/')))
                    .distinct()
                    .forEach(System.out::println);
        }
    }
}
