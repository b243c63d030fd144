package org.backplane.mpi.core;

import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.backplane.memory.Span;
import org.backplane.memory.spi.BufferMemory;
import org.backplane.mpi.Request;
import org.backplane.mpi.spi.WireType;

/**
 * A file's verbs as requests. Each is an independent access on a thread of the file's, which never waits for a peer: a
 * library holds its lock on all files during a collective call, so ranks that began two in different orders would hang.
 */
final class FileRequests extends AbstractFileOperations<Request> {
    private final Executor runner = Errand.runner();

    FileRequests(OpenFile file, Guard guard, AtomicBoolean joining) {
        super(file, guard, joining);
    }

    @Override
    boolean joins() {
        return false;
    }

    @Override
    Request perform(
            String operation, Span<?> data, boolean writes, FileMapping mapping, long index, boolean collective) {
        int payload = WireType.payload(data.type());
        return guard.start(operation, data, true, () -> {
            Errand errand = new Errand(
                    () -> file.mover.alone(data, writes, mapping, index)
                            / data.type().bytes()
                            * payload,
                    guard.enter());
            if (data.memory().storage() instanceof BufferMemory buffer && buffer.isConfined()) {
                errand.run();
            } else {
                runner.execute(errand);
            }
            return errand;
        });
    }
}
