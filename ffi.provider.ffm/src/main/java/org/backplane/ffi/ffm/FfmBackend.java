package org.backplane.ffi.ffm;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.OptionalLong;
import org.backplane.ffi.core.Backend;

/** Calls C through the JDK's linker. No call is marked critical, since that would hold up the collector. */
@SuppressWarnings("restricted")
final class FfmBackend implements Backend {
    private static final Map<Class<?>, MemoryLayout> LAYOUTS = Map.of(
            byte.class, ValueLayout.JAVA_BYTE,
            short.class, ValueLayout.JAVA_SHORT,
            int.class, ValueLayout.JAVA_INT,
            long.class, ValueLayout.JAVA_LONG,
            float.class, ValueLayout.JAVA_FLOAT,
            double.class, ValueLayout.JAVA_DOUBLE);

    @Override
    public OptionalLong systemFunction(String name) {
        MemorySegment function =
                Linker.nativeLinker().defaultLookup().find(name).orElse(null);
        return function == null ? OptionalLong.empty() : OptionalLong.of(function.address());
    }

    @Override
    public MethodHandle downcall(long address, MethodType type) {
        return Linker.nativeLinker().downcallHandle(MemorySegment.ofAddress(address), descriptor(type));
    }

    @Override
    public Upcall upcall(MethodHandle target) {
        MemorySegment stub = Linker.nativeLinker().upcallStub(target, descriptor(target.type()), Arena.ofAuto());
        return new Upcall(stub.address(), stub);
    }

    @Override
    public ByteBuffer view(long address, int bytes) {
        return MemorySegment.ofAddress(address).reinterpret(bytes).asByteBuffer();
    }

    @Override
    public long address(Buffer direct) {
        return MemorySegment.ofBuffer(direct.duplicate().clear()).address();
    }

    private static FunctionDescriptor descriptor(MethodType type) {
        MemoryLayout[] parameters = new MemoryLayout[type.parameterCount()];
        for (int i = 0; i < parameters.length; i++) {
            parameters[i] = LAYOUTS.get(type.parameterType(i));
        }
        MemoryLayout result = LAYOUTS.get(type.returnType());
        return result == null ? FunctionDescriptor.ofVoid(parameters) : FunctionDescriptor.of(result, parameters);
    }
}
