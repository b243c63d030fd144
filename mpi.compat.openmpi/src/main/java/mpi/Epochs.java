package mpi;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.backplane.mpi.Access;
import org.backplane.mpi.AnyWindow;
import org.backplane.mpi.Assertion;
import org.backplane.mpi.Epoch;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Exposure;
import org.backplane.mpi.FenceEpoch;
import org.backplane.mpi.LockEpoch;
import org.backplane.mpi.LockMode;
import org.backplane.mpi.compat.Refusal;
import org.jspecify.annotations.Nullable;

/** The open epochs of a window, which MPI's calls name only by their target. */
final class Epochs {
    private static final Map<Integer, Assertion> ASSERTIONS = Map.of(
            MPI.MODE_NOCHECK,
            Assertion.NO_CHECK,
            MPI.MODE_NOSTORE,
            Assertion.NO_STORE,
            MPI.MODE_NOPUT,
            Assertion.NO_PUT,
            MPI.MODE_NOPRECEDE,
            Assertion.NO_PRECEDE,
            MPI.MODE_NOSUCCEED,
            Assertion.NO_SUCCEED);

    private final AnyWindow<?> window;
    private final Map<Integer, LockEpoch<?>> locks = new ConcurrentHashMap<>();
    private volatile @Nullable FenceEpoch<?> fenced;
    private volatile @Nullable Epoch<?> started;
    private volatile @Nullable Exposure exposure;
    private volatile @Nullable LockEpoch<?> lockOfAll;

    Epochs(AnyWindow<?> window) {
        this.window = window;
    }

    void fence(int bits) {
        FenceEpoch<?> epoch = fenced;
        if (epoch == null) {
            fenced = window.fence(assertions(bits));
        } else {
            epoch.fence(assertions(bits));
        }
        if ((bits & MPI.MODE_NOSUCCEED) != 0) {
            leaveFence();
        }
    }

    /** A program does not say which fence is its last: that shows when it does something else. */
    void leaveFence() {
        FenceEpoch<?> epoch = fenced;
        if (epoch != null) {
            epoch.leave();
            fenced = null;
        }
    }

    void start(org.backplane.mpi.Group targets, int bits) {
        leaveFence();
        started = window.start(targets, assertions(bits));
    }

    void complete() {
        open(started, "start").close();
        started = null;
    }

    void post(org.backplane.mpi.Group origins, int bits) {
        leaveFence();
        exposure = window.post(origins, assertions(bits));
    }

    void await() {
        open(exposure, "post").close();
        exposure = null;
    }

    boolean test() {
        boolean over = open(exposure, "post").test();
        if (over) {
            exposure = null;
        }
        return over;
    }

    void lock(int target, LockMode mode, int bits) {
        leaveFence();
        if (target != MPI.PROC_NULL) {
            locks.put(target, window.lock(target, mode, assertions(bits)));
        }
    }

    void unlock(int target) {
        if (target != MPI.PROC_NULL) {
            open(locks.remove(target), "lock").close();
        }
    }

    void lockAll(int bits) {
        leaveFence();
        lockOfAll = window.lockAll(assertions(bits));
    }

    void unlockAll() {
        open(lockOfAll, "lockAll").close();
        lockOfAll = null;
    }

    LockEpoch<?> locked(int target) {
        return open(lockOf(target), "lock or lockAll");
    }

    List<LockEpoch<?>> allLocked() {
        return lockOfAll != null || locks.isEmpty()
                ? List.of(open(lockOfAll, "lock or lockAll"))
                : List.copyOf(locks.values());
    }

    Access<Object> covering(int target) {
        Epoch<?> epoch = started != null ? started : fenced;
        return open(epoch != null ? epoch : lockOf(target), "fence, start, lock or lockAll")
                .untyped();
    }

    private @Nullable LockEpoch<?> lockOf(int target) {
        if (lockOfAll != null) {
            return lockOfAll;
        }
        return target == MPI.PROC_NULL ? locks.values().stream().findAny().orElse(null) : locks.get(target);
    }

    private static <E> E open(@Nullable E epoch, String opener) {
        if (epoch == null) {
            throw Refusal.of(ErrorClass.EPOCH, "the window has no epoch for this call; call " + opener + " first");
        }
        return epoch;
    }

    private static Assertion[] assertions(int bits) {
        return ASSERTIONS.entrySet().stream()
                .filter(entry -> (bits & entry.getKey()) != 0)
                .map(Map.Entry::getValue)
                .toArray(Assertion[]::new);
    }
}
