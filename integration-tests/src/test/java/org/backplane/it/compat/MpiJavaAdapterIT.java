package org.backplane.it.compat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.backplane.it.Command;
import org.backplane.it.Installation;
import org.backplane.it.Jdk;
import org.backplane.it.Prerequisite;
import org.junit.jupiter.api.Test;

/** The adapter beside MPJ Express. */
class MpiJavaAdapterIT extends AdapterContract {
    private static final Path MPJ = Path.of("/usr/share/mpj");
    private static final Path LOG4J = Path.of("/usr/share/java/log4j-1.2.jar");
    private static final List<String> TOPICS = List.of("object-reductions");

    /** What MPJ Express is made of, and has public in package {@code mpi} although mpiJava 1.2 does not have it. */
    private static final Pattern INTERNAL = Pattern.compile(String.join(
            "|",
            "^mpi\\.\\w*(Packer\\w*|Worker) ",
            "^mpi\\.(Sum|Prod|Max|Min|[BL](and|or|xor))(Boolean|Byte|Char|Short|Int|Long|Float|Double)? ",
            "^mpi\\.(BasicType|Contiguous|Vector|Indexed|Struct) ",
            "^mpi\\.(IntracommImpl|PureIntracomm|NativeIntracomm|ProcTree) ",
            // Members that show its device layer.
            "mpjdev\\.|mpjbuf\\.Type|srcID"));

    MpiJavaAdapterIT() {
        super("mpijava");
    }

    @Test
    void runsOnOpenMpi() throws IOException {
        assertAsOnThePeer(Installation.OPEN_MPI_4.option(), TOPICS, List.of());
    }

    @Test
    void runsOnMpich() throws IOException {
        assertAsOnThePeer(Installation.MPICH_4.option(), TOPICS, List.of());
    }

    @Test
    void runsOnThreads() throws IOException {
        assertAsOnThePeer("local", TOPICS, List.of());
    }

    @Override
    List<Path> peerJars() {
        Prerequisite.require(Files.isDirectory(MPJ) && Files.exists(LOG4J), "libmpj-java and liblog4j1.2-java");
        return List.of(MPJ.resolve("lib/mpj.jar"), LOG4J);
    }

    /** Its ranks are threads, each with a copy of {@code mpi.jar}. */
    @Override
    Command onPeer(Path transcripts) {
        String shared = Stream.of("smpdev", "xdev", "mpjbuf", "loader2", "starter", "mpiExp")
                .map(jar -> MPJ + "/lib/" + jar + ".jar:")
                .collect(Collectors.joining("", "", LOG4J.toString()));
        return Command.of(
                        Jdk.current().home().resolve("bin/java"),
                        "-cp",
                        shared,
                        "runtime.starter.MulticoreStarter",
                        transcripts,
                        2,
                        "smpdev",
                        "useLocalLoader",
                        classes + ":" + MPJ.resolve("lib/mpi.jar"),
                        MAIN,
                        transcripts)
                .environment("MPJ_HOME", MPJ.toString());
    }

    @Override
    boolean isInternal(String line) {
        return INTERNAL.matcher(line).find();
    }

    @Override
    List<String> uncalled() {
        // The peer's class is abstract, and cannot be completed from outside its package.
        return List.of("mpi.Datatype <init>[]");
    }
}
