package org.backplane.mpi.libmpi;

import java.util.Collections;
import java.util.Objects;
import java.util.Set;
import org.backplane.memory.Span;
import org.backplane.memory.host.Block;
import org.backplane.memory.spi.Memory;
import org.backplane.mpi.Blocks;
import org.backplane.mpi.Op;
import org.backplane.mpi.spi.Collective;
import org.backplane.mpi.spi.Step;
import org.backplane.mpi.spi.WireType;
import org.jspecify.annotations.Nullable;

/** Changes the arguments of a collective call so that it avoids a library's faults. */
final class Detours {
    private static final Set<Quirk> FAULTS = Set.of(
            Quirk.CRASHES_IN_PLACE,
            Quirk.CUTS_PAIRS,
            Quirk.IGNORES_LONE_OFFSET,
            Quirk.SKIPS_EMPTY_CALLS,
            Quirk.SWAPS_BLOCKS_WRONGLY,
            Quirk.WANTS_UNUSED_BUFFER);

    private final NativeContext context;
    private final Library library;

    /** A buffer that the library wants but does not use, or the copy of one that it cannot use in place. */
    private @Nullable Block spare;

    /** How many bytes of the data are in the spare block. */
    private long copied;

    private @Nullable BytewisePair pair;

    private Detours(NativeContext context) {
        this.context = context;
        this.library = context.library;
    }

    /** Null if the library needs none. */
    static @Nullable Detours of(NativeContext context) {
        return Collections.disjoint(context.library.quirks, FAULTS) ? null : new Detours(context);
    }

    void take(CollectiveArguments call, Span<?> data) {
        if (call.kind == Collective.ALL_GATHER_V && context.isAlone() && has(Quirk.IGNORES_LONE_OFFSET)) {
            call.kind = Collective.GATHER_V;
            call.root = 0;
        }
        boolean reduces = call.kind == Collective.REDUCE;
        boolean lacksBuffer = call.kind == Collective.EXCLUSIVE_SCAN ? call.to == 0 : reduces && call.from == 0;
        boolean copies = reduces
                && call.from == library.value(Constant.MPI_IN_PLACE)
                && call.root != 0
                && has(Quirk.CRASHES_IN_PLACE);
        if (copies || (lacksBuffer && has(Quirk.WANTS_UNUSED_BUFFER))) {
            Block block = Operand.borrow(library.access, data.bytes());
            spare = block;
            call.from = copies || call.from == 0 ? block.address() : call.from;
            call.to = call.to == 0 ? block.address() : call.to;
            copied = copies ? data.bytes() : 0;
            refill(data);
        } else if (!call.kind.reduces() && library.cutsPairs(data) && call.type == library.type(data)) {
            pair = BytewisePair.of(library, data.type());
            call.type = pair.handle();
        }
    }

    void takeWithoutBlocking(CollectiveArguments call, Step step) {
        Blocks blocks = step.sendBlocks();
        Span<?> data = step.send();
        if (data != null
                && data == step.receive()
                && call.kind == Collective.ALL_TO_ALL_V
                && has(Quirk.SWAPS_BLOCKS_WRONGLY)) {
            copied = Objects.requireNonNull(blocks).extent() * data.type().bytes();
            spare = Operand.borrow(library.access, copied);
            call.from = spare.address();
            refill(data);
        }
        boolean rooted = call.kind == Collective.BROADCAST || call.kind == Collective.REDUCE;
        if (rooted && call.out == 0 && context.remoteSize() > 0 && has(Quirk.SKIPS_EMPTY_CALLS)) {
            end();
            Block block = Operand.borrow(library.access, 2L * Integer.BYTES);
            spare = block;
            call.from = block.address();
            call.to = block.address() + Integer.BYTES;
            call.out = 1;
            call.type = library.type(WireType.INT);
            call.op = library.op(Op.SUM);
        }
    }

    void refill(Span<?> data) {
        if (copied > 0 && spare != null) {
            Memory.copyRetained(data.memory(), data.offset(), spare, 0, copied);
        }
    }

    void end() {
        if (spare != null) {
            spare.giveBack();
            spare = null;
            copied = 0;
        }
        if (pair != null) {
            pair.close();
            pair = null;
        }
    }

    private boolean has(Quirk quirk) {
        return library.quirks.contains(quirk);
    }
}
