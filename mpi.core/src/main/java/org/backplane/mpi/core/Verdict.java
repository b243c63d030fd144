package org.backplane.mpi.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.spi.Failure;
import org.jspecify.annotations.Nullable;

/** Lets one rank tell the others, within an operation of several calls, whether it can go on. */
final class Verdict {
    private static final int ACCEPTED = -1;

    private Verdict() {}

    /** Throws the root's failure on every rank, if it has one. Collective. */
    static void share(Communicator group, @Nullable Failure own, int root) {
        share(group, own, root, "");
    }

    /** The same, with words that the other ranks put before the root's message. */
    static void share(Communicator group, @Nullable Failure own, int root, String origin) {
        byte[] text =
                own == null ? new byte[0] : String.valueOf(own.getMessage()).getBytes(UTF_8);
        int[] verdict = {own == null ? ACCEPTED : own.errorClass().ordinal(), text.length};
        group.broadcast(Span.of(verdict), root);
        if (verdict[0] != ACCEPTED) {
            text = Arrays.copyOf(text, verdict[1]);
            group.broadcast(Span.of(text), root);
            throw own != null ? own : new Failure(ErrorClass.values()[verdict[0]], origin + new String(text, UTF_8));
        }
    }
}
