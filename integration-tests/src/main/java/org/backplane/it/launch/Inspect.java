package org.backplane.it.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Program;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.FrameworkUtil;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Prints what a rank sees of its process, as lines of {@code RANK KEY=VALUE}. Arguments and input are in hex. */
@Component(property = Program.NAME + "=inspect")
public final class Inspect implements Program {
    @Reference
    private Mpi mpi;

    @Override
    public void run(List<String> args) throws IOException {
        // This must not cost the rank its output.
        Thread.currentThread().interrupt();
        show("arguments", args.stream().map(each -> hex(each.getBytes(UTF_8))).toList());
        Thread.interrupted();
        show("input", hex(System.in.readAllBytes()));
        show("java", Runtime.version().feature());
        show("cores", Runtime.getRuntime().availableProcessors());
        show("collector", ManagementFactory.getGarbageCollectorMXBeans().get(0).getName());
        show(
                "storage",
                FrameworkUtil.getBundle(Inspect.class).getBundleContext().getDataFile(""));
        show("terminal", Boolean.getBoolean("org.backplane.terminal"));
        show("property", System.getProperty("inspected"));
        show(
                "transports",
                Stream.of("OMPI_MCA_btl", "I_MPI_FABRICS", "UCX_TLS")
                        .flatMap(name -> Stream.ofNullable(System.getenv(name)))
                        .findFirst()
                        .orElse(null));
        show("nullChecks", nullChecks());
        mpi.world().barrier();
    }

    private void show(String key, @Nullable Object value) {
        System.out.println(mpi.world().rank() + " " + key + "=" + value);
    }

    private static String hex(byte[] bytes) {
        return HexFormat.of().formatHex(bytes);
    }

    /** Compiled code checks for null by taking SIGSEGV, which kills the JVM if a library has the handler. */
    private static int nullChecks() {
        int[][] arrays = new int[1 << 20][];
        Arrays.fill(arrays, 0, arrays.length - 1, new int[1]);
        int caught = 0;
        for (int round = 0; round < 20; round++) {
            try {
                caught -= addLengths(arrays);
            } catch (NullPointerException expected) {
                caught++;
            }
        }
        return caught;
    }

    private static int addLengths(int[][] arrays) {
        int sum = 0;
        for (int[] array : arrays) {
            sum += array.length;
        }
        return sum;
    }
}
