package org.backplane.conformance.mpi;

import java.util.Arrays;
import org.backplane.mpi.Blocks;
import org.backplane.mpi.Group;
import org.backplane.mpi.Op;

/**
 * The data of one trial. Any rank can work out any process's, and so what a call must give, with plain loops.
 *
 * @param count the usual number of elements in a message or a block
 * @param processes the size of the job
 */
record Model(Element element, int count, Op op, long seed, int processes) {
    /** In place of a value: the element holds a sentinel, which must stay. */
    static final long UNTOUCHED = Long.MIN_VALUE;

    /** In place of an expected value: any will do. */
    static final long UNSPECIFIED = Long.MAX_VALUE;

    static long mix(long seed, long value) {
        long bits = (seed + value) * 0x9E3779B97F4A7C15L;
        return (bits ^ (bits >>> 29)) * 0xD6E8FEB86659FD93L;
    }

    /** A number below {@code bound} that all ranks agree on. */
    int choose(int question, int bound) {
        return (int) ((mix(seed, question) >>> 33) % bound);
    }

    /** The count of a process's block in a {@code v} form, which may be 0. */
    int unevenCount(int process) {
        return unevenCount(process, -1);
    }

    /** As {@link #unevenCount(int)}, for the block that one process has for another. */
    int unevenCount(int from, int to) {
        int choice = choose(1000 + from * (processes + 1) + to, 4);
        return choice == 0 ? 0 : count + choice - 1;
    }

    /** A process's data. */
    long[] data(int process, int length) {
        return data(process, -1, length);
    }

    /** The data that one process has for another. */
    long[] data(int from, int to, int length) {
        long stream = mix(mix(seed, from), to);
        long[] values = new long[length];
        for (int i = 0; i < length; i++) {
            values[i] = element.valueOf(mix(stream, i));
        }
        return values;
    }

    /** A process's input to {@link #op()}, chosen so that nothing overflows or rounds, and that there are ties. */
    long[] operands(int process, int length) {
        long[] values = data(process, length);
        for (int i = 0; i < length; i++) {
            long value = values[i];
            values[i] = switch (op) {
                case SUM -> value / processes;
                case PRODUCT -> process < 4 ? value % 4 : Long.signum(value);
                case AND, OR, XOR -> (value & 1) == 0 ? 0 : Math.max(1, value & 0x7E);
                case MIN_LOCATION, MAX_LOCATION -> (((value >> 32) % 3) << 32) | (value & Integer.MAX_VALUE);
                default -> value;
            };
        }
        return values;
    }

    /** The combination of the operands of a group's members; untouched elements if it has none. */
    long[] reduced(Group group, int length) {
        if (group.size() == 0) {
            return filled(length, UNTOUCHED);
        }
        long[] result = operands(group.process(0), length);
        for (int rank = 1; rank < group.size(); rank++) {
            long[] operands = operands(group.process(rank), length);
            for (int i = 0; i < length; i++) {
                result[i] = combine(result[i], operands[i]);
            }
        }
        return result;
    }

    /** Blocks that follow one another and divide {@code total} elements unevenly among a group. */
    Blocks cut(int total, Group group) {
        int[] counts = new int[group.size()];
        int left = total;
        for (int rank = 0; rank < counts.length; rank++) {
            counts[rank] = rank == counts.length - 1 ? left : Math.min(left, unevenCount(group.process(rank)));
            left -= counts[rank];
        }
        return Blocks.of(counts);
    }

    static long[] filled(int length, long value) {
        long[] values = new long[length];
        Arrays.fill(values, value);
        return values;
    }

    static long[] join(long[] first, long[] second) {
        long[] both = Arrays.copyOf(first, first.length + second.length);
        System.arraycopy(second, 0, both, first.length, second.length);
        return both;
    }

    static long[] block(long[] values, Blocks blocks, int rank) {
        return Arrays.copyOfRange(values, (int) blocks.offset(rank), (int) (blocks.offset(rank) + blocks.count(rank)));
    }

    private long combine(long a, long b) {
        boolean tie = a >> 32 == b >> 32;
        return switch (op) {
            case SUM -> a + b;
            case PRODUCT -> a * b;
            case MIN, MIN_LOCATION -> Math.min(a, b);
            case MAX -> Math.max(a, b);
            case UNSIGNED_MIN -> Long.compareUnsigned(a, b) < 0 ? a : b;
            case UNSIGNED_MAX -> Long.compareUnsigned(a, b) > 0 ? a : b;
            case AND -> a != 0 && b != 0 ? 1 : 0;
            case OR -> a != 0 || b != 0 ? 1 : 0;
            case XOR -> (a != 0) != (b != 0) ? 1 : 0;
            case BITWISE_AND -> a & b;
            case BITWISE_OR -> a | b;
            case BITWISE_XOR -> a ^ b;
            case MAX_LOCATION -> tie ? Math.min(a, b) : Math.max(a, b);
        };
    }
}
