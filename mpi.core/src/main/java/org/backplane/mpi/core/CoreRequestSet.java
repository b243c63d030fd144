package org.backplane.mpi.core;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.backplane.diagnosis.Observation;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.MpiException;
import org.backplane.mpi.Request;
import org.backplane.mpi.RequestSet;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Transfer;

/**
 * Requests in the order in which they were added. A reported one keeps its slot until the arrays are full, so that
 * reporting moves nothing.
 */
final class CoreRequestSet implements RequestSet {
    /** Waiting for all looks at so many at a time, which keeps its cost linear in their number. */
    private static final int WINDOW = 32;

    /** Arrays of this length are renewed when they are empty, since storing into young ones spares the collector. */
    private static final int RENEW_FROM = 16;

    private static final int RENEW_UP_TO = 256;

    private static final int REPORTED = -1;

    private final AbstractCommunicator home;

    /** That of the requests, which changes at a switch. */
    private Session session;

    private CoreRequest[] requests;
    private Transfer[] transfers;
    private int[] indices;

    /** The slots in use are those from {@code first} up to {@code end}. */
    private int first;

    private int end;
    private int size;
    private int nextIndex;

    /** Whether the set has had persistent requests, whose users count on it not to allocate. */
    private boolean persistent;

    CoreRequestSet(AbstractCommunicator home, Request[] initial) {
        this.home = home;
        this.session = home.link.session;
        this.requests = new CoreRequest[Math.max(initial.length, 4)];
        this.transfers = new Transfer[requests.length];
        this.indices = new int[requests.length];
        for (Request request : initial) {
            add(request);
        }
    }

    @Override
    public int add(Request request) {
        if (!(request instanceof CoreRequest own) || own.owner.link.session != home.link.session) {
            throw refused("add", "the request is " + request + ", which does not come from this provider");
        }
        if (end == requests.length) {
            makeRoom();
        }
        int index = nextIndex++ & Integer.MAX_VALUE;
        persistent |= own instanceof CorePersistent;
        requests[end] = own;
        indices[end++] = index;
        size++;
        return index;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public void awaitAll() {
        observeAll(Waiting.FOREVER);
    }

    @Override
    public boolean awaitAll(Duration timeout) {
        return observeAll(Waiting.nanos(timeout));
    }

    @Override
    public Completion awaitAny() {
        if (size == 0) {
            throw refused("awaitAny", "the set is empty, so it would wait for ever; add a request first");
        }
        return report(awaitOne("awaitAny", Waiting.FOREVER));
    }

    @Override
    public Optional<Completion> awaitAny(Duration timeout) {
        int slot = awaitOne("awaitAny", Waiting.nanos(timeout));
        return slot < end ? Optional.of(report(slot)) : Optional.empty();
    }

    @Override
    public List<Completion> awaitSome() {
        return awaitSome(Waiting.FOREVER);
    }

    @Override
    public List<Completion> awaitSome(Duration timeout) {
        return awaitSome(Waiting.nanos(timeout));
    }

    private boolean observeAll(long timeout) {
        try (Observation seen = Observations.of(session, "awaitAll")) {
            return awaitAll(timeout);
        }
    }

    private boolean awaitAll(long timeout) {
        long start = Waiting.start(timeout);
        long round = 0;
        for (int at = first; at < end; ) {
            int to = Math.min(at + WINDOW, end);
            at = poll(at, to);
            if (at < to
                    && !Waiting.pause(
                            requests[at].transfer, round++, start, timeout, requests[at].session, "awaitAll")) {
                return false;
            }
        }
        MpiException failure = null;
        for (int slot = first; slot < end; slot++) {
            MpiException own = indices[slot] == REPORTED ? null : requests[slot].failure();
            if (failure == null) {
                failure = own;
            } else if (own != null) {
                failure.addSuppressed(own);
            }
        }
        clear();
        if (failure != null) {
            throw failure;
        }
        return true;
    }

    private List<Completion> awaitSome(long timeout) {
        poll(first, end);
        List<Completion> completed = new ArrayList<>();
        for (int slot = awaitOne("awaitSome", timeout); slot < end; slot = nextDone(slot + 1)) {
            completed.add(report(slot));
        }
        return completed;
    }

    /** Returns the slot of a request that is done, or {@code end}. Those known to be done go first, so none starves. */
    private int awaitOne(String operation, long timeout) {
        try (Observation seen = Observations.of(session, operation)) {
            long start = Waiting.start(timeout);
            int slot = nextDone(first);
            for (long round = 0; slot == end && size > 0; round++) {
                poll(first, end);
                slot = nextDone(first);
                if (slot == end && !pause(round, Waiting.left(start, timeout, session, operation))) {
                    break;
                }
            }
            return slot;
        }
    }

    /** Pauses for any of the requests, and returns whether there is time for another poll. */
    private boolean pause(long round, long left) {
        if (left > 0 && !session.backend.await(transfers, first, end, left)) {
            Waiting.backOff(round);
        }
        return left > 0;
    }

    /** Polls a range, and returns the slot of the first request that is not done, or {@code to}. */
    private int poll(int from, int to) {
        int pending = session.progress.poll(requests, transfers, from, to);
        if (pending >= 0) {
            return pending;
        }
        pending = to;
        for (int slot = to - 1; slot >= from; slot--) {
            if (!requests[slot].poll()) {
                session = requests[slot].session;
                pending = slot;
            }
            transfers[slot] = requests[slot].transfer;
        }
        return pending;
    }

    private int nextDone(int from) {
        for (int slot = from; slot < end; slot++) {
            if (indices[slot] != REPORTED && requests[slot].isDone()) {
                return slot;
            }
        }
        return end;
    }

    private Completion report(int slot) {
        Completion completion = new Completion(indices[slot], requests[slot]);
        indices[slot] = REPORTED;
        // A persistent request may start again, and must then not be waited for in this slot.
        requests[slot] = requests[slot].owner.completed;
        transfers[slot] = Transfer.SENT;
        while (first < end && indices[first] == REPORTED) {
            first++;
        }
        if (--size == 0) {
            clear();
        }
        return completion;
    }

    private void clear() {
        first = 0;
        end = 0;
        size = 0;
        nextIndex = 0;
        if (requests.length >= RENEW_FROM && !persistent) {
            requests = new CoreRequest[Math.min(requests.length, RENEW_UP_TO)];
            transfers = new Transfer[requests.length];
        }
    }

    /** Closes the gaps, and leaves at least as many slots free as are in use. */
    private void makeRoom() {
        int kept = 0;
        for (int slot = first; slot < end; slot++) {
            if (indices[slot] != REPORTED) {
                requests[kept] = requests[slot];
                transfers[kept] = transfers[slot];
                indices[kept++] = indices[slot];
            }
        }
        first = 0;
        end = kept;
        if (kept > requests.length / 2) {
            requests = Arrays.copyOf(requests, 2 * kept);
            transfers = Arrays.copyOf(transfers, 2 * kept);
            indices = Arrays.copyOf(indices, 2 * kept);
        }
    }

    private MpiException refused(String operation, String detail) {
        return new Failure(ErrorClass.REQUEST, detail).in(operation, session.world.rank);
    }
}
