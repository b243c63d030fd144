package org.backplane.mpi.core;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Finds handles for fields that need a memory order other than plain or volatile. */
final class Fields {
    private Fields() {}

    static VarHandle handle(MethodHandles.Lookup owner, String name, Class<?> type) {
        try {
            return owner.findVarHandle(owner.lookupClass(), name, type);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(name, e);
        }
    }
}
