package org.backplane.mpi.local;

import org.backplane.memory.Span;
import org.backplane.memory.spi.BufferMemory;
import org.backplane.memory.spi.Memory;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Step;
import org.jspecify.annotations.Nullable;

/** Refuses a buffer that a peer's thread could not copy, before any message is matched with it. One thread uses it. */
final class Admission {
    private final Memory sample = Span.of(new byte[Long.BYTES]).memory();

    void check(Step step) {
        check(step.send());
        check(step.receive());
        if (step.kind().isListed()) {
            step.sends().forEach(this::check);
            step.receives().forEach(this::check);
        }
    }

    void check(@Nullable Span<?> span) {
        if (span != null && span.memory().storage() instanceof BufferMemory buffer && span.count() > 0) {
            check(span, buffer);
        }
    }

    private void check(Span<?> span, BufferMemory buffer) {
        if (buffer.isConfined()) {
            throw refusal(
                    span, "is confined to one thread, but embedded ranks copy each other's; use Arena.ofShared()");
        }
        try {
            Memory.copyRetained(buffer, 0, sample, 0, buffer.unit().bytes());
        } catch (IllegalStateException closed) {
            throw refusal(span, "is closed; close its arena only after its last use");
        }
    }

    private static Failure refusal(Span<?> span, String problem) {
        return new Failure(ErrorClass.BUFFER, "the span of " + span + " " + problem);
    }
}
