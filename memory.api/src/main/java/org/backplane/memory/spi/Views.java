package org.backplane.memory.spi;

import java.lang.invoke.VarHandle;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** A byte buffer seen as each primitive type. Views are kept, so that a repeated copy allocates nothing. */
final class Views {
    private static final int KINDS = Primitive.values().length;

    private final ByteBuffer bytes;
    private final @Nullable Buffer[] typed = new Buffer[KINDS * Long.BYTES];

    Views(ByteBuffer bytes) {
        this.bytes = bytes;
    }

    /** A view in which an element starts at {@code offset}; its index is the offset divided by the element's size. */
    Buffer as(Primitive type, long offset) {
        int skew = (int) offset & (type.bytes() - 1);
        int slot = skew * KINDS + type.ordinal();
        Buffer view = typed[slot];
        if (view == null) {
            view = type.view(bytes.slice(skew, bytes.limit() - skew).order(ByteOrder.nativeOrder()));
            // Threads may race to make equal views, but none may see one half made.
            VarHandle.storeStoreFence();
            typed[slot] = view;
        }
        return view;
    }
}
