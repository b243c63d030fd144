package org.backplane.ffi.core;

import static java.lang.invoke.MethodType.methodType;

import com.sun.jna.Callback;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.SymbolProvider;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Map;
import java.util.function.Consumer;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Generates the classes through which JNA calls and is called.
 *
 * <p>JNA never lets go of a class that it has seen, so they are defined in JNA's own loader and refer to nothing of
 * Backplane. Each is named after what it does, so that a refreshed bundle finds it again.
 */
public final class JnaStubs {
    /** Differs between copies of JNA, since a loader that lacks a stub may find the one of a copy on the class path. */
    private static final String PREFIX =
            "com/sun/jna/Backplane".concat(Integer.toHexString(System.identityHashCode(Native.class)));

    private JnaStubs() {}

    /**
     * Maps the C function at an address directly. Besides primitives, the type may have {@code JNIEnv} and, for a JNI
     * reference, {@code Object}.
     */
    public static MethodHandle downcall(long address, MethodType type) {
        try {
            Class<?> stub = stub(name(Long.toHexString(address), type), SymbolProvider.class, file -> {
                file.method(Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC | Opcodes.ACC_NATIVE, "call", type);
                MethodVisitor code = file.method(
                        Opcodes.ACC_PUBLIC,
                        "getSymbolAddress",
                        methodType(long.class, long.class, String.class, SymbolProvider.class));
                code.visitLdcInsn(address);
                ClassFile.finish(code, long.class);
            });
            register(stub);
            return MethodHandles.publicLookup().findStatic(stub, "call", type);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Cannot map a function of type " + type, e);
        }
    }

    /** Wraps a handle over primitives as a JNA {@code Callback}. */
    public static Object callback(MethodHandle target) {
        MethodType type = target.type();
        String name = name("callback", type);
        try {
            Class<?> stub = stub(name, Callback.class, file -> {
                file.publicField("target", MethodHandle.class);
                MethodVisitor code = file.method(Opcodes.ACC_PUBLIC, Callback.METHOD_NAME, type);
                code.visitVarInsn(Opcodes.ALOAD, 0);
                code.visitFieldInsn(Opcodes.GETFIELD, name, "target", MethodHandle.class.descriptorString());
                ClassFile.loadArguments(code, type, type);
                ClassFile.invoke(code, MethodHandle.class, "invokeExact", type);
                ClassFile.finish(code, type.returnType());
            });
            Object callback = stub.getConstructor().newInstance();
            stub.getField("target").set(callback, target);
            return callback;
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Cannot make a callback of type " + type, e);
        }
    }

    private static String name(String role, MethodType type) {
        return String.join("_", PREFIX, role, type.descriptorString().replaceAll("\\W", "_"));
    }

    private static synchronized Class<?> stub(String name, Class<?> implemented, Consumer<ClassFile> members)
            throws IllegalAccessException {
        MethodHandles.Lookup jna = MethodHandles.privateLookupIn(Native.class, MethodHandles.lookup());
        try {
            return jna.findClass(name.replace('/', '.'));
        } catch (ClassNotFoundException notYetDefined) {
            ClassFile file = new ClassFile(name, implemented);
            members.accept(file);
            return jna.defineClass(file.toBytes());
        }
    }

    private static synchronized void register(Class<?> stub) throws ReflectiveOperationException {
        if (!Native.registered(stub)) {
            Object symbols = stub.getConstructor().newInstance();
            Native.register(
                    stub,
                    NativeLibrary.getProcess(
                            Map.of(Library.OPTION_SYMBOL_PROVIDER, symbols, Library.OPTION_ALLOW_OBJECTS, true)));
        }
    }
}
