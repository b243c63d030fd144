package org.backplane.mpi.local;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.backplane.mpi.Environment;
import org.backplane.mpi.StandardVersion;

/** The surroundings of ranks that are threads, which have one host, one clock and one program. */
final class LocalEnvironment implements Environment {
    static final Environment INSTANCE = new LocalEnvironment();

    private static final double NANOSECOND = 1e-9;

    /** Times start near 0, where a double can tell nanoseconds apart. */
    private final long start = System.nanoTime();

    private LocalEnvironment() {}

    /** {@code InetAddress} would ask a name server. */
    @Override
    public String processorName() {
        try {
            return Files.readString(Path.of("/proc/sys/kernel/hostname")).strip();
        } catch (IOException notLinux) {
            return Stream.of("COMPUTERNAME", "HOSTNAME")
                    .map(System::getenv)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse("localhost");
        }
    }

    @Override
    public double time() {
        return (System.nanoTime() - start) * NANOSECOND;
    }

    @Override
    public double timeResolution() {
        return NANOSECOND;
    }

    @Override
    public boolean isTimeGlobal() {
        return true;
    }

    @Override
    public StandardVersion standardVersion() {
        return new StandardVersion(3, 1);
    }

    @Override
    public String libraryVersion() {
        return "Backplane embedded ranks on Java " + Runtime.version();
    }

    @Override
    public OptionalInt applicationNumber() {
        return OptionalInt.of(0);
    }

    @Override
    public OptionalInt universeSize() {
        return OptionalInt.empty();
    }
}
