package org.backplane.gpu.cuda;

/** A release of CUDA, such as 13.0. */
record Release(int major, int minor) {
    /** Reads the form of {@code CUDA_VERSION}, in which 12.4 is 12040. */
    static Release decode(int number) {
        return new Release(number / 1000, number % 1000 / 10);
    }

    boolean isBefore(Release other) {
        return major != other.major ? major < other.major : minor < other.minor;
    }

    @Override
    public String toString() {
        return major + "." + minor;
    }
}
