package org.backplane.ffi.core;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.function.BiFunction;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * The loader of one generated implementation of an interface. Each method is one {@code invokedynamic}, which links at
 * its first call and is a constant to the compiler from then on.
 *
 * <p>The generated class sees only the interface and the JDK, so it asks for its call sites through {@link BiFunction}.
 */
final class Binding extends ClassLoader implements BiFunction<String, MethodType, CallSite> {
    private static final MethodType BOOTSTRAP =
            methodType(CallSite.class, MethodHandles.Lookup.class, String.class, MethodType.class);

    private final BiFunction<String, MethodType, MethodHandle> linker;

    Binding(Class<?> functions, BiFunction<String, MethodType, MethodHandle> linker) {
        super(functions.getClassLoader());
        this.linker = linker;
    }

    @Override
    public CallSite apply(String function, MethodType type) {
        return new ConstantCallSite(linker.apply(function, type));
    }

    <T> T implement(Class<T> functions, int handleBytes) {
        List<Declaration> declarations = Declaration.allOf(functions, handleBytes);
        String name = "org/backplane/ffi/bound/".concat(functions.getSimpleName());
        ClassFile file = new ClassFile(name, functions);
        Handle bootstrap = writeBootstrap(file, name);
        for (Declaration declaration : declarations) {
            writeFunction(file, declaration, bootstrap);
        }
        byte[] bytes = file.toBytes();
        try {
            return functions.cast(
                    defineClass(null, bytes, 0, bytes.length).getConstructor().newInstance());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Cannot implement " + functions.getName(), e);
        }
    }

    /** Writes {@code return (CallSite) ((BiFunction) Self.class.getClassLoader()).apply(name, type)}. */
    private static Handle writeBootstrap(ClassFile file, String owner) {
        MethodVisitor code = file.method(Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC, "link", BOOTSTRAP);
        code.visitLdcInsn(Type.getObjectType(owner));
        ClassFile.invoke(code, Class.class, "getClassLoader", methodType(ClassLoader.class));
        code.visitVarInsn(Opcodes.ALOAD, 1);
        code.visitVarInsn(Opcodes.ALOAD, 2);
        ClassFile.invoke(code, BiFunction.class, "apply", MethodType.genericMethodType(2));
        code.visitTypeInsn(Opcodes.CHECKCAST, Type.getInternalName(CallSite.class));
        ClassFile.finish(code, CallSite.class);
        return new Handle(Opcodes.H_INVOKESTATIC, owner, "link", BOOTSTRAP.descriptorString(), false);
    }

    private static void writeFunction(ClassFile file, Declaration function, Handle bootstrap) {
        MethodVisitor code = file.method(Opcodes.ACC_PUBLIC, function.name(), function.javaType());
        ClassFile.loadArguments(code, function.javaType(), function.nativeType());
        code.visitInvokeDynamicInsn(function.name(), function.nativeType().descriptorString(), bootstrap);
        if (function.nativeType().returnType() != function.javaType().returnType()) {
            code.visitInsn(Opcodes.I2L);
        }
        ClassFile.finish(code, function.javaType().returnType());
    }
}
