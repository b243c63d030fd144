package org.backplane.benchmarks.job;

import java.util.Optional;

/** A way to call MPI, with the kind of memory that it is given. */
public enum Contender {
    C("c", "C", "C", "c", false),
    NATIVE("native", "Backplane, native memory", "Backplane", "c", false),
    ARRAY("array", "Backplane, arrays", "Backplane", "c", true),
    OPENMPI_DIRECT("ompi-direct", "Open MPI Java, direct buffers", "OpenMpi", "openmpi-java", false),
    OPENMPI_ARRAY("ompi-array", "Open MPI Java, arrays", "OpenMpi", "openmpi-java", true),
    ADAPTER_DIRECT("adapter-direct", "Open MPI's API on Backplane, direct buffers", "OpenMpi", "openmpi-java", false),
    ADAPTER_ARRAY("adapter-array", "Open MPI's API on Backplane, arrays", "OpenMpi", "openmpi-java", true),
    MPIJAVA("mpijava", "mpiJava's API on Backplane, arrays", "MpiJava", "mpijava", true),
    BARE_FFM("bare-ffm", "Bare FFM", "Ffm", "ffm", false),
    BARE_FFM_COPY("bare-ffm-copy", "Bare FFM, arrays copied", "Ffm", "ffm", true),
    BARE_JNA("bare-jna", "Bare JNA", "Jna", "c", false),
    BARE_JNA_COPY("bare-jna-copy", "Bare JNA, arrays copied", "Jna", "c", true);

    private final String label;
    private final String title;
    private final String loops;
    private final String makeTarget;
    private final boolean arrays;

    Contender(String label, String title, String loops, String makeTarget, boolean arrays) {
        this.label = label;
        this.title = title;
        this.loops = loops;
        this.makeTarget = makeTarget;
        this.arrays = arrays;
    }

    public String title() {
        return title;
    }

    /** The simple name of its {@link Loops} class for an operation. */
    String loops(Operation operation) {
        return loops + (operation.isFamily() ? "Families" : "Loops");
    }

    /** What the Makefile must build before it can run. */
    public String makeTarget() {
        return makeTarget;
    }

    /** Whether its data is in Java arrays, and not in native memory. */
    public boolean usesArrays() {
        return arrays;
    }

    /** Whether it runs on that library alone. */
    public boolean needsOpenMpi() {
        return makeTarget.equals("openmpi-java");
    }

    /** The symbolic name of the bundle that gives it package {@code mpi}, if one does. */
    Optional<String> adapter() {
        return switch (this) {
            case ADAPTER_DIRECT, ADAPTER_ARRAY -> Optional.of("org.backplane.mpi.compat.openmpi");
            case MPIJAVA -> Optional.of("org.backplane.mpi.compat.mpijava");
            default -> Optional.empty();
        };
    }

    public boolean isBackplane() {
        return this == NATIVE || this == ARRAY;
    }

    /** No other contender takes an array in a call that may leave it in use. The bare ones have no families. */
    public boolean supports(Operation operation) {
        boolean takesItsMemory = !arrays || isBackplane() || this == MPIJAVA;
        boolean hasFamilies =
                this == C || isBackplane() || (needsOpenMpi() && adapter().isEmpty());
        return switch (operation) {
            case PING_PONG, EXCHANGE, ALL_REDUCE -> true;
            case IN_FLIGHT -> takesItsMemory;
            case ASYNC_ALL_REDUCE, PERSISTENT_EXCHANGE, ALL_TO_ALL_W, PUT, GET, ACCUMULATE ->
                hasFamilies && takesItsMemory;
            case PERSISTENT_ALL_REDUCE -> this == C || isBackplane();
            case SWITCH_POINT -> this == C || this == NATIVE;
            case OBJECTS -> this == ARRAY;
            case FUTURES -> isBackplane();
            default -> hasFamilies;
        };
    }

    @Override
    public String toString() {
        return label;
    }
}
