package org.backplane.mpi.libmpi;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;

/**
 * All that differs between the binary interfaces of MPI libraries, as data.
 *
 * @param handleBytes the width of a handle: 4 or 8
 * @param values the constants that are numbers
 * @param symbols the constants that are the address of a variable in the library
 * @param pointers the constants that are the pointer which such a variable holds
 */
public record Abi(
        int handleBytes,
        StatusLayout status,
        Map<Constant, Long> values,
        Map<Constant, String> symbols,
        Map<Constant, String> pointers) {
    public Abi {
        values = Map.copyOf(values);
        symbols = Map.copyOf(symbols);
        pointers = Map.copyOf(pointers);
        Set<Constant> missing = EnumSet.allOf(Constant.class);
        missing.removeAll(values.keySet());
        missing.removeAll(symbols.keySet());
        missing.removeAll(pointers.keySet());
        if (!missing.isEmpty()) {
            throw new IllegalArgumentException("the ABI table lacks " + missing);
        }
    }

    /** Whether this is the ABI that the MPI 5 standard defines, which gives {@code MPI_COMM_WORLD} this value. */
    boolean isStandard() {
        return values.getOrDefault(Constant.MPI_COMM_WORLD, 0L) == 0x101;
    }

    /** Starts a table. */
    public static Table table(int handleBytes, StatusLayout status) {
        return new Table(handleBytes, status);
    }

    /** An ABI being written down, one constant a line. */
    public static final class Table {
        private final int handleBytes;
        private final StatusLayout status;
        private final Map<Constant, Long> values = new EnumMap<>(Constant.class);
        private final Map<Constant, String> symbols = new EnumMap<>(Constant.class);
        private final Map<Constant, String> pointers = new EnumMap<>(Constant.class);

        private Table(int handleBytes, StatusLayout status) {
            this.handleBytes = handleBytes;
            this.status = status;
        }

        public Table value(Constant constant, long value) {
            values.put(constant, value);
            return this;
        }

        public Table symbol(Constant constant, String symbol) {
            symbols.put(constant, symbol);
            return this;
        }

        public Table pointer(Constant constant, String symbol) {
            pointers.put(constant, symbol);
            return this;
        }

        public Abi build() {
            return new Abi(handleBytes, status, values, symbols, pointers);
        }
    }
}
