package org.backplane.mpi.libmpi;

import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.backplane.memory.Layout;
import org.backplane.memory.Span;
import org.backplane.memory.host.Block;
import org.backplane.mpi.FileMode;
import org.backplane.mpi.spi.Envelope;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.FileHandle;
import org.backplane.mpi.spi.WireType;

/**
 * An {@code MPI_File}. It uses only blocking calls at explicit offsets. The non-blocking ones of Open MPI 4.1 and 5.0
 * never complete at the end of a file and crash on a full disk, and those of MPICH 4.0 and 5.0 lose errors.
 */
final class NativeFile implements FileHandle {
    // Where the results of a call go in the block.
    private static final int RESULT = 0;
    private static final int STATUS = Long.BYTES;

    private final Library library;
    private final Functions c;
    private final long file;
    private final long bytes;
    private final Operand operand;
    private final Block block;
    private final Envelope moved = new Envelope();

    private NativeFile(Library library, long file) {
        this.library = library;
        this.c = library.c;
        this.file = file;
        this.bytes = library.type(WireType.BYTE);
        this.operand = new Operand(library.access);
        this.block = library.access.borrow(STATUS + library.status.bytes());
    }

    static NativeFile open(NativeContext context, Path path, Set<FileMode> modes, Map<String, String> hints) {
        Library library = context.library;
        new NativeStructure(context).requireRoom(2);
        try (Arguments arguments = library.arguments();
                Info info = Info.of(library, hints)) {
            long made = arguments.room(Long.BYTES);
            int bits = bits(library, modes);
            String name = path.toString();
            if (name.indexOf(':') >= 0 && library.quirks.contains(Quirk.READS_COLON_AS_PREFIX)) {
                name = "ufs:" + name;
            }
            library.check(library.c.MPI_File_open(context.handle, arguments.text(name), bits, info.handle(), made));
            return new NativeFile(library, arguments.pointerAt(made));
        }
    }

    @Override
    public long size() {
        library.check(c.MPI_File_get_size(file, block.address() + RESULT));
        return block.buffer().getLong(RESULT);
    }

    @Override
    public void resize(long size) {
        library.check(c.MPI_File_set_size(file, size));
    }

    @Override
    public void sync() {
        library.check(c.MPI_File_sync(file));
    }

    @Override
    public void setAtomic(boolean atomic) {
        library.check(c.MPI_File_set_atomicity(file, atomic ? 1 : 0));
    }

    @Override
    public Map<String, String> hints() {
        return Info.read(library, made -> c.MPI_File_get_info(file, made));
    }

    @Override
    public void setHints(Map<String, String> hints) {
        // The call is collective, and Open MPI takes no null info here.
        try (Info info =
                hints.isEmpty() ? new Info(library, library.askHandle(c::MPI_Info_create)) : Info.of(library, hints)) {
            library.check(c.MPI_File_set_info(file, info.handle()));
        }
    }

    @Override
    public void setView(long displacement, Layout<Byte> layout, Map<String, String> hints) {
        try (Arguments arguments = library.arguments();
                Info info = Info.of(library, hints);
                Datatypes.Lease lease = library.datatypes.lease(layout)) {
            long type = layout.size() == layout.extent() ? bytes : lease.handle();
            library.check(
                    c.MPI_File_set_view(file, displacement, bytes, type, arguments.text("native"), info.handle()));
        }
    }

    @Override
    public long transfer(Span<?> data, long position, boolean writes, boolean collective) {
        try {
            long address;
            try {
                address = operand.lend(data, data.count(), writes);
            } catch (Failure unusable) {
                call(position, block.address(), 0, writes, collective);
                throw unusable;
            }
            library.check(call(position, address, (int) data.bytes(), writes, collective));
            library.describe(block.buffer(), STATUS, moved);
            long count = data.count() == 0 ? 0 : Math.min(moved.bytes(), data.bytes());
            if (!writes && data.address() == 0) {
                operand.written(data, 0, count / data.type().bytes());
            }
            return count;
        } finally {
            operand.end(data);
        }
    }

    @Override
    public void free() {
        try {
            block.buffer().putLong(RESULT, file);
            library.check(c.MPI_File_close(block.address() + RESULT));
        } finally {
            abandon();
        }
    }

    @Override
    public void abandon() {
        operand.dispose();
        block.giveBack();
    }

    private int call(long position, long address, int count, boolean writes, boolean collective) {
        long status = block.address() + STATUS;
        if (writes) {
            return collective && !library.quirks.contains(Quirk.LOSES_WRITE_ERRORS)
                    ? c.MPI_File_write_at_all(file, position, address, count, bytes, status)
                    : c.MPI_File_write_at(file, position, address, count, bytes, status);
        }
        return collective
                ? c.MPI_File_read_at_all(file, position, address, count, bytes, status)
                : c.MPI_File_read_at(file, position, address, count, bytes, status);
    }

    private static int bits(Library library, Set<FileMode> modes) {
        int bits = library.intValue(
                !modes.contains(FileMode.WRITE)
                        ? Constant.MPI_MODE_RDONLY
                        : modes.contains(FileMode.READ) ? Constant.MPI_MODE_RDWR : Constant.MPI_MODE_WRONLY);
        if (modes.contains(FileMode.CREATE) || modes.contains(FileMode.CREATE_NEW)) {
            bits |= library.intValue(Constant.MPI_MODE_CREATE);
        }
        if (modes.contains(FileMode.CREATE_NEW)) {
            bits |= library.intValue(Constant.MPI_MODE_EXCL);
        }
        return modes.contains(FileMode.UNIQUE) ? bits | library.intValue(Constant.MPI_MODE_UNIQUE_OPEN) : bits;
    }
}
