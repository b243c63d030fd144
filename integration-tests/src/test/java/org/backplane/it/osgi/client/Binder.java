package org.backplane.it.osgi.client;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Op;

/** A component that tells what this instance has been bound to and unbound from. It uses each service at both times. */
public final class Binder implements Supplier<List<String>> {
    private final List<String> events = new CopyOnWriteArrayList<>();

    void bind(Mpi mpi) {
        note("+", mpi);
    }

    void unbind(Mpi mpi) {
        note("-", mpi);
    }

    @Override
    public List<String> get() {
        return events;
    }

    private void note(String event, Mpi mpi) {
        events.add(event.repeat(mpi.world().allReduce(1, Op.SUM)) + mpi.provider());
    }
}
