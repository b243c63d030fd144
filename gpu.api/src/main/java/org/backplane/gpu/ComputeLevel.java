package org.backplane.gpu;

/** An NVIDIA compute capability, such as 3.5. Later levels are greater. */
public record ComputeLevel(int major, int minor) implements Comparable<ComputeLevel> {
    public ComputeLevel {
        if (major < 1 || minor < 0) {
            throw new IllegalArgumentException("there is no compute level " + major + "." + minor + "; 1.0 is first");
        }
    }

    @Override
    public int compareTo(ComputeLevel other) {
        return major != other.major ? Integer.compare(major, other.major) : Integer.compare(minor, other.minor);
    }

    @Override
    public String toString() {
        return major + "." + minor;
    }
}
