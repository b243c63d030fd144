package org.backplane.mpi.libmpi;

import java.util.ArrayDeque;
import java.util.Deque;
import org.backplane.mpi.UserReduction;

/** A library's {@link Operator operators} that no call is using. It is thread-safe. */
final class Operators {
    /** A library has room for few operations, so a burst of them is not kept. */
    private static final int MOST_IDLE = 16;

    private final Library library;
    private final Deque<Operator> commutative = new ArrayDeque<>(0);
    private final Deque<Operator> ordered = new ArrayDeque<>(0);

    Operators(Library library) {
        this.library = library;
    }

    Operator borrow(UserReduction<?> reduction) {
        Operator operator;
        synchronized (this) {
            operator = (reduction.isCommutative() ? commutative : ordered).poll();
        }
        if (operator == null) {
            operator = new Operator(library, reduction.isCommutative());
        }
        operator.serve(reduction);
        return operator;
    }

    void give(Operator operator, boolean isCommutative) {
        synchronized (this) {
            Deque<Operator> idle = isCommutative ? commutative : ordered;
            if (idle.size() < MOST_IDLE) {
                idle.push(operator);
                return;
            }
        }
        operator.free();
    }

    synchronized void clear() {
        commutative.forEach(Operator::free);
        ordered.forEach(Operator::free);
        commutative.clear();
        ordered.clear();
    }
}
