package org.backplane.mpi.core;

import java.io.IOException;
import java.io.InputStream;
import java.lang.StackWalker.StackFrame;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Tells a {@code close} that an exception is leaving a try-with-resources block, which the language does not. For that
 * case the compiler writes a second call, whose handler goes straight to {@link Throwable#addSuppressed}, and the
 * caller's class file shows which of the two is being made (JVMS, chapter 4). In any doubt the answer is no.
 */
final class Unwinding {
    private static final StackWalker WALKER = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

    /** Leaves room for resources of the user's that close ours. */
    private static final int FRAMES = 8;

    // The tags of constants.
    private static final int UTF8 = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;

    /** The size of each kind of constant after its tag, but for the text of a {@link #UTF8}. */
    private static final int[] CONSTANT_BYTES = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    // Opcodes.
    private static final int ALOAD = 0x19;
    private static final int ALOAD_0 = 0x2A;
    private static final int ASTORE = 0x3A;
    private static final int ASTORE_0 = 0x4B;
    private static final int INVOKEVIRTUAL = 0xB6;
    private static final int INVOKEINTERFACE = 0xB9;

    private static final ClassValue<Set<String>> SITES = new ClassValue<>() {
        @Override
        protected Set<String> computeValue(Class<?> type) {
            try (InputStream file =
                    type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
                return file == null ? Set.of() : new Unwinding(file.readAllBytes()).sites();
            } catch (IOException | RuntimeException unreadable) {
                return Set.of();
            }
        }
    };

    private final ByteBuffer file;

    /** Where each constant begins, after its tag. */
    private final int[] constants;

    private Unwinding(byte[] bytes) {
        this.file = ByteBuffer.wrap(bytes).position(8);
        this.constants = new int[file.getChar()];
        for (int index = 1, tag; index < constants.length; index += tag == LONG || tag == DOUBLE ? 2 : 1) {
            tag = file.get();
            constants[index] = file.position();
            skip(CONSTANT_BYTES[tag] + (tag == UTF8 ? file.getChar(file.position()) : 0));
        }
    }

    /** Whether this thread is in a {@code close} that an exception has caused. */
    static boolean isUnderWay() {
        return WALKER.walk(Unwinding::hasSite);
    }

    private static boolean hasSite(Stream<StackFrame> stack) {
        boolean closes = false;
        for (Iterator<StackFrame> frames = stack.limit(FRAMES).iterator(); frames.hasNext(); ) {
            StackFrame frame = frames.next();
            if (closes
                    && SITES.get(frame.getDeclaringClass())
                            .contains(frame.getMethodName() + frame.getDescriptor() + frame.getByteCodeIndex())) {
                return true;
            }
            closes = frame.getMethodName().equals("close");
        }
        return false;
    }

    /** The calls whose exceptions are suppressed, each as its method's name and descriptor, and its index there. */
    private Set<String> sites() {
        Set<String> sites = new HashSet<>();
        // The flags, this class and its superclass; then the interfaces, the fields and the methods.
        skip(6);
        skip(2 * file.getChar());
        readMembers(sites);
        readMembers(sites);
        return Set.copyOf(sites);
    }

    private void readMembers(Set<String> sites) {
        for (int members = file.getChar(); members > 0; members--) {
            skip(2);
            String member = text(file.getChar()) + text(file.getChar());
            for (int attributes = file.getChar(); attributes > 0; attributes--) {
                boolean isCode = text(file.getChar()).equals("Code");
                int end = file.getInt() + file.position();
                if (isCode) {
                    readCode(member, sites);
                }
                file.position(end);
            }
        }
    }

    private void readCode(String method, Set<String> sites) {
        skip(4);
        int length = file.getInt();
        int code = file.position();
        skip(length);
        for (int handlers = file.getChar(); handlers > 0; handlers--) {
            // What the handler covers is the loading of the resource and the call, and nothing else.
            int call = after(ALOAD, ALOAD_0, code + file.getChar());
            int end = code + file.getChar();
            int handler = code + file.getChar();
            skip(2);
            if (end - call == (opcode(call) == INVOKEINTERFACE ? 5 : 3) && suppresses(handler)) {
                sites.add(method + (call - code));
            }
        }
    }

    private boolean suppresses(int handler) {
        int call = after(ALOAD, ALOAD_0, after(ALOAD, ALOAD_0, after(ASTORE, ASTORE_0, handler)));
        if (opcode(call) != INVOKEVIRTUAL) {
            return false;
        }
        int nameAndType = file.getChar(constants[file.getChar(call + 1)] + 2);
        return text(file.getChar(constants[nameAndType])).equals("addSuppressed");
    }

    /** Steps over an instruction on a local variable, in its long or one of its four short forms, if it is there. */
    private int after(int general, int firstShort, int at) {
        int opcode = opcode(at);
        return at + (opcode == general ? 2 : opcode >= firstShort && opcode < firstShort + 4 ? 1 : 0);
    }

    private int opcode(int at) {
        return Byte.toUnsignedInt(file.get(at));
    }

    private String text(int index) {
        return new String(file.array(), constants[index] + 2, file.getChar(constants[index]), StandardCharsets.UTF_8);
    }

    private void skip(int bytes) {
        file.position(file.position() + bytes);
    }
}
