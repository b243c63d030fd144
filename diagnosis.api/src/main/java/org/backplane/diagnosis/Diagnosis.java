package org.backplane.diagnosis;

/**
 * Whether a provider can work on this machine. Every provider registers one as a service, also when it registers
 * nothing else.
 */
public sealed interface Diagnosis {
    /** What the provider implements: {@code ffi}, {@code mpi} or {@code gpu}. */
    String kind();

    /** The name by which users select the provider, such as {@code openmpi}. */
    String provider();

    /** All of this as text. The first line names the provider, and any others are indented. */
    default String describe() {
        String name = String.format("%s %-8s ", kind(), provider());
        if (this instanceof Available available) {
            return name + "available: " + available.library() + " (" + available.version() + ")";
        }
        Unavailable unavailable = (Unavailable) this;
        return (name + "unavailable: " + unavailable.problem() + "\nRemedy: " + unavailable.remedy())
                .replace("\n", "\n    ");
    }

    /**
     * The provider works.
     *
     * @param library the file that it calls, or what stands in for one
     * @param version that library's own version
     */
    record Available(String kind, String provider, String library, String version) implements Diagnosis {}

    /**
     * The provider cannot work, and has registered no service.
     *
     * @param problem the cause in one line; further lines give detail, such as each place that was tried
     * @param remedy what to install or change
     */
    record Unavailable(String kind, String provider, String problem, String remedy) implements Diagnosis {}
}
