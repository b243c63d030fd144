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
    private static final List<String> TOPICS = List.of("beyond");

    /** What MPJ Express is made of, and has public although no call of its API takes or declares it. */
    private static final Pattern INTERNAL = Pattern.compile(String.join(
            "|",
            // How it packs and reduces each type.
            "^mpi\\.\\w*(Packer\\w*|Worker) ",
            "^mpi\\.(Sum|Prod|Max|Min|[BL](and|or|xor))(Boolean|Byte|Char|Short|Int|Long|Float|Double)? ",
            "^mpjbuf\\.Buffer has void (gather|scatter|strGather|strScatter)\\[",
            // What the factories of Datatype make. A class Vector would clash in an mpiJava program with java.util.*.
            "^mpi\\.(BasicType|Contiguous|Vector|Indexed|Struct) ",
            "^mpi\\.(IntracommImpl|PureIntracomm|NativeIntracomm|ProcTree) ",
            // Its device layer, and the pools and the format of its buffers.
            "mpjdev\\.|srcID|^mpi\\.Status has mpjbuf\\.Type type",
            "^mpjbuf\\.(Buddy\\w+|NIOBuffer|Custom\\w+|BufferConstants) ",
            "^mpjbuf\\.RawBuffer has (?!int getCapacity|void free)",
            "^mpjbuf\\.BufferFactory has (?!static \\S+ (create|destroy)\\[)",
            "^mpjbuf\\.Buffer has \\S+ (copy|offset|[gs]et(StaticBuffer|Encoding))\\[",
            // The kinds of BufferException.
            "^mpjbuf\\.(?!BufferException)\\w+Exception "));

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
                        QUICK,
                        "-cp",
                        shared,
                        "runtime.starter.MulticoreStarter",
                        transcripts,
                        RANKS,
                        "smpdev",
                        "useLocalLoader",
                        classes + ":" + MPJ.resolve("lib/mpi.jar"),
                        MAIN,
                        transcripts)
                .environment("MPJ_HOME", MPJ.toString());
    }

    @Override
    void compileWhatThePeerLacks(List<Path> jars) {
        compile(jars.stream().map(jar -> jar + ":").collect(Collectors.joining()) + classes, "Original");
    }

    @Override
    boolean isInternal(String line) {
        return INTERNAL.matcher(line).find();
    }

    @Override
    List<String> uncalled() {
        return List.of(
                // The peer's class is abstract, and cannot be completed from outside its package.
                "mpi.Datatype <init>[]",
                // The peer's class is no enum.
                "mpjbuf.Type values[]",
                "mpjbuf.Type valueOf[java.lang.String]");
    }
}
