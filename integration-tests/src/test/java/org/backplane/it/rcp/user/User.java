package org.backplane.it.rcp.user;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.backplane.it.rcp.user.Window.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.backplane.mpi.Axis;
import org.backplane.mpi.Edge;
import org.backplane.mpi.GraphTopology;
import org.backplane.rcp.Topology;
import org.eclipse.swt.graphics.RGB;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.ServiceRegistration;

/** A bundle that works the sample product's window, and prints what it sees there as {@code saw WHAT: TEXT}. */
public final class User implements BundleActivator {
    /** The system property that names the folder for screenshots. */
    public static final String PICTURES = "backplane.pictures";

    private static final int ENDLESS = 999_999_999;
    private static final String STEP = "Step [1-9].*";
    private static final String END = "Finished|Failed.*|Cancelled";

    private BundleContext context;
    private Window window;

    @Override
    public void start(BundleContext bundleContext) {
        context = bundleContext;
        new Thread(this::work, "user").start();
    }

    @Override
    public void stop(BundleContext bundleContext) {}

    private void work() {
        try {
            await("the workbench", () -> context.getServiceReference("org.eclipse.e4.ui.workbench.IWorkbench") != null);
            window = new Window();
            restartProviders();
            drawTopologies();
            killAWorker();
            runToTheEnd();
            cancelFrozenWorkers();
            closeDuringAJob();
        } catch (Exception | AssertionError | LinkageError e) {
            e.printStackTrace();
            Runtime.getRuntime().halt(1);
        }
    }

    private void restartProviders() throws BundleException {
        String local = "mpi local available";
        String device = "device opencl 0 available";
        List<Bundle> providers = List.of(bundle("mpi.provider.local"), bundle("gpu.provider.opencl"));
        await("the providers", () -> window.rows().containsAll(List.of(local, device)));
        for (Bundle provider : providers) {
            provider.stop();
        }
        await(
                "their going",
                () -> !window.rows().contains(local) && !window.rows().contains(device));
        await("one choice fewer", () -> !window.choices("MPI").contains("local"));
        saw("fewer rows", window.rows());
        for (Bundle provider : providers) {
            provider.start();
        }
        await("their return", () -> window.rows().containsAll(List.of(local, device)));
        saw("details", window.select("mpi openmpi available"));
    }

    private void drawTopologies() {
        int[][] wheel = {{1, 4, 5}, {0, 2, 5}, {1, 3, 5}, {2, 4}, {3, 0}, {0, 1, 2}};
        List<Edge> edges = List.of(
                new Edge(0, 1, 8),
                new Edge(1, 0, 2),
                new Edge(1, 2, 4),
                new Edge(2, 3, 4),
                new Edge(3, 3),
                new Edge(3, 0));
        draw(new Topology.Plain("world", 7), "7 ranks, no topology");
        draw(
                new Topology.Grid("cylinder", List.of(Axis.bounded(3), Axis.periodic(5))),
                "Cartesian, 3 × 5, bounded × periodic");
        draw(new Topology.Grid("box", Axis.balanced(12, 3, false)), "Cartesian, 3 × 2 × 2, bounded");
        draw(new Topology.WholeGraph("mesh", GraphTopology.of(wheel)), "Graph, 6 ranks, 16 edges");
        draw(new Topology.Distributed("pipeline", 4, edges), "Distributed graph, 4 ranks, 6 edges");
    }

    private void draw(Topology topology, String caption) {
        RGB disc = new RGB(0x35, 0x74, 0xd4);
        ServiceRegistration<Topology> shown = context.registerService(Topology.class, topology, null);
        window.awaitLabel(Pattern.quote(caption));
        await("a disc for each rank", () -> window.count(disc::equals) > 100L * topology.size());
        photograph(topology.name());
        shown.unregister();
        await("an empty drawing", () -> window.count(disc::equals) == 0);
    }

    private void killAWorker() throws IOException {
        window.awaitLabel("Ready");
        run("openmpi", 2, ENDLESS);
        String first = window.awaitLabel(STEP);
        window.awaitLabel("(?!" + Pattern.quote(first) + ")" + STEP);
        for (ProcessHandle rank : ranks()) {
            String environment = Files.readString(Path.of("/proc/" + rank.pid() + "/environ"), ISO_8859_1);
            if (environment.contains("OMPI_COMM_WORLD_RANK=1\0")) {
                rank.destroyForcibly();
            }
        }
        sawEnd("kill");
    }

    private void runToTheEnd() {
        run("openmpi", 2, 600);
        sawEnd("run");
        saw("percent", window.percent());
        saw("grid", window.awaitLabel("Cartesian.*"));
        await("the glow", () -> window.count(colour -> colour.red > 200 && colour.blue < 80) > 5000);
    }

    /** The job's thread is then in a receive that no frame will end. */
    private void cancelFrozenWorkers() throws IOException, InterruptedException {
        run("local", 6, ENDLESS);
        window.awaitLabel(STEP);
        window.awaitLabel("Cartesian, 3 × 2, periodic");
        for (ProcessHandle rank : ranks()) {
            new ProcessBuilder("bash", "-c", "kill -STOP " + rank.pid()).start().waitFor();
        }
        window.press("Cancel");
        sawEnd("cancel");
    }

    private void closeDuringAJob() {
        run("local", 1, ENDLESS);
        window.awaitLabel(STEP);
        window.close();
    }

    private void run(String mpi, int ranks, int steps) {
        window.choose("MPI", mpi);
        window.set("Ranks", ranks);
        window.set("Plate size", 101);
        window.set("Steps", steps);
        window.press("Run");
    }

    private void sawEnd(String what) {
        saw(what, window.awaitLabel(END) + ", " + ranks().size() + " left, " + window.output());
        photograph(what);
    }

    /** The JVMs among the product's descendants that have started no others. */
    private static List<ProcessHandle> ranks() {
        return ProcessHandle.current()
                .descendants()
                .filter(process -> process.info().command().orElse("").endsWith("/java"))
                .filter(process -> process.children().findAny().isEmpty())
                .toList();
    }

    private Bundle bundle(String name) {
        return Arrays.stream(context.getBundles())
                .filter(bundle -> ("org.backplane." + name).equals(bundle.getSymbolicName()))
                .findFirst()
                .orElseThrow();
    }

    private void photograph(String name) {
        window.save(Path.of(System.getProperty(PICTURES), name + ".png"));
    }

    private static void saw(String what, Object text) {
        System.out.println("saw " + what + ": " + text.toString().replace('\n', ' '));
    }
}
