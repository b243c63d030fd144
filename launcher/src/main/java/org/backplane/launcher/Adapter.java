package org.backplane.launcher;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.backplane.Backplane;
import org.backplane.mpi.Communicator;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;

/** The two APIs whose package is {@code mpi}. Each is a built-in bundle, which an installation may lack. */
enum Adapter {
    OPENMPI,
    MPIJAVA;

    /** What {@code --api} has chosen. Only the default may be missing. */
    static Adapter chosen(@Nullable Adapter option) {
        if (option != null && option.jar().isEmpty()) {
            throw Problem.cannotRun("this installation lacks the bundle " + option.file() + ", which --api " + option
                    + " needs. Install Backplane afresh.");
        }
        return option == null ? OPENMPI : option;
    }

    /** The jars of the adapter and of what the two share, or nothing. */
    List<Path> jar() {
        return Files.exists(file()) ? List.of(file(), Home.bundle("mpi.compat.common")) : List.of();
    }

    Optional<Bundle> in(Container container) {
        return Arrays.stream(container.context().getBundles())
                .filter(bundle -> ("org.backplane.mpi.compat." + this).equals(bundle.getSymbolicName()))
                .findFirst();
    }

    /**
     * What {@code main} gets. MPJ Express puts three words first, which its programs count on and {@code Init} drops.
     */
    String[] arguments(List<String> own) {
        if (this == OPENMPI) {
            return own.toArray(String[]::new);
        }
        Communicator world = Backplane.mpi().world();
        return Stream.concat(Stream.of(world.rank(), world.size(), "backplane"), own.stream())
                .map(String::valueOf)
                .toArray(String[]::new);
    }

    Adapter other() {
        return this == OPENMPI ? MPIJAVA : OPENMPI;
    }

    /** What to tell the user whose program may have been written for this API. */
    String advice() {
        return "If the program is written for " + (this == OPENMPI ? "Open MPI's Java API" : "mpiJava or MPJ Express")
                + ", run it with --api " + this + ".";
    }

    private Path file() {
        return Home.bundle("mpi.compat." + this);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
