package tour;

import static mpi.MPI.INT;
import static mpi.MPI.PACKED;
import static tour.Everything.mine;
import static tour.Everything.notes;
import static tour.Everything.other;
import static tour.Everything.rank;
import static tour.Everything.world;
import static tour.Transcript.attempt;
import static tour.Transcript.see;

import java.lang.reflect.Field;
import mpi.MPI;
import mpi.Request;
import mpjbuf.Buffer;
import mpjbuf.BufferException;
import mpjbuf.BufferFactory;
import mpjbuf.RawBuffer;
import mpjbuf.Type;
import tour.Everything.Note;

/** Packed messages, and the buffers that hold them. */
final class Packing {
    private static final int ROOM = 256;

    static void run(boolean passedOn) throws Exception {
        for (Field field : Type.class.getFields()) {
            Type type = (Type) field.get(null);
            see("section of " + field.getName(), type.getCode(), Type.getType(type.getCode()) == type);
        }
        see(
                "buffer exceptions",
                new BufferException().getMessage(),
                new BufferException("why").getMessage(),
                new BufferException("why", new Error("cause")).getCause().getMessage());
        attempt("packed", Packing::packed);
        if (passedOn) {
            attempt("packed and passed on", Packing::passOn);
        }
        attempt("sections", Packing::sections);
        memory();
    }

    private static Object packed() throws BufferException {
        Buffer out = buffer();
        int end = world.Pack(mine(), 1, 2, INT, out, 0);
        end = world.Pack(notes(), 3, 2, MPI.OBJECT, out, end);
        end = world.Pack(new double[] {rank + 0.5}, 0, 1, MPI.DOUBLE, out, end);
        out.commit();
        Buffer in = buffer();
        Request send = world.Isend(out, 0, end, PACKED, other, 30);
        world.Recv(in, 0, ROOM, PACKED, other, 30);
        send.Wait();
        in.commit();
        int[] ints = new int[3];
        Note[] objects = new Note[2];
        double[] doubles = {0};
        int position = world.Unpack(in, 0, ints, 1, 2, INT);
        position = world.Unpack(in, position, objects, 0, 2, MPI.OBJECT);
        world.Unpack(in, position, doubles, 0, 1, MPI.DOUBLE);
        return new Object[] {ints, objects, doubles, world.Pack_size(2, INT) >= 8};
    }

    private static Object passOn() throws BufferException {
        Buffer data = buffer();
        if (rank == 1) {
            world.Pack(mine(), 0, 3, INT, data, 0);
            data.commit();
        }
        world.Bcast(data, 0, ROOM, PACKED, 1);
        Buffer in = buffer();
        Request receive = world.Irecv(in, 0, ROOM, PACKED, other, 32);
        world.Send(data, 0, data.getSize(), PACKED, other, 32);
        receive.Wait();
        int[] ints = new int[3];
        world.Unpack(in, 0, ints, 0, 3, INT);
        return ints;
    }

    private static Object sections() throws BufferException {
        Buffer out = buffer();
        out.putSectionHeader(Type.BYTE);
        out.write(new byte[] {1}, 0, 1);
        out.putSectionHeader(Type.SHORT);
        out.write(new short[] {2}, 0, 1);
        out.putSectionHeader(Type.INT);
        out.write(new int[] {3}, 0, 1);
        out.putSectionHeader(Type.LONG);
        out.write(new long[] {4}, 0, 1);
        out.putSectionHeader(Type.CHAR);
        out.write(new char[] {'5'}, 0, 1);
        out.putSectionHeader(Type.FLOAT);
        out.write(new float[] {6}, 0, 1);
        out.putSectionHeader(Type.DOUBLE);
        out.write(new double[] {7}, 0, 1);
        out.putSectionHeader(Type.BOOLEAN);
        out.write(new boolean[] {true}, 0, 1);
        out.putSectionHeader(Type.INT);
        out.write(mine(), 1, 2);
        out.write(mine(), 5, 1);
        out.commit();
        Buffer in = buffer();
        Request send = world.Isend(out, 0, out.getSize(), PACKED, other, 31);
        world.Recv(in, 0, ROOM, PACKED, other, 31);
        send.Wait();
        in.commit();

        byte[] bytes = new byte[1];
        in.getSectionHeader();
        in.read(bytes, 0, 1);
        short[] shorts = new short[1];
        in.getSectionHeader();
        in.read(shorts, 0, 1);
        int[] ints = new int[1];
        in.getSectionHeader();
        in.read(ints, 0, 1);
        long[] longs = new long[1];
        in.getSectionHeader();
        in.read(longs, 0, 1);
        char[] chars = new char[1];
        in.getSectionHeader();
        in.read(chars, 0, 1);
        float[] floats = new float[1];
        in.getSectionHeader();
        in.read(floats, 0, 1);
        double[] doubles = new double[1];
        in.getSectionHeader();
        in.read(doubles, 0, 1);
        boolean[] booleans = new boolean[1];
        in.getSectionHeader();
        in.read(booleans, 0, 1);
        see("sections of each type", bytes, shorts, ints, longs, chars, floats, doubles, booleans);
        int[] last = new int[3];
        int code = in.getSectionHeader().getCode();
        in.read(last, 1, 2);
        return new Object[] {code, in.getSectionSize(), in.getRemaining(), last};
    }

    private static void memory() throws BufferException {
        RawBuffer raw = BufferFactory.create(ROOM);
        Buffer buffer = new Buffer(raw, 0, ROOM);
        buffer.putSectionHeader(Type.OBJECT);
        buffer.write(notes(), 0, 3);
        buffer.commit();
        Buffer copy = new Buffer(ROOM);
        copy.setDynamicBuffer(buffer.getDynamicBuffer());
        copy.setSize(0);
        Note[] objects = new Note[3];
        buffer.getSectionHeader();
        buffer.read(objects, 0, 1);
        buffer.read(objects, 1, 2);
        see("objects in a section", objects, buffer.isWritable(), buffer.getCapacity() >= ROOM);
        attempt("reading beyond the end is refused", buffer::getSectionHeader);
        buffer.clear();
        see("a cleared buffer", buffer.isWritable(), buffer.getSize(), raw.getCapacity() >= ROOM);
        buffer.free();
        raw.free();
        BufferFactory.destroy(BufferFactory.create(ROOM));
    }

    private static Buffer buffer() {
        return new Buffer(BufferFactory.create(ROOM + MPI.SEND_OVERHEAD), MPI.SEND_OVERHEAD, ROOM);
    }
}
