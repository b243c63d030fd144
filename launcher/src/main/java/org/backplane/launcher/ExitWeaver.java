package org.backplane.launcher;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Optional;
import org.backplane.launcher.exit.RankExit;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.osgi.framework.hooks.weaving.WeavingHook;
import org.osgi.framework.hooks.weaving.WovenClass;

/**
 * Sends the exits of an embedded rank's classes to {@link RankExit}. Many programs end with {@code System.exit(0)} on
 * every rank, and the first to get there must not take the others with it.
 */
final class ExitWeaver implements WeavingHook {
    private static final String TARGET = Type.getInternalName(RankExit.class);

    /** How the name is stored in a class file. Few classes have it, and only those are parsed. */
    private static final String EXIT_CONSTANT = "\1\0\4exit";

    @Override
    public void weave(WovenClass woven) {
        weave(woven.getBytes()).ifPresent(bytes -> {
            woven.setBytes(bytes);
            woven.getDynamicImports().add(RankExit.class.getPackageName());
        });
    }

    /** Empty if the class file needs no change. */
    static Optional<byte[]> weave(byte[] original) {
        if (!new String(original, StandardCharsets.ISO_8859_1).contains(EXIT_CONSTANT)) {
            return Optional.empty();
        }
        ClassReader reader = new ClassReader(original);
        ClassWriter writer = new ClassWriter(reader, 0);
        reader.accept(
                new ClassVisitor(Opcodes.ASM9, writer) {
                    @Override
                    public MethodVisitor visitMethod(
                            int access, String name, String type, String generic, String[] thrown) {
                        return new Redirect(super.visitMethod(access, name, type, generic, thrown));
                    }
                },
                0);
        return Optional.of(writer.toByteArray());
    }

    private static final class Redirect extends MethodVisitor {
        Redirect(MethodVisitor next) {
            super(Opcodes.ASM9, next);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String type, boolean isInterface) {
            if (isExit(owner, name)) {
                super.visitMethodInsn(Opcodes.INVOKESTATIC, TARGET, name, replacement(owner), false);
            } else {
                super.visitMethodInsn(opcode, owner, name, type, isInterface);
            }
        }

        @Override
        public void visitInvokeDynamicInsn(String name, String type, Handle bootstrap, Object... arguments) {
            Object[] redirected = Arrays.stream(arguments)
                    .map(argument -> argument instanceof Handle method && isExit(method.getOwner(), method.getName())
                            ? new Handle(
                                    Opcodes.H_INVOKESTATIC,
                                    TARGET,
                                    method.getName(),
                                    replacement(method.getOwner()),
                                    false)
                            : argument)
                    .toArray();
            super.visitInvokeDynamicInsn(name, type, bootstrap, redirected);
        }

        private static boolean isExit(String owner, String name) {
            return name.equals("exit") && (owner.equals("java/lang/System") || owner.equals("java/lang/Runtime"));
        }

        private static String replacement(String owner) {
            return owner.equals("java/lang/System") ? "(I)V" : "(Ljava/lang/Runtime;I)V";
        }
    }
}
