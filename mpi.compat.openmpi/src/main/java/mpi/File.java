package mpi;

import java.nio.Buffer;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.FileMode;
import org.backplane.mpi.FilePointer;
import org.backplane.mpi.ParallelFile;
import org.backplane.mpi.compat.Pending;
import org.backplane.mpi.compat.Refusal;
import org.backplane.mpi.compat.Spans;
import org.backplane.mpi.compat.Type;
import org.jspecify.annotations.Nullable;

/** A file that ranks have opened together. A split collective access does its work when it begins. */
public final class File {
    private static final Map<Integer, Set<FileMode>> MODES = Map.of(
            MPI.MODE_RDONLY,
            Set.of(FileMode.READ),
            MPI.MODE_WRONLY,
            Set.of(FileMode.WRITE),
            MPI.MODE_RDWR,
            Set.of(FileMode.READ, FileMode.WRITE),
            MPI.MODE_CREATE,
            Set.of(FileMode.CREATE),
            MPI.MODE_DELETE_ON_CLOSE,
            Set.of(FileMode.DELETE_ON_CLOSE),
            MPI.MODE_UNIQUE_OPEN,
            Set.of(FileMode.UNIQUE),
            MPI.MODE_APPEND,
            Set.of(FileMode.APPEND),
            MPI.MODE_SEQUENTIAL,
            Set.of(FileMode.SEQUENTIAL));

    private final ParallelFile file;
    private final int amode;
    private Errhandler handler = Errhandler.RETURN;
    private FileView view = new FileView(0, MPI.BYTE, MPI.BYTE, "native");
    private @Nullable Status begun;

    public File(Comm comm, String filename, int amode) throws MPIException {
        this(comm, filename, amode, MPI.INFO_NULL);
    }

    public File(Comm comm, String filename, int amode, Info info) throws MPIException {
        this.amode = amode;
        this.file = handler.call(() -> comm.group().open(Path.of(filename), Info.hints(info), modes(amode)));
    }

    public void close() throws MPIException {
        handler.run(file::close);
    }

    public static void delete(String filename) throws MPIException {
        delete(filename, MPI.INFO_NULL);
    }

    public static void delete(String filename, Info info) throws MPIException {
        Errhandler.RETURN.run(() -> MPI.BINDING.mpi().self().deleteFile(Path.of(filename)));
    }

    public void setSize(long size) throws MPIException {
        handler.run(() -> file.resize(size));
    }

    public void preallocate(long size) throws MPIException {
        handler.run(() -> file.preallocate(size));
    }

    public long getSize() throws MPIException {
        return handler.call(file::size);
    }

    public int getAMode() throws MPIException {
        return amode;
    }

    public void setInfo(Info info) throws MPIException {
        handler.run(() -> file.setHints(Info.hints(info)));
    }

    public Info getInfo() throws MPIException {
        return new Info(handler.call(() -> file.hints()));
    }

    public Group getGroup() throws MPIException {
        return new Group(handler.call(() -> file.group()));
    }

    public void setView(long disp, Datatype etype, Datatype filetype, String datarep) throws MPIException {
        setView(disp, etype, filetype, datarep, MPI.INFO_NULL);
    }

    public void setView(long disp, Datatype etype, Datatype filetype, String datarep, Info info) throws MPIException {
        org.backplane.mpi.FileView.Representation representation = switch (datarep.toLowerCase(Locale.ROOT)) {
            case "native" -> org.backplane.mpi.FileView.Representation.NATIVE;
            case "internal" -> org.backplane.mpi.FileView.Representation.INTERNAL;
            case "external32" -> org.backplane.mpi.FileView.Representation.EXTERNAL32;
            default ->
                throw handler.raise(
                        MPI.ERR_UNSUPPORTED_DATAREP,
                        "there is no representation '" + datarep + "'; use native, internal or external32");
        };
        long start = disp == MPI.DISPLACEMENT_CURRENT ? getByteOffset(getPositionShared()) : disp;
        handler.run(() -> file.setView(
                new org.backplane.mpi.FileView(
                        start, etype.type().layout(), filetype.type().layout(), representation),
                Info.hints(info)));
        view = new FileView(start, etype, filetype, datarep);
    }

    public FileView getView() {
        return view;
    }

    public Status readAt(long offset, Object buf, int count, Datatype type) throws MPIException {
        return handler.call(() -> status(file.read(data(buf, count, type), offset), type));
    }

    public Request iReadAt(long offset, Buffer buf, int count, Datatype type) throws MPIException {
        return handler.call(() -> request(file.async().read(data(buf, count, type), offset), type));
    }

    public Status readAtAll(long offset, Object buf, int count, Datatype type) throws MPIException {
        return handler.call(() -> status(file.readAll(data(buf, count, type), offset), type));
    }

    public Request iReadAtAll(long offset, Buffer buf, int count, Datatype type) throws MPIException {
        return handler.call(() -> request(file.async().readAll(data(buf, count, type), offset), type));
    }

    public void readAtAllBegin(long offset, Object buf, int count, Datatype type) throws MPIException {
        requireNoneBegun();
        begun = readAtAll(offset, buf, count, type);
    }

    public Status readAtAllEnd(Object buf) throws MPIException {
        return end();
    }

    public Status read(Object buf, int count, Datatype type) throws MPIException {
        return handler.call(() -> status(file.read(data(buf, count, type), FilePointer.OWN), type));
    }

    public Request iRead(Buffer buf, int count, Datatype type) throws MPIException {
        return handler.call(() -> request(file.async().read(data(buf, count, type), FilePointer.OWN), type));
    }

    public Status readAll(Object buf, int count, Datatype type) throws MPIException {
        return handler.call(() -> status(file.readAll(data(buf, count, type), FilePointer.OWN), type));
    }

    public Request iReadAll(Buffer buf, int count, Datatype type) throws MPIException {
        return handler.call(() -> request(file.async().readAll(data(buf, count, type), FilePointer.OWN), type));
    }

    public void readAllBegin(Object buf, int count, Datatype type) throws MPIException {
        requireNoneBegun();
        begun = readAll(buf, count, type);
    }

    public Status readAllEnd(Object buf) throws MPIException {
        return end();
    }

    public Status readShared(Object buf, int count, Datatype type) throws MPIException {
        return handler.call(() -> status(file.read(data(buf, count, type), FilePointer.SHARED), type));
    }

    public Request iReadShared(Buffer buf, int count, Datatype type) throws MPIException {
        return handler.call(() -> request(file.async().read(data(buf, count, type), FilePointer.SHARED), type));
    }

    public Status readOrdered(Object buf, int count, Datatype type) throws MPIException {
        return handler.call(() -> status(file.readAll(data(buf, count, type), FilePointer.SHARED), type));
    }

    public void readOrderedBegin(Object buf, int count, Datatype type) throws MPIException {
        requireNoneBegun();
        begun = readOrdered(buf, count, type);
    }

    public Status readOrderedEnd(Object buf) throws MPIException {
        return end();
    }

    public Status writeAt(long offset, Object buf, int count, Datatype type) throws MPIException {
        return handler.call(() -> status(file.write(data(buf, count, type), offset), type));
    }

    public Request iWriteAt(long offset, Buffer buf, int count, Datatype type) throws MPIException {
        return handler.call(() -> request(file.async().write(data(buf, count, type), offset), type));
    }

    public Status writeAtAll(long offset, Object buf, int count, Datatype type) throws MPIException {
        return handler.call(() -> status(file.writeAll(data(buf, count, type), offset), type));
    }

    public Request iWriteAtAll(long offset, Buffer buf, int count, Datatype type) throws MPIException {
        return handler.call(() -> request(file.async().writeAll(data(buf, count, type), offset), type));
    }

    public void writeAtAllBegin(long offset, Object buf, int count, Datatype type) throws MPIException {
        requireNoneBegun();
        begun = writeAtAll(offset, buf, count, type);
    }

    public Status writeAtAllEnd(Object buf) throws MPIException {
        return end();
    }

    public Status write(Object buf, int count, Datatype type) throws MPIException {
        return handler.call(() -> status(file.write(data(buf, count, type), FilePointer.OWN), type));
    }

    public Request iWrite(Buffer buf, int count, Datatype type) throws MPIException {
        return handler.call(() -> request(file.async().write(data(buf, count, type), FilePointer.OWN), type));
    }

    public Status writeAll(Object buf, int count, Datatype type) throws MPIException {
        return handler.call(() -> status(file.writeAll(data(buf, count, type), FilePointer.OWN), type));
    }

    public Request iWriteAll(Buffer buf, int count, Datatype type) throws MPIException {
        return handler.call(() -> request(file.async().writeAll(data(buf, count, type), FilePointer.OWN), type));
    }

    public void writeAllBegin(Object buf, int count, Datatype type) throws MPIException {
        requireNoneBegun();
        begun = writeAll(buf, count, type);
    }

    public Status writeAllEnd(Object buf) throws MPIException {
        return end();
    }

    public Status writeShared(Object buf, int count, Datatype type) throws MPIException {
        return handler.call(() -> status(file.write(data(buf, count, type), FilePointer.SHARED), type));
    }

    public Request iWriteShared(Buffer buf, int count, Datatype type) throws MPIException {
        return handler.call(() -> request(file.async().write(data(buf, count, type), FilePointer.SHARED), type));
    }

    public Status writeOrdered(Object buf, int count, Datatype type) throws MPIException {
        return handler.call(() -> status(file.writeAll(data(buf, count, type), FilePointer.SHARED), type));
    }

    public void writeOrderedBegin(Object buf, int count, Datatype type) throws MPIException {
        requireNoneBegun();
        begun = writeOrdered(buf, count, type);
    }

    public Status writeOrderedEnd(Object buf) throws MPIException {
        return end();
    }

    public void seek(long offset, int whence) throws MPIException {
        handler.run(() -> file.seek(FilePointer.OWN, origin(whence), offset));
    }

    public void seekShared(long offset, int whence) throws MPIException {
        handler.run(() -> file.seek(FilePointer.SHARED, origin(whence), offset));
    }

    public long getPosition() throws MPIException {
        return handler.call(() -> file.position(FilePointer.OWN));
    }

    public long getPositionShared() throws MPIException {
        return handler.call(() -> file.position(FilePointer.SHARED));
    }

    public long getByteOffset(long offset) throws MPIException {
        return handler.call(() -> file.byteOffset(offset));
    }

    /** The extent in the file, in elements of the base type. */
    public int getTypeExtent(Datatype type) throws MPIException {
        return handler.call(
                () -> Math.toIntExact(file.view().extentOf(type.type().layout()) / type.base.bytes()));
    }

    public void setAtomicity(boolean atomicity) throws MPIException {
        handler.run(() -> file.setAtomic(atomicity));
    }

    public boolean getAtomicity() throws MPIException {
        return handler.call(file::isAtomic);
    }

    public void sync() throws MPIException {
        handler.run(file::sync);
    }

    public void setErrhandler(Errhandler errhandler) throws MPIException {
        handler = Objects.requireNonNull(errhandler, "errhandler");
    }

    public Errhandler getErrhandler() throws MPIException {
        return handler;
    }

    public void callErrhandler(int errorCode) throws MPIException {
        handler.invoke(errorCode);
    }

    private Span<Object> data(Object buf, int count, Datatype type) {
        return Spans.as(type.span(buf, count), counted(type).element());
    }

    /** Bytes and structs take on the type of the view. */
    private Type counted(Datatype type) {
        return type.type().element().equals(ElementType.BYTE)
                ? Type.of(file.view().layout().type())
                : type.type();
    }

    private Status status(org.backplane.mpi.Status found, Datatype type) {
        return new Status(found, counted(type));
    }

    private Request request(org.backplane.mpi.Request started, Datatype type) {
        return new Request(new Pending(started), counted(type), handler);
    }

    private void requireNoneBegun() throws MPIException {
        if (begun != null) {
            throw handler.raise(MPI.ERR_REQUEST, "a split collective access has begun; end it first");
        }
    }

    private Status end() throws MPIException {
        Status status = begun;
        if (status == null) {
            throw handler.raise(MPI.ERR_REQUEST, "no split collective access has begun");
        }

        begun = null;
        return status;
    }

    private static FileMode[] modes(int amode) {
        Set<FileMode> modes = EnumSet.noneOf(FileMode.class);
        MODES.forEach((bit, meaning) -> {
            if ((amode & bit) != 0) {
                modes.addAll(meaning);
            }
        });
        if ((amode & MPI.MODE_EXCL) != 0 && modes.remove(FileMode.CREATE)) {
            modes.add(FileMode.CREATE_NEW);
        }
        return modes.toArray(FileMode[]::new);
    }

    private static FilePointer.Origin origin(int whence) {
        return switch (whence) {
            case MPI.SEEK_SET -> FilePointer.Origin.START;
            case MPI.SEEK_CUR -> FilePointer.Origin.CURRENT;
            case MPI.SEEK_END -> FilePointer.Origin.END;
            default ->
                throw Refusal.of(
                        ErrorClass.ARGUMENT, "whence is " + whence + "; use MPI.SEEK_SET, SEEK_CUR or SEEK_END");
        };
    }
}
