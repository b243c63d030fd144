package org.backplane.gpu.core;

import org.backplane.gpu.ErrorClass;
import org.backplane.gpu.spi.Failure;
import org.backplane.memory.Span;
import org.backplane.memory.spi.Memory;

/** The checks that several operations share. */
final class Refusals {
    private Refusals() {}

    static Failure argument(String detail) {
        return new Failure(ErrorClass.ARGUMENT, detail);
    }

    static Failure stale(String what) {
        return new Failure(
                ErrorClass.STALE,
                what + " is stale: it was closed, or its device was reset, or its service has gone; make a new one");
    }

    /** Keeps a span's memory alive until it is released. */
    static void retain(Memory memory) {
        if (!memory.retain()) {
            throw stale("a span of " + memory);
        }
    }

    static void requireWritable(Span<?> span) {
        if (span.isReadOnly()) {
            throw argument("the target, " + span + ", is read-only");
        }
    }

    /** A device faults on an element that is not aligned, and on CUDA never recovers. */
    static void requireAligned(Span<?> span, int alignment) {
        if (span.offset() % alignment != 0) {
            throw argument("the span of " + span + " starts at byte " + span.offset() + ", which is not a multiple of "
                    + alignment + "; slice it at such a multiple");
        }
    }
}
