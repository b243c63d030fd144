package org.backplane.conformance.gpu;

import static org.backplane.conformance.Expectations.expect;
import static org.backplane.conformance.Expectations.expectEqual;
import static org.backplane.conformance.Expectations.expectThrown;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.backplane.conformance.Case;
import org.backplane.gpu.DeviceProgram;
import org.backplane.gpu.ErrorClass;
import org.backplane.gpu.Extent;
import org.backplane.gpu.GpuException;
import org.backplane.gpu.Grid;
import org.backplane.gpu.Kernel;
import org.backplane.gpu.Source;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;

/** Compiling, and checking launches. */
final class ProgramCases extends Topic {
    ProgramCases(Fixture fixture) {
        super(fixture);
    }

    @Case
    void anErrorHasTheUsersFileAndLine() {
        String text = "\uFEFFKERNEL void f(GLOBAL int *a) {\r\n\r\n    a[0] = undeclared_thing;\r\n}";
        Source source = Source.portable(text).named("my kernel.c").withOptions("-DUNUSED=1");
        GpuException failure = expectThrown(GpuException.class, () -> device.compile(source));
        String log = String.valueOf(failure.getMessage());
        expectEqual(failure.errorClass(), ErrorClass.COMPILATION);
        expect(
                Pattern.compile("my kernel\\.c[:(]3\\b.*undeclared_thing")
                        .matcher(log)
                        .find(),
                "line 3 is named in " + log);
        expectEqual(kernel("scale").name(), "scale");
    }

    @Case
    void anotherVendorsLanguageIsRefused() {
        Source foreign = gpu.name().equals("cuda") ? Source.openCl("") : Source.cuda("");
        refused(ErrorClass.UNSUPPORTED, "compile", () -> device.compile(foreign));
    }

    /** C would take it for the end of the options, or of the source that a definition is put before. */
    @Case
    void anOptionWithANulIsRefused() {
        expectThrown(IllegalArgumentException.class, () -> compile(KERNELS.withOptions("-DA=1\0")));
    }

    @Case
    void anUnknownKernelIsRefused() {
        DeviceProgram program = compile(KERNELS);
        refused(ErrorClass.ARGUMENT, "kernel", () -> program.kernel("missing"), "missing");
        refused(ErrorClass.ARGUMENT, "kernel", () -> program.kernel("scale\0"), "NUL");
    }

    @Case
    void wrongArgumentsAreNamed() {
        Kernel scale = kernel("scale");
        Span<Float> x = onDevice(ElementType.FLOAT, 4);
        Span<Float> skewed = x.as(ElementType.BYTE).slice(2, 8).as(ElementType.FLOAT);
        wrong(scale, "takes 4 arguments, not 3", x, x, 1f);
        wrong(scale, "takes 4 arguments, not 5", x, x, 1f, 1, 1);
        wrong(scale, "argument 1", 1, x, 1f, 1);
        wrong(scale, "argument 1", new float[4], x, 1f, 1);
        wrong(scale, "argument 2", x, Span.of(new float[4]), 1f, 1);
        wrong(scale, "argument 2", x, pageLocked(ElementType.FLOAT, 4), 1f, 1);
        wrong(scale, "argument 2", x, skewed, 1f, 1);
        wrong(scale, "argument 3", x, x, 1.0, 1);
        wrong(scale, "argument 3", x, x, 1, 1);
        wrong(scale, "argument 3", x, x, x, 1);
        wrong(scale, "argument 4", x, x, 1f, 1L);
        wrong(scale, "argument 4", x, x, 1f, 1f);
        wrong(scale, "argument 4", x, x, 1f, "1");
        wrong(scale, "argument 4", Arrays.copyOf(new Object[] {x, x, 1f}, 4));
    }

    @Case
    void pointersAreCheckedForWhatTheyPointTo() {
        Kernel scale = kernel("scale");
        Span<Float> x = onDevice(ElementType.FLOAT, 4);
        wrong(scale, "a span of double", x.as(ElementType.DOUBLE), x, 1f, 1);
        wrong(scale, "a span of int", x, x.as(ElementType.INT), 1f, 1);
        wrong(scale, "read-only", x, x.asReadOnly(), 1f, 1);
        wrong(scale, "argument 1", 1L, x, 1f, 1);
    }

    @Case
    void gridsBeyondTheLimitsAreRefused() {
        Kernel place = kernel("place");
        Span<Long> out = onDevice(ElementType.LONG, 1);
        int most = place.maxBlockThreads();
        int shared = (int) device.info().limits().sharedBytes() + 1;
        for (Extent block : List.of(Extent.of(most + 1), Extent.of(most, 2), new Extent(1 << 30, 1 << 30, 16))) {
            refused(ErrorClass.ARGUMENT, "bind", () -> place.bind(Grid.of(Extent.of(1), block), out), "too large");
        }
        refused(ErrorClass.ARGUMENT, "bind", () -> place.bind(ONE.withSharedBytes(shared), out), "would share");
        expectThrown(IllegalArgumentException.class, () -> Grid.covering(1, 0));
        expectThrown(IllegalArgumentException.class, () -> Grid.covering(Long.MAX_VALUE, BLOCK));
    }

    private void wrong(Kernel kernel, String words, Object... arguments) {
        refused(ErrorClass.ARGUMENT, "bind", () -> kernel.bind(ONE, arguments), words, "scale");
    }
}
