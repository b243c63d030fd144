package org.backplane.mpi.core;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Group;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Op;
import org.backplane.mpi.Reduction;
import org.backplane.mpi.UserReduction;
import org.backplane.mpi.spi.Envelope;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.WireType;
import org.jspecify.annotations.Nullable;

/** The checks of single arguments. Messages are built out of line, so that each check is small enough to inline. */
final class Checks {
    /** What the shortest of the vendors' limits leaves after the NUL. */
    private static final int LONGEST_NAME = 63;

    private Checks() {}

    static void destination(Link link, int destination) {
        if (!isBelow(destination, link.peers) && destination != Mpi.NO_RANK) {
            throw notAPeer(ErrorClass.RANK, "destination", destination, link, " or Mpi.NO_RANK");
        }
    }

    static void source(Link link, int source) {
        if (!isBelow(source, link.peers) && source != Mpi.ANY_SOURCE && source != Mpi.NO_RANK) {
            throw notAPeer(ErrorClass.RANK, "source", source, link, ", Mpi.ANY_SOURCE or Mpi.NO_RANK");
        }
    }

    static void root(Link link, int root) {
        if (!isBelow(root, link.peers) && !(link.inter && (root == Mpi.ROOT || root == Mpi.NO_RANK))) {
            throw notAPeer(ErrorClass.ROOT, "root", root, link, link.inter ? ", Mpi.ROOT or Mpi.NO_RANK" : "");
        }
    }

    /** A peer for which no special value will do. */
    static void peer(Link link, String argument, int rank) {
        if (!isBelow(rank, link.peers)) {
            throw notAPeer(ErrorClass.RANK, argument, rank, link, "");
        }
    }

    static void sendTag(Link link, int tag) {
        if (tag < 0 || tag > link.session.maxTag) {
            throw notATag(tag, link, "");
        }
    }

    static void receiveTag(Link link, int tag) {
        if ((tag < 0 || tag > link.session.maxTag) && tag != Mpi.ANY_TAG) {
            throw notATag(tag, link, " or Mpi.ANY_TAG");
        }
    }

    static void writable(Span<?> span, String argument) {
        if (span.isReadOnly()) {
            throw span(ErrorClass.BUFFER, argument, span, "is read-only; receive into a writable span");
        }
    }

    static void apart(Span<?> send, Span<?> receive) {
        if (send.overlaps(receive)) {
            throw Failure.overlap();
        }
    }

    /** Keeps a span's memory alive until {@link #release}. */
    static void retain(@Nullable Span<?> span, String argument) {
        if (span != null && !span.memory().retain()) {
            throw closed(argument, span);
        }
    }

    /** Retains both spans, or neither. */
    static void retain(@Nullable Span<?> send, String sendName, @Nullable Span<?> receive, String receiveName) {
        retain(send, sendName);
        try {
            retain(receive, receiveName);
        } catch (Failure closed) {
            release(send);
            throw closed;
        }
    }

    static void release(@Nullable Span<?> span) {
        if (span != null) {
            span.memory().release();
        }
    }

    /** The table of section 5.9.2. */
    static void reduction(@Nullable Reduction reduction, @Nullable Span<?> data) {
        if (!(reduction instanceof Op op)) {
            userReduction(reduction, data);
        } else if (data != null && !WireType.of(data.type()).supports(op)) {
            throw undefined(op, data.type());
        }
    }

    /** The number of elements in a message, which must be a whole number. */
    static long wholeElements(Envelope message, ElementType<?> type) {
        long count = WireType.elements(type, message.bytes());
        if (count * WireType.payload(type) != message.bytes()) {
            throw notWhole(message, type);
        }
        return count;
    }

    /** A name for a communicator or a window. */
    static String name(String name) {
        if (name.getBytes(StandardCharsets.UTF_8).length > LONGEST_NAME || name.indexOf(0) >= 0) {
            throw new Failure(ErrorClass.ARGUMENT, "the name must have at most " + LONGEST_NAME + " bytes, and no NUL");
        }
        return name;
    }

    /** The ranks that a group's members have in that of a communicator or a window. */
    static int[] ranksIn(Group part, Group whole, String holder) {
        int[] ranks = part.translate(IntStream.range(0, part.size()).toArray(), whole);
        if (Arrays.stream(ranks).anyMatch(rank -> rank == Mpi.NO_RANK)) {
            throw new Failure(
                    ErrorClass.GROUP,
                    "the group has members outside the " + holder + ": " + part.difference(whole)
                            + "; pass a part of the " + holder + "'s own group");
        }
        return ranks;
    }

    /** A failure that says where it has happened, if that has a name. */
    static Failure within(String name, Failure failure) {
        return name.isEmpty()
                ? failure
                : new Failure(failure.errorClass(), "in '" + name + "', " + failure.getMessage(), failure.getCause());
    }

    static Failure closed(String argument, Span<?> span) {
        return span(ErrorClass.BUFFER, argument, span, "is closed; close memory only after its last use");
    }

    static Failure span(ErrorClass errorClass, String argument, Span<?> span, String problem) {
        return new Failure(errorClass, "the span '" + argument + "' (" + span + ") " + problem);
    }

    private static void userReduction(@Nullable Reduction reduction, @Nullable Span<?> data) {
        if (!(reduction instanceof UserReduction<?> own)) {
            throw new Failure(ErrorClass.OP, "op is " + reduction + "; use a constant of Op, or a UserReduction");
        }
        if (data != null && data.type() != own.type()) {
            throw new Failure(ErrorClass.OP, "op is " + own + ", but the data is " + data + "; make the types equal");
        }
    }

    private static boolean isBelow(int rank, int limit) {
        return rank >= 0 && rank < limit;
    }

    private static Failure notAPeer(ErrorClass errorClass, String argument, int rank, Link link, String others) {
        String given = switch (rank) {
            case Mpi.ANY_SOURCE -> "Mpi.ANY_SOURCE";
            case Mpi.NO_RANK -> "Mpi.NO_RANK";
            case Mpi.ROOT -> "Mpi.ROOT";
            default -> Integer.toString(rank);
        };
        return new Failure(
                errorClass,
                argument + " " + given + " is not a rank of the " + (link.inter ? "remote group" : "communicator")
                        + "; use 0 to " + (link.peers - 1) + others);
    }

    private static Failure notATag(int tag, Link link, String others) {
        return new Failure(
                ErrorClass.TAG,
                "tag " + (tag == Mpi.ANY_TAG ? "Mpi.ANY_TAG" : tag) + " is out of range; use 0 to "
                        + link.session.maxTag + others);
    }

    static Failure undefined(Op op, ElementType<?> type) {
        return new Failure(
                ErrorClass.OP,
                "op " + op + " is not defined for " + type + " elements; use a UserReduction"
                        + (WireType.of(type) == WireType.OPAQUE
                                ? ""
                                : ", or one of " + WireType.of(type).reductions()));
    }

    private static Failure notWhole(Envelope message, ElementType<?> type) {
        return new Failure(
                ErrorClass.TYPE,
                "the message from rank " + message.source() + " with tag " + message.tag() + " has " + message.bytes()
                        + " bytes, which are not whole " + type + " elements; use the type that was sent");
    }
}
