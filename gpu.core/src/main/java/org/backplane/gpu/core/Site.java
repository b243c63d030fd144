package org.backplane.gpu.core;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.backplane.diagnosis.Observation;
import org.backplane.diagnosis.Observer;
import org.backplane.gpu.DeviceInfo;
import org.backplane.gpu.ErrorClass;
import org.backplane.gpu.GpuException;
import org.backplane.gpu.spi.Failure;
import org.backplane.gpu.spi.GpuProvider;
import org.backplane.memory.host.HostAccess;
import org.backplane.memory.spi.DeviceMemory;
import org.backplane.memory.spi.Memory;
import org.jspecify.annotations.Nullable;

/** One device, as all bundles share it: its current session, and whether it is lost. */
final class Site {
    final DeviceInfo info;
    final HostAccess access;

    private final GpuProvider provider;
    private final Observer observer;
    private final Consumer<Site> onLoss;
    private final AtomicReference<@Nullable String> loss = new AtomicReference<>();
    private @Nullable Session session;
    private boolean ended;

    Site(GpuProvider provider, DeviceInfo info, HostAccess access, Observer observer, Consumer<Site> onLoss) {
        this.observer = observer;
        this.provider = provider;
        this.info = info;
        this.access = access;
        this.onLoss = onLoss;
    }

    static void warn(String message) {
        System.getLogger("org.backplane.gpu").log(System.Logger.Level.WARNING, message);
    }

    /** Retains the current session, which is opened if there is none. */
    synchronized Session enter(Owner owner) {
        admit(owner);
        if (session == null) {
            session = new Session(this, provider.open(info.index()));
        }
        session.retain();
        return session;
    }

    /** Retains a thing for one of its operations. */
    void enter(Counted thing, String operation) {
        try {
            requireWorking();
            thing.retain();
        } catch (Failure failure) {
            throw explain(operation, failure);
        }
    }

    /** Runs an operation of a thing, where allocating a lambda does not matter. */
    <R> R using(Counted thing, String operation, Supplier<R> action) {
        enter(thing, operation);
        try (Observation seen = observe(operation, "", 0)) {
            return action.get();
        } catch (Failure failure) {
            throw explain(operation, failure);
        } finally {
            thing.release();
        }
    }

    /**
     * Reports a call until the result is closed. That is null unless somebody is looking.
     *
     * @param code the name of the kernel or source, or empty
     */
    @Nullable
    Observation observe(String operation, String code, long bytes) {
        return Observer.isOn() ? observer.gpu(operation, toString(), code, bytes) : null;
    }

    @Nullable
    Observation observeCopy(Memory from, Memory to, long bytes) {
        return Observer.isOn() ? observe(copy(from, to), "", bytes) : null;
    }

    void reset(Owner owner) {
        Session last;
        synchronized (this) {
            admit(owner);
            last = session;
            session = null;
        }
        if (last != null) {
            last.shutDown();
        }
    }

    /** Closes everything for good, because the provider is going. */
    void end() {
        Session last;
        synchronized (this) {
            ended = true;
            last = session;
            session = null;
        }
        if (last != null) {
            last.shutDown();
        }
    }

    /** What is open in the current session, if there is one. */
    synchronized Optional<Belongings> belongings() {
        return Optional.ofNullable(session).map(current -> current.belongings);
    }

    boolean isLost() {
        return loss.get() != null;
    }

    void requireWorking() {
        String cause = loss.get();
        if (cause != null) {
            throw new Failure(ErrorClass.DEVICE_LOST, cause);
        }
    }

    /** Puts a failure in the API's terms. This may withdraw services, so the caller holds no lock. */
    GpuException explain(String operation, Failure failure) {
        notice(failure);
        String cause = loss.get();
        if (cause == null) {
            return new GpuException(failure.errorClass(), operation, toString(), failure.detail(), null);
        }
        String detail = "the device is lost, and the JVM must restart before it can be used again: " + cause;
        return new GpuException(ErrorClass.DEVICE_LOST, operation, toString(), detail, null);
    }

    /** Takes a step of cleaning up, which has nobody to throw to. */
    void quietly(Runnable step) {
        try {
            step.run();
        } catch (Failure failure) {
            if (!isLost()) {
                warn(String.valueOf(explain("close", failure).getMessage()));
            }
        }
    }

    @Override
    public String toString() {
        return info.provider() + " device " + info.index();
    }

    private static String copy(Memory from, Memory to) {
        boolean fromDevice = from.storage() instanceof DeviceMemory;
        if (to.storage() instanceof DeviceMemory) {
            return fromDevice ? "copy on device" : "copy to device";
        }
        return fromDevice ? "copy to host" : "copy on host";
    }

    private void notice(Failure failure) {
        if (failure.errorClass() == ErrorClass.DEVICE_LOST && loss.compareAndSet(null, failure.detail())) {
            onLoss.accept(this);
        }
    }

    private void admit(Owner owner) {
        requireWorking();
        if (ended || owner.isReleased()) {
            throw new Failure(ErrorClass.STALE, "the service has been released or withdrawn; get the current one");
        }
    }
}
