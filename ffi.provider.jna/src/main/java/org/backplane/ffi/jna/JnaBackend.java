package org.backplane.ffi.jna;

import com.sun.jna.Callback;
import com.sun.jna.CallbackReference;
import com.sun.jna.CallbackThreadInitializer;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.OptionalLong;
import org.backplane.ffi.core.Backend;
import org.backplane.ffi.core.JnaStubs;

/** Calls C through JNA's direct mapping. */
final class JnaBackend implements Backend {
    @Override
    public OptionalLong systemFunction(String name) {
        NativeLibrary process = NativeLibrary.getProcess();
        try {
            return OptionalLong.of(Pointer.nativeValue(process.getFunction(name)));
        } catch (UnsatisfiedLinkError absent) {
            return OptionalLong.empty();
        }
    }

    @Override
    public MethodHandle downcall(long address, MethodType type) {
        return JnaStubs.downcall(address, type);
    }

    @Override
    public Upcall upcall(MethodHandle target) {
        Callback callback = (Callback) JnaStubs.callback(target);
        // A library's thread must not keep the JVM from exiting.
        Native.setCallbackThreadInitializer(callback, new CallbackThreadInitializer(true, true));
        return new Upcall(Pointer.nativeValue(CallbackReference.getFunctionPointer(callback)), callback);
    }

    @Override
    public ByteBuffer view(long address, int bytes) {
        return new Pointer(address).getByteBuffer(0, bytes);
    }

    @Override
    public long address(Buffer direct) {
        try {
            return Pointer.nativeValue(Native.getDirectBufferPointer(direct));
        } catch (IllegalArgumentException noAddress) {
            // An empty mapped file has none.
            return 0;
        }
    }
}
