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

    /** The case whose size is nearest to {@code bytes} from above. A switch point has only one. */
    public static Case atLeast(Operation operation, int bytes) {
        int unit = operation.unit() * Double.BYTES;
        return new Case(operation, operation == Operation.SWITCH_POINT ? unit : (bytes + unit - 1) / unit * unit);
    }

    /** Where in a buffer an element of the messages lies. */
    int place(int element) {
        return operation.isStrided() ? element + element / operation.unit() * operation.unit() : element;
    }

    /** The size of all the messages that are under way at once. */
    int movedBytes() {
        return bytes * operation.messages();
    }

    /** The size of each of the two buffers. */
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
