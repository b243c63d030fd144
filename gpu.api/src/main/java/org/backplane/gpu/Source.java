package org.backplane.gpu;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** What a program is made from. It is an immutable value. */
public final class Source {
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private final Language language;
    private final byte[] code;
    private final String name;
    private final List<String> options;

    private Source(Language language, byte[] code, String name, List<String> options) {
        this.language = language;
        this.code = code;
        this.name = name;
        this.options = options;
    }

    /**
     * C that every provider compiles. It is what CUDA C and OpenCL C have in common, where {@code long} has 64 bits,
     * with these words for what they spell differently:
     *
     * <ul>
     *   <li>{@code KERNEL void f(...)} declares a kernel, and {@code DEVICE int g(...)} a function that kernels call.
     *   <li>{@code GLOBAL float *p} points to device memory.
     *   <li>{@code SHARED float a[64];} at the top of a kernel is an array that a block shares.
     *   <li>{@code global_index(d)} and {@code global_size(d)} place a thread in the grid, as a {@code long}, in the
     *       dimension 0, 1 or 2. {@code thread_index(d)}, {@code block_size(d)}, {@code block_index(d)} and
     *       {@code block_count(d)} give an {@code int}.
     *   <li>{@code sync_block()} waits for the block's threads, and makes their writes visible to it.
     *   <li>{@code atomic_add_int(p, n)} adds to a global or shared {@code int}, and returns its old value.
     * </ul>
     */
    public static Source portable(String text) {
        return of(Language.PORTABLE, text);
    }

    /** CUDA C, which needs NVRTC. */
    public static Source cuda(String text) {
        return of(Language.CUDA_C, text);
    }

    /** NVIDIA's assembly language, which needs only the driver. */
    public static Source ptx(String text) {
        return of(Language.PTX, text);
    }

    /** Machine code for one NVIDIA architecture. */
    public static Source cubin(byte[] image) {
        return new Source(Language.CUBIN, image.clone(), "source", List.of());
    }

    public static Source openCl(String text) {
        return of(Language.OPENCL_C, text);
    }

    private static Source of(Language language, String text) {
        if (text.indexOf('\0') >= 0) {
            throw new IllegalArgumentException("the source holds a NUL character; read it as the text that it is, "
                    + "which may be UTF-16, or pass machine code to Source.cubin");
        }
        String plain = text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
        return new Source(language, plain.getBytes(StandardCharsets.UTF_8), "source", List.of());
    }

    /** The same, under the file name that the compiler's log will show. */
    public Source named(String fileName) {
        if (fileName.isEmpty() || fileName.chars().anyMatch(c -> c < ' ' || c == '"' || c == '\\')) {
            throw new IllegalArgumentException(
                    "a source's name must not be empty, nor hold a quote, a backslash or a control character");
        }
        return new Source(language, code, fileName, options);
    }

    /** The same, with these options for the compiler. All compilers know {@code -DNAME=VALUE}. */
    public Source withOptions(String... compilerOptions) {
        List<String> given = List.of(compilerOptions);
        if (given.stream().anyMatch(option -> option.indexOf('\0') >= 0)) {
            throw new IllegalArgumentException("an option for the compiler holds a NUL character; remove it");
        }
        return new Source(language, code, name, given);
    }

    public Language language() {
        return language;
    }

    /** The code, for any language but {@link Language#CUBIN}. */
    public String text() {
        return new String(code, StandardCharsets.UTF_8);
    }

    /** A copy of the machine code, or the text in UTF-8. */
    public byte[] bytes() {
        return code.clone();
    }

    public String name() {
        return name;
    }

    public List<String> options() {
        return options;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Source that
                && language == that.language
                && Arrays.equals(code, that.code)
                && name.equals(that.name)
                && options.equals(that.options);
    }

    @Override
    public int hashCode() {
        return Objects.hash(language, Arrays.hashCode(code), name, options);
    }

    @Override
    public String toString() {
        return name + " (" + language + ", " + code.length + " bytes)";
    }

    /** What the code is written in. A provider refuses another vendor's as {@link ErrorClass#UNSUPPORTED}. */
    public enum Language {
        PORTABLE,
        CUDA_C,
        PTX,
        CUBIN,
        OPENCL_C
    }
}
