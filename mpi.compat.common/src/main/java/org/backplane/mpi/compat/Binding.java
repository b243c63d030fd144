package org.backplane.mpi.compat;

import org.backplane.Backplane;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Expected;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.SendBuffer;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.bundle.Requirement;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceReference;

/** An adapter's hold on the {@link Mpi} service. Bundles share an adapter, so initialising and finalising nest. */
@Requirement(namespace = "osgi.service", filter = "(objectClass=org.backplane.mpi.Mpi)", effective = "active")
public final class Binding {
    private final Class<?> adapter;
    private volatile @Nullable Mpi mpi;
    private volatile @Nullable Thread main;
    private int users;

    public Binding(Class<?> adapter) {
        this.adapter = adapter;
    }

    public synchronized Mpi open() {
        Mpi service = find();
        // The first use starts MPI, which may fail.
        service.world();
        mpi = service;
        if (users++ == 0) {
            main = Thread.currentThread();
        }
        return service;
    }

    /** Delivers the buffered messages, and returns whether this was the last user. */
    public synchronized boolean close() {
        mpi().sendBuffer().flush();
        if (--users == 0) {
            mpi = null;
        }
        return users == 0;
    }

    public Mpi mpi() {
        Mpi service = mpi;
        if (service == null) {
            throw Refusal.of(
                    ErrorClass.UNAVAILABLE,
                    wasOpened()
                            ? "MPI is finalized; call MPI.Finalize last"
                            : "MPI is not initialized; call MPI.Init first");
        }
        return service;
    }

    public boolean isOpen() {
        return mpi != null;
    }

    public boolean wasOpened() {
        return main != null;
    }

    public boolean isMainThread() {
        return Thread.currentThread().equals(main);
    }

    /** Makes room for as many bytes of buffered messages as a program has attached. */
    public void attach(long bytes) {
        SendBuffer buffer = mpi().sendBuffer();
        buffer.setCapacity(Math.max(bytes, buffer.capacity()));
    }

    /** Ends the job, with the low byte of a code as its status unless that is 0. */
    public void abort(int code) {
        mpi().world().abort(Math.max(code & 0xff, 1));
    }

    /**
     * Any object, of the classes that the current thread's context loader finds. Neither API has a way to admit less.
     */
    public static <T> Expected<T> anything(Class<T> type) {
        Expected<T> expected = Expected.of(type)
                .allowingIf(any -> true)
                .withMaxBytes(Integer.MAX_VALUE)
                .withMaxDepth(Integer.MAX_VALUE)
                .withMaxReferences(Integer.MAX_VALUE);
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        return loader == null ? expected : expected.withLoader(loader);
    }

    /** The service, for the questions that may be asked while MPI is not initialized. */
    public Mpi find() {
        Mpi known = mpi;
        if (known != null) {
            return known;
        }

        Bundle bundle = FrameworkUtil.getBundle(adapter);
        if (bundle == null) {
            return Backplane.mpi();
        }

        BundleContext context = bundle.getBundleContext();
        if (context == null) {
            throw Refusal.of(
                    ErrorClass.UNAVAILABLE, "the bundle " + bundle.getSymbolicName() + " is not active; start it");
        }

        ServiceReference<Mpi> reference = context.getServiceReference(Mpi.class);
        Mpi service = reference == null ? null : context.getService(reference);
        if (service == null) {
            throw Refusal.of(ErrorClass.UNAVAILABLE, "there is no Mpi service; start mpi.core and a provider first");
        }
        return service;
    }
}
