package org.backplane.gpu.cuda;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.backplane.gpu.ErrorClass;
import org.backplane.gpu.spi.Failure;

/** Checks that a cubin is all there. The driver is not told its length, and reads wherever its ELF tables point. */
final class Cubin {
    /** The bytes {@code 7f E L F}, then the marks for 64 bits and for little-endian order. */
    private static final long MAGIC = 0x01_02_46_4c_45_7fL;

    private static final long MAGIC_MASK = (1L << 48) - 1;
    private static final int EM_CUDA = 190;
    private static final int HEADER_BYTES = 64;
    private static final int E_MACHINE = 18;
    private static final int E_PHOFF = 32;
    private static final int E_SHOFF = 40;
    private static final int E_PHNUM = 56;
    private static final int E_SHNUM = 60;
    private static final int SEGMENT_BYTES = 56;
    private static final int SECTION_BYTES = 64;
    private static final int SH_TYPE = 4;
    private static final int SH_OFFSET = 24;
    private static final int SH_SIZE = 32;

    /** Types from here on may have a size and yet no bytes in the file. Those below hold code, data and names. */
    private static final int SHT_NOBITS = 8;

    private Cubin() {}

    static void requireWhole(byte[] image) {
        ByteBuffer elf = ByteBuffer.wrap(image).order(ByteOrder.LITTLE_ENDIAN);
        if (image.length < HEADER_BYTES
                || (elf.getLong(0) & MAGIC_MASK) != MAGIC
                || elf.getChar(E_MACHINE) != EM_CUDA) {
            throw new Failure(ErrorClass.COMPILATION, "the bytes are not a cubin; nvcc -cubin makes one");
        }
        requireRange(image, elf.getLong(E_PHOFF), (long) elf.getChar(E_PHNUM) * SEGMENT_BYTES);
        requireRange(image, elf.getLong(E_SHOFF), (long) elf.getChar(E_SHNUM) * SECTION_BYTES);
        for (int number = 0; number < elf.getChar(E_SHNUM); number++) {
            int section = (int) elf.getLong(E_SHOFF) + number * SECTION_BYTES;
            if (Integer.compareUnsigned(elf.getInt(section + SH_TYPE), SHT_NOBITS) < 0) {
                requireRange(image, elf.getLong(section + SH_OFFSET), elf.getLong(section + SH_SIZE));
            }
        }
    }

    private static void requireRange(byte[] image, long start, long bytes) {
        if (start < 0 || bytes < 0 || bytes > image.length - start) {
            throw new Failure(
                    ErrorClass.COMPILATION,
                    "the cubin is cut short or damaged: it refers to more than its " + image.length + " bytes");
        }
    }
}
