package org.backplane.it.misuse;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.AnyCommunicator;
import org.backplane.mpi.AnyWindow;
import org.backplane.mpi.Assertion;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Exposure;
import org.backplane.mpi.Message;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.MpiException;
import org.backplane.mpi.ObjectMessages;
import org.backplane.mpi.PointToPoint;
import org.backplane.mpi.Request;
import org.jspecify.annotations.Nullable;

/** Plays the other side in advance, since the only rank of a job would rightly wait for good for one. */
final class Peer {
    /** No argument has it, so that only a wildcard takes such a message. */
    private static final int SPARE_TAG = 77;

    private static final int POLLS = 100;
    private static final int MISSES = 10;

    private final Pool pool;
    private final Span<Byte> sink = Span.of(new byte[Stock.MOST_ELEMENTS * Long.BYTES]);
    private @Nullable Request posted;

    Peer(Pool pool) {
        this.pool = pool;
    }

    /** Returns false if the call could not be kept from waiting. It may change the arguments. */
    boolean prepare(Method method, Object receiver, @Nullable Object[] arguments) {
        String name = method.getName();
        Class<?> owner = method.getDeclaringClass();
        if (name.startsWith("send")
                && arguments.length > 0
                && arguments[0] instanceof Span<?> data
                && isOnMpich(receiver)) {
            // MPI forbids a pending receive into a span that is being sent, and MPICH ends the job for it.
            arguments[0] = Span.allocate(data.type(), data.count());
        }
        if (owner == AnyWindow.class && name.matches("post|start") && arguments[1] instanceof Assertion[] promised) {
            // This promise is about the other side's call, which waits for good if it is false.
            arguments[1] = Arrays.stream(promised)
                    .filter(each -> each != Assertion.NO_CHECK)
                    .toArray(Assertion[]::new);
        }
        if (receiver instanceof Exposure exposure && name.equals("close")) {
            return complete(exposure);
        }
        try {
            if (owner == PointToPoint.class || owner == ObjectMessages.class) {
                prepareMessage(pool.origin(receiver, AnyCommunicator.class).orElseThrow(), name, arguments);
            } else if (owner == AnyWindow.class && name.equals("start")) {
                // An exposure is good for one start.
                pool.newestFirst(Exposure.class).forEach(Peer::isOver);
            }
        } catch (MpiException refused) {
            // The call will be refused for the same reason, unless the send buffer has been given too little room.
            return refused.errorClass() != ErrorClass.RESOURCE;
        }
        if (owner.getPackageName().endsWith("mpi") && name.matches("await.*|flush|communicator")) {
            Thread.currentThread().interrupt();
        }
        return true;
    }

    void withdraw() {
        if (posted != null) {
            posted.cancel();
            posted = null;
        }
    }

    /** Makes the access that an exposure waits for, and returns whether that has ended it. */
    boolean complete(Exposure exposure) {
        AnyWindow<?> window = pool.origin(exposure, AnyWindow.class).orElseThrow();
        try {
            if (!isOver(exposure)) {
                window.start(window.group()).close();
            }
            return isOver(exposure);
        } catch (MpiException conflict) {
            return false;
        }
    }

    static void drain(AnyCommunicator communicator, int tag) {
        // Intel MPI shows a message that is on its way only after a few calls.
        for (int misses = 0; misses < MISSES; ) {
            Optional<Message> message = communicator.tryMatch(ElementType.BYTE, 0, tag);
            message.ifPresent(Message::close);
            misses = message.isPresent() ? 0 : misses + 1;
        }
    }

    private void prepareMessage(AnyCommunicator communicator, String name, @Nullable Object[] arguments) {
        int last = arguments.length - 1;
        if (name.matches("send|sendReceive") && arguments[2] instanceof Integer tag) {
            drain(communicator, tag);
            posted = communicator.async().receive(sink, 0, tag);
            if (name.equals("sendReceive") && tag.equals(arguments[last])) {
                arguments[last] = Mpi.ANY_TAG;
            }
        }
        if (name.matches("receive|sendReceive|probe|match") && arguments[last] instanceof Integer tag) {
            boolean any = tag == Mpi.ANY_TAG;
            // Receives that are pending take the first messages.
            while (communicator
                    .tryProbe(ElementType.BYTE, 0, any ? SPARE_TAG : tag)
                    .isEmpty()) {
                communicator.async().send(Span.of(new int[1]), 0, any ? SPARE_TAG : tag);
            }
        }
    }

    private boolean isOnMpich(Object handle) {
        try {
            return pool.origin(handle, Mpi.class)
                    .filter(mpi -> mpi.provider().matches("mpich|abi"))
                    .isPresent();
        } catch (MpiException gone) {
            return false;
        }
    }

    private static boolean isOver(Exposure exposure) {
        try {
            // A library may need several calls to notice that the access has ended.
            return IntStream.range(0, POLLS).anyMatch(poll -> exposure.test());
        } catch (MpiException gone) {
            return true;
        }
    }
}
