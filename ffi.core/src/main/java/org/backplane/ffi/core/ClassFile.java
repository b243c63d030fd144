package org.backplane.ffi.core;

import java.lang.invoke.MethodType;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Writes a public class that implements one interface, has a default constructor, and has no branch in its code. */
final class ClassFile {
    private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);

    ClassFile(String internalName, Class<?> implemented) {
        String object = Type.getInternalName(Object.class);
        String[] interfaces = {Type.getInternalName(implemented)};
        writer.visit(Opcodes.V17, Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL, internalName, null, object, interfaces);
        MethodVisitor constructor = method(Opcodes.ACC_PUBLIC, "<init>", MethodType.methodType(void.class));
        constructor.visitVarInsn(Opcodes.ALOAD, 0);
        constructor.visitMethodInsn(Opcodes.INVOKESPECIAL, object, "<init>", "()V", false);
        finish(constructor, void.class);
    }

    void publicField(String name, Class<?> type) {
        writer.visitField(Opcodes.ACC_PUBLIC | Opcodes.ACC_VOLATILE, name, type.descriptorString(), null, null);
    }

    MethodVisitor method(int access, String name, MethodType type) {
        return writer.visitMethod(access, name, type.descriptorString(), null, null);
    }

    byte[] toBytes() {
        return writer.toByteArray();
    }

    /** Pushes the arguments of an instance method, narrowing each {@code long} that is wanted as an {@code int}. */
    static void loadArguments(MethodVisitor code, MethodType given, MethodType wanted) {
        int slot = 1;
        for (int i = 0; i < given.parameterCount(); i++) {
            Type type = Type.getType(given.parameterType(i));
            code.visitVarInsn(type.getOpcode(Opcodes.ILOAD), slot);
            if (wanted.parameterType(i) != given.parameterType(i)) {
                code.visitInsn(Opcodes.L2I);
            }
            slot += type.getSize();
        }
    }

    static void invoke(MethodVisitor code, Class<?> owner, String name, MethodType type) {
        int opcode = owner.isInterface() ? Opcodes.INVOKEINTERFACE : Opcodes.INVOKEVIRTUAL;
        code.visitMethodInsn(opcode, Type.getInternalName(owner), name, type.descriptorString(), owner.isInterface());
    }

    /** Ends a method by returning what is on the stack. */
    static void finish(MethodVisitor code, Class<?> result) {
        code.visitInsn(Type.getType(result).getOpcode(Opcodes.IRETURN));
        code.visitMaxs(0, 0);
    }
}
