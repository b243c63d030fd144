package org.backplane.benchmarks;

import static org.backplane.benchmarks.job.Contender.ARRAY;
import static org.backplane.benchmarks.job.Contender.BARE_FFM;
import static org.backplane.benchmarks.job.Contender.BARE_FFM_COPY;
import static org.backplane.benchmarks.job.Contender.BARE_JNA;
import static org.backplane.benchmarks.job.Contender.BARE_JNA_COPY;
import static org.backplane.benchmarks.job.Contender.NATIVE;
import static org.backplane.benchmarks.job.Contender.OPENMPI_ARRAY;
import static org.backplane.benchmarks.job.Contender.OPENMPI_DIRECT;

import java.util.List;
import org.backplane.benchmarks.job.Contender;

/** The JVM of one job. */
enum Configuration {
    FFM("ffm", "FFM on JDK 25 with G1", 25, "ffm", "-XX:+UseG1GC"),
    COPY("copy", "FFM on JDK 25 with a collector that cannot pin", 25, "ffm", "-XX:+UseParallelGC"),
    JNA("jna", "JNA on JDK 17", 17, "jna", "-XX:+UseG1GC");

    final String title;
    final int java;
    final String ffi;
    final String collector;
    private final String label;

    Configuration(String label, String title, int java, String ffi, String collector) {
        this.label = label;
        this.title = title;
        this.java = java;
        this.ffi = ffi;
        this.collector = collector;
    }

    /** Who runs beside C unless others are asked for. */
    List<Contender> contenders() {
        return switch (this) {
            case FFM -> List.of(NATIVE, ARRAY, OPENMPI_DIRECT, OPENMPI_ARRAY);
            case COPY -> List.of(ARRAY, BARE_FFM_COPY);
            case JNA -> List.of(NATIVE, ARRAY, BARE_JNA, BARE_JNA_COPY);
        };
    }

    /** JDK 17 has no FFM. */
    boolean canRun(Contender contender) {
        return this != JNA || (contender != BARE_FFM && contender != BARE_FFM_COPY);
    }

    @Override
    public String toString() {
        return label;
    }
}
