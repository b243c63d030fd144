package org.backplane.ffi.testing;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The functions of {@code fixture.c}. */
public interface Fixture {
    /** Compiles a copy of the library whose {@link #identity()} is the given one, and returns its file. */
    static String compile(Path folder, int identity, String... options) {
        Path source = folder.resolve("fixture" + identity + ".c");
        try (InputStream text = Fixture.class.getResourceAsStream("fixture.c")) {
            Files.copy(text, source);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        String library = folder.resolve("libfixture" + identity + ".so").toString();
        List<String> words = new ArrayList<>(List.of("gcc", "-shared", "-fPIC", "-pthread", "-DIDENTITY=" + identity));
        words.addAll(List.of(options));
        words.addAll(List.of("-o", library, source.toString()));
        Command.outputOf(words);
        return library;
    }

    int identity();

    int identityOfCallee();

    byte negateByte(byte x);

    short negateShort(short x);

    int negateInt(int x);

    long negateLong(long x);

    float negateFloat(float x);

    double negateDouble(double x);

    void store(long target, int value);

    void spread(
            long out,
            byte a,
            double b,
            short c,
            float d,
            int e,
            double f,
            long g,
            float h,
            byte i,
            double j,
            short k,
            float l,
            int m,
            double n,
            long o,
            float p,
            byte q,
            double r,
            float s);

    int count();

    void block(long flag);

    void blockThenFill(long flag, long elements, int length, int first);

    double callMixed(long function);

    int callInt(long function, int x);

    void callVoid(long function);

    int callTwiceOnNewThread(long function, int x);

    void steal(int signal);

    void release(int signal);

    long handlerOf(int signal);
}
