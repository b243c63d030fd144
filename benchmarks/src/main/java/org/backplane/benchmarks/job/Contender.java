package org.backplane.benchmarks.job;

/** A way to call MPI, with the kind of memory that it is given. */
public enum Contender {
    C("c", "C", "CLoops", "c", false),
    NATIVE("native", "Backplane, native memory", "BackplaneLoops", "c", false),
    ARRAY("array", "Backplane, arrays", "BackplaneLoops", "c", true),
    OPENMPI_DIRECT("ompi-direct", "Open MPI Java, direct buffers", "OpenMpiLoops", "openmpi-java", false),
    OPENMPI_ARRAY("ompi-array", "Open MPI Java, arrays", "OpenMpiLoops", "openmpi-java", true),
    BARE_FFM("bare-ffm", "Bare FFM", "FfmLoops", "ffm", false),
    BARE_FFM_COPY("bare-ffm-copy", "Bare FFM, arrays copied", "FfmLoops", "ffm", true),
    BARE_JNA("bare-jna", "Bare JNA", "JnaLoops", "c", false),
    BARE_JNA_COPY("bare-jna-copy", "Bare JNA, arrays copied", "JnaLoops", "c", true);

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

    /** The simple name of its {@link Loops} class. */
    String loops() {
        return loops;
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
        return this == OPENMPI_DIRECT || this == OPENMPI_ARRAY;
    }

    public boolean isBackplane() {
        return this == NATIVE || this == ARRAY;
    }

    /** No other contender takes an array in a non-blocking call. */
    public boolean supports(Operation operation) {
        return operation.isBlocking() || !arrays || isBackplane();
    }

    @Override
    public String toString() {
        return label;
    }
}
