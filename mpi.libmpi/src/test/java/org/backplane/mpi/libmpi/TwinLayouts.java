package org.backplane.mpi.libmpi;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.backplane.memory.ElementType;
import org.backplane.memory.Layout;

/** Random layouts, each beside the C statements that make its datatype. They avoid what libraries disagree on. */
final class TwinLayouts {
    private static final List<ElementType<?>> TYPES = List.of(ElementType.BYTE, ElementType.INT, ElementType.DOUBLE);
    private static final List<String> NAMES = List.of("MPI_INT8_T", "MPI_INT", "MPI_DOUBLE");

    private final Random random;
    private final StringBuilder code = new StringBuilder();
    private final StringBuilder freeing = new StringBuilder();
    private int made;

    private record Twin(Layout<?> layout, String name) {}

    private TwinLayouts(long seed) {
        this.random = new Random(seed);
    }

    /** C expressions to evaluate in order in one process, and what the layouts say that they are. */
    static Map<String, Long> expectations(int count) {
        Map<String, Long> expected = new LinkedHashMap<>();
        expected.put("""
                ({ extern int setenv(const char *, const char *, int);
                   setenv("OMPI_MCA_ess_singleton_isolated", "1", 1); setenv("OMPI_MCA_btl", "self", 1);
                   setenv("UCX_TLS", "self", 1); setenv("FI_TCP_IFACE", "lo", 1); setenv("FI_SOCKETS_IFACE", "lo", 1);
                   MPI_Init(0, 0); })""", 0L);
        for (int seed = 0; seed < count; seed++) {
            TwinLayouts twins = new TwinLayouts(seed);
            Twin twin = twins.next(1 + seed % 3, true);
            Layout<?> layout = twin.layout;
            expected.put(
                    """
                    ({ %s int size; MPI_Aint low, extent, first, reach; MPI_Type_size(%2$s, &size);
                       MPI_Type_get_extent(%2$s, &low, &extent); MPI_Type_get_true_extent(%2$s, &first, &reach);
                       %8$s size == %3$d && low == %4$d && extent == %5$d
                       && first == %6$d && reach == %7$d; })""".formatted(
                                    twins.code,
                                    twin.name,
                                    layout.size(),
                                    layout.lowerBound(),
                                    layout.extent(),
                                    layout.trueLowerBound(),
                                    layout.trueExtent(),
                                    twins.freeing),
                    1L);
        }
        expected.put("MPI_Finalize()", 0L);
        return expected;
    }

    /** MPICH forgets the marks of a struct's fields, so those are not {@code marked}. */
    private Twin next(int depth, boolean marked) {
        if (depth == 0) {
            int kind = random.nextInt(TYPES.size());
            return new Twin(Layout.of(TYPES.get(kind)), NAMES.get(kind));
        }
        int kind = random.nextInt(marked ? 7 : 5);
        Twin part = next(depth - 1, marked && kind != 4);
        Layout<?> old = part.layout;
        long count = 1 + random.nextLong(4);
        long length = 1 + random.nextLong(3);
        // Open MPI takes a distance of -1 byte to mean the extent.
        long step = 2 * random.nextLong(-4, 5);
        return switch (kind) {
            case 0 -> make(old.contiguous(count), "contiguous(%d, %s", count, part.name);
            case 1 -> make(old.vector(count, length, step), "vector(%d, %d, %d, %s", count, length, step, part.name);
            case 2 ->
                make(
                        old.vectorInBytes(count, length, 8 * step),
                        "create_hvector(%d, %d, %d, %s",
                        count,
                        length,
                        8 * step,
                        part.name);
            case 3 ->
                make(
                        old.indexed(new long[] {count, length}, new long[] {step, 3}),
                        "indexed(2, (int[]) {%d, %d}, (int[]) {%d, 3}, %s",
                        count,
                        length,
                        step,
                        part.name);
            case 4 -> {
                Twin other = next(0, false);
                yield make(
                        Layout.struct(
                                new Layout.Field(8 * step, length, old), new Layout.Field(16, count, other.layout)),
                        "create_struct(2, (int[]) {%d, %d}, (MPI_Aint[]) {%d, 16}, (MPI_Datatype[]) {%s, %s}",
                        length,
                        count,
                        8 * step,
                        part.name,
                        other.name);
            }
            case 5 -> make(old.resized(step, 4 * count), "create_resized(%s, %d, %d", part.name, step, 4 * count);
            default ->
                make(
                        old.subarray(
                                new long[] {5, 6},
                                new long[] {count, length},
                                new long[] {1, 2},
                                step > 0 ? Layout.Order.ROW_MAJOR : Layout.Order.COLUMN_MAJOR),
                        "create_subarray(2, (int[]) {5, 6}, (int[]) {%d, %d}, (int[]) {1, 2}, MPI_ORDER_%s, %s",
                        count,
                        length,
                        step > 0 ? "C" : "FORTRAN",
                        part.name);
        };
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private Twin make(Layout<?> layout, String call, Object... arguments) {
        String name = "t" + made++;
        code.append("MPI_Datatype %s; MPI_Type_%s, &%1$s); ".formatted(name, call.formatted(arguments)));
        freeing.append("MPI_Type_free(&%s); ".formatted(name));
        return new Twin(layout, name);
    }
}
