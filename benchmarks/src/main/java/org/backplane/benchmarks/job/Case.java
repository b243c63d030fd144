package org.backplane.benchmarks.job;

/** An operation on messages of one size, which are made of doubles. */
public record Case(Operation operation, int bytes) {
    /** Reads what {@link #encode()} wrote. */
    public static Case decode(String text) {
        String[] parts = text.split(":", -1);
        return new Case(Operation.valueOf(parts[0]), Integer.parseInt(parts[1]));
    }

    public String encode() {
        return operation.name() + ":" + bytes;
    }

    /** The number of doubles in one message. */
    public int count() {
        return bytes / Double.BYTES;
    }

    /** The size of all the messages that are under way at once. */
    int bufferBytes() {
        return bytes * operation.slots();
    }

    /** A number of bytes, in the largest unit that divides it. */
    public static String size(int bytes) {
        if (bytes % (1 << 20) == 0) {
            return (bytes >> 20) + " MiB";
        }
        return bytes % (1 << 10) == 0 ? (bytes >> 10) + " KiB" : bytes + " B";
    }

    @Override
    public String toString() {
        return operation + ", " + size(bytes);
    }
}
