package org.backplane.mpi.libmpi;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.backplane.memory.host.Block;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Spawn;
import org.backplane.mpi.spi.Context;
import org.backplane.mpi.spi.Dynamics;
import org.backplane.mpi.spi.Failure;
import org.jspecify.annotations.Nullable;

/** Spawning, ports and names on a C library. */
final class NativeDynamics implements Dynamics {
    /** The longest {@code MPI_MAX_PORT_NAME} of any vendor. */
    private static final int LONGEST_PORT = 1024;

    /** Without this hint MPICH 5 cannot fit an address of UCX into a port's name. Other libraries ignore it. */
    private static final Map<String, String> ROOMY = Map.of("port_name_size", Integer.toString(LONGEST_PORT));

    private static final int MOST_RANKS_ON_A_SMALL_HOST = 256;

    /** What Hydra can take in one request. */
    private static final int MOST_WORDS = 950;

    private static final int MOST_BYTES = 60_000;

    private final Library library;
    private final Functions c;

    NativeDynamics(Library library) {
        this.library = library;
        this.c = library.c;
    }

    @Override
    public @Nullable Context parent() {
        long handle = library.askHandle(c::MPI_Comm_get_parent);
        if (handle == library.value(Constant.MPI_COMM_NULL)) {
            return null;
        }
        NativeContext parent = NativeContext.adopt(library, handle);
        parent.keep();
        return parent;
    }

    @Override
    public boolean reachesOutside(Context context) {
        return library.roster.reachesOutside((NativeContext) context);
    }

    @Override
    public void disconnect(Context context) {
        NativeContext own = (NativeContext) context;
        own.keep();
        own.free();
        library.check(library.withHandle(own.handle, c::MPI_Comm_disconnect));
    }

    @Override
    public void checkSpawn(List<Children> children) {
        int limit = Math.max(MOST_RANKS_ON_A_SMALL_HOST, Runtime.getRuntime().availableProcessors());
        long here = children.stream()
                .map(Children::spawn)
                .filter(spawn -> !ChildCommand.isPlaced(spawn))
                .mapToLong(Spawn::ranks)
                .sum();
        if (here > limit) {
            throw new Failure(
                    ErrorClass.SPAWN,
                    "one call spawns at most " + limit + " ranks, not " + here
                            + ", unless the hint 'host' names their hosts");
        }
        List<String> words = children.stream()
                .flatMap(some -> ChildCommand.arguments(some).stream())
                .toList();
        if (words.size() > MOST_WORDS
                || words.stream().mapToLong(word -> word.length() + 8L).sum() > MOST_BYTES) {
            throw new Failure(
                    ErrorClass.SPAWN,
                    "the commands are longer than the " + MOST_WORDS + " words or " + MOST_BYTES
                            + " bytes that a launcher takes; send the children their input as a message");
        }
        children.forEach(
                some -> Info.of(library, ChildCommand.hints(some.spawn())).close());
    }

    @Override
    public Context spawn(Context parents, List<Children> children, int root) {
        List<Info> infos = new ArrayList<>();
        try (Arguments arguments = library.arguments()) {
            int count = children.size();
            long[] shells = new long[count];
            long[] lines = new long[count];
            Block handles = arguments.block((count + 1L) * library.handleBytes);
            for (int i = 0; i < count; i++) {
                shells[i] = arguments.text(ChildCommand.SHELL);
                LongStream words =
                        ChildCommand.arguments(children.get(i)).stream().mapToLong(arguments::text);
                lines[i] = arguments.longs(
                        LongStream.concat(words, LongStream.of(0)).toArray());
                infos.add(Info.of(library, ChildCommand.hints(children.get(i).spawn())));
                Library.putHandle(
                        handles.buffer(),
                        i * library.handleBytes,
                        library.handleBytes,
                        infos.get(i).handle());
            }
            long ranks = arguments.ints(
                    children.stream().mapToInt(some -> some.spawn().ranks()).toArray());
            long comm = ((NativeContext) parents).handle;
            // MPI_ERRCODES_IGNORE is null in every ABI. Either all the processes start, or the call fails.
            return NativeContext.adopt(
                    library,
                    library.askHandle(made -> c.MPI_Comm_spawn_multiple(
                            count,
                            arguments.longs(shells),
                            arguments.longs(lines),
                            ranks,
                            handles.address(),
                            root,
                            comm,
                            made,
                            0)));
        } catch (Failure failure) {
            throw as(ErrorClass.SPAWN, failure);
        } finally {
            infos.forEach(Info::close);
        }
    }

    @Override
    public void checkPort(String port, Map<String, String> hints) {
        if (port.length() >= LONGEST_PORT || !library.portNames.matcher(port).matches()) {
            throw new Failure(
                    ErrorClass.PORT,
                    "'" + port
                            + "' is not the name of a port of this library; pass what Port.name or Mpi.lookup gives");
        }
        Info.of(library, hints).close();
    }

    @Override
    public Context meet(Context group, boolean accepts, String port, Map<String, String> hints, int root) {
        long comm = ((NativeContext) group).handle;
        try (Arguments arguments = library.arguments();
                Info info = Info.of(library, hints)) {
            long name = arguments.text(port);
            return NativeContext.adopt(
                    library,
                    library.askHandle(made -> accepts
                            ? c.MPI_Comm_accept(name, info.handle(), root, comm, made)
                            : c.MPI_Comm_connect(name, info.handle(), root, comm, made)));
        } catch (Failure failure) {
            throw as(ErrorClass.PORT, failure);
        }
    }

    @Override
    public String openPort(Map<String, String> hints) {
        try (Arguments arguments = library.arguments();
                Info info = roomy(hints)) {
            long name = arguments.room(LONGEST_PORT + 1);
            check(ErrorClass.PORT, c.MPI_Open_port(info.handle(), name));
            return library.access.ffi().string(name);
        }
    }

    @Override
    public void closePort(String port) {
        try (Arguments arguments = library.arguments()) {
            check(ErrorClass.PORT, c.MPI_Close_port(arguments.text(port)));
        }
    }

    @Override
    public void publish(String service, String port, Map<String, String> hints) {
        try (Arguments arguments = library.arguments();
                Info info = Info.of(library, hints)) {
            check(ErrorClass.NAME, c.MPI_Publish_name(arguments.text(service), info.handle(), arguments.text(port)));
        }
    }

    @Override
    public void unpublish(String service, String port, Map<String, String> hints) {
        try (Arguments arguments = library.arguments();
                Info info = Info.of(library, hints)) {
            check(ErrorClass.NAME, c.MPI_Unpublish_name(arguments.text(service), info.handle(), arguments.text(port)));
        }
    }

    @Override
    public @Nullable String lookup(String service, Map<String, String> hints) {
        try (Arguments arguments = library.arguments();
                Info info = roomy(hints)) {
            long name = arguments.room(LONGEST_PORT + 1);
            int code = c.MPI_Lookup_name(arguments.text(service), info.handle(), name);
            if (code != 0
                    && library.askInt(kind -> c.MPI_Error_class(code, kind))
                            == library.intValue(Constant.MPI_ERR_NAME)) {
                return null;
            }
            check(ErrorClass.NAME, code);
            return library.access.ffi().string(name);
        }
    }

    private Info roomy(Map<String, String> hints) {
        Map<String, String> all = new HashMap<>(hints);
        all.putAll(ROOMY);
        return Info.of(library, all);
    }

    private void check(ErrorClass errorClass, int code) {
        if (code != 0) {
            throw as(errorClass, library.failure(code));
        }
    }

    /** Libraries report most of these failures as internal, or as of no class. */
    private static Failure as(ErrorClass errorClass, Failure failure) {
        return failure.errorClass() == ErrorClass.OTHER
                ? new Failure(errorClass, String.valueOf(failure.getMessage()))
                : failure;
    }
}
