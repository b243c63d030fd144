package tour;

import static mpi.MPI.INT;
import static tour.Everything.WORLD;
import static tour.Everything.blank;
import static tour.Everything.ints;
import static tour.Everything.mine;
import static tour.Everything.other;
import static tour.Everything.rank;
import static tour.Transcript.attempt;
import static tour.Transcript.see;

import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import mpi.Comm;
import mpi.Datatype;
import mpi.DoubleInt;
import mpi.FloatInt;
import mpi.Int2;
import mpi.LongInt;
import mpi.MPI;
import mpi.MPIException;
import mpi.Op;
import mpi.ShortInt;
import mpi.Status;
import mpi.Struct;
import mpi.UserFunction;

/** Datatypes, structs and reductions on them. */
final class Types {
    static void run() throws Exception {
        for (Field field : MPI.class.getFields()) {
            if (field.get(null) instanceof Datatype type && !type.isNull()) {
                see(field.getName(), type.getName(), bounds(type));
            }
        }
        move("contiguous", Datatype.createContiguous(3, INT));
        move("vector", Datatype.createVector(2, 1, 3, INT));
        move("hvector", Datatype.createHVector(2, 1, 8, INT));
        move("indexed", Datatype.createIndexed(new int[] {1, 2}, new int[] {3, 1}, INT));
        move("hindexed", Datatype.createHIndexed(new int[] {1, 1}, new int[] {4, 12}, INT));
        move("struct", Datatype.createStruct(new int[] {1, 1}, new int[] {0, 8}, new Datatype[] {INT, INT}));
        move("resized", Datatype.createResized(INT, 0, 12));
        structs();
        pairs();
        functions();
    }

    private static int[] bounds(Datatype type) throws MPIException {
        return new int[] {type.getSize(), type.getLb(), type.getExtent(), type.getTrueLb(), type.getTrueExtent()};
    }

    private static void move(String name, Datatype type) throws MPIException {
        type.commit();
        type.setName(name);
        IntBuffer flat = blank();
        IntBuffer spread = blank();
        IntBuffer gathered = blank();
        IntBuffer unpacked = blank();
        Status status = WORLD.sendRecv(mine(), 2, type, other, 0, flat, 8, INT, other, 0);
        WORLD.sendRecv(flat, status.getCount(INT), INT, other, 0, spread, 2, type, other, 0);
        int[] counts = {1, 0, 1};
        WORLD.allGatherv(
                mine(), counts[rank] * status.getCount(INT) / 2, INT, gathered, counts, new int[] {1, 99, 0}, type);
        byte[] packed = new byte[1 + WORLD.packSize(2, type)];
        int end = WORLD.pack(mine(), 2, type, packed, 1);
        see(
                type.getName(),
                bounds(type),
                status.getCount(type),
                flat,
                spread,
                gathered,
                end,
                WORLD.unpack(packed, 1, unpacked, 2, type),
                unpacked);
        type.free();
        see(name + " freed", type.isNull());
    }

    private static void structs() throws MPIException {
        Wide wide = new Wide();
        byte[] out = new byte[2 * wide.getExtent()];
        ByteBuffer in = MPI.newByteBuffer(out.length);
        wide.<Wide.Data>getData(out).fill(rank);
        wide.<Wide.Data>getData(out, 1).fill(rank + 50);
        wide.getType().commit();
        Status status = WORLD.sendRecv(out, 2, wide.getType(), other, 0, in, 2, wide.getType(), other, 0);
        see(
                "wide struct",
                bounds(wide.getType()),
                status.getElements(wide.getType()),
                wide.<Wide.Data>getData(in).read(),
                wide.<Wide.Data>getData(in, 1).read());
    }

    private static void pairs() throws MPIException {
        ByteBuffer pairs = MPI.newByteBuffer(32);
        Int2.Data int2 = MPI.int2.getData(pairs, 1);
        int2.putValue(5 - rank);
        int2.putIndex(rank);
        WORLD.allReduce(pairs, 2, MPI.INT2, MPI.MINLOC);
        see("int2", int2.getValue(), int2.getIndex());
        ShortInt.Data shortInt = MPI.shortInt.getData(pairs, 1);
        shortInt.putValue((short) (5 - rank));
        shortInt.putIndex(rank);
        WORLD.allReduce(pairs, 2, MPI.SHORT_INT, MPI.MINLOC);
        see("shortInt", shortInt.getValue(), shortInt.getIndex());
        LongInt.Data longInt = MPI.longInt.getData(pairs, 1);
        longInt.putValue((long) (5 - rank));
        longInt.putIndex(rank);
        WORLD.allReduce(pairs, 2, MPI.LONG_INT, MPI.MINLOC);
        see("longInt", longInt.getValue(), longInt.getIndex());
        FloatInt.Data floatInt = MPI.floatInt.getData(pairs, 1);
        floatInt.putValue((float) (5 - rank));
        floatInt.putIndex(rank);
        WORLD.allReduce(pairs, 2, MPI.FLOAT_INT, MPI.MINLOC);
        see("floatInt", floatInt.getValue(), floatInt.getIndex());
        DoubleInt.Data doubleInt = MPI.doubleInt.getData(pairs, 1);
        doubleInt.putValue((double) (5 - rank));
        doubleInt.putIndex(rank);
        WORLD.allReduce(pairs, 2, MPI.DOUBLE_INT, MPI.MINLOC);
        see("doubleInt", doubleInt.getValue(), doubleInt.getIndex());
        see(
                "records without a buffer",
                Stream.of(
                                MPI.int2.new Data(),
                                MPI.shortInt.new Data(),
                                MPI.longInt.new Data(),
                                MPI.floatInt.new Data(),
                                MPI.doubleInt.new Data())
                        .map(data -> data.getClass().getName())
                        .toList());
        see(
                "pairs in a message",
                WORLD.sendRecvReplace(pairs, 2, MPI.DOUBLE_INT, other, 0, other, 0)
                        .getCount(MPI.DOUBLE_INT));
        IntBuffer located = ints(rank, 7 + rank);
        WORLD.allReduce(located, 1, MPI.INT2, MPI.MAXLOC);
        double[] complex = {1, rank + 1, 9};
        WORLD.allReduce(complex, 1, MPI.DOUBLE_COMPLEX, MPI.PROD);
        boolean[] flags = {true, rank == 0};
        WORLD.allReduce(flags, 2, MPI.BOOLEAN, MPI.BAND);
        see("arrays of pairs and booleans", located, complex, flags);
        byte[] signed = {(byte) -rank};
        WORLD.allReduce(signed, 1, MPI.BYTE, MPI.MAX);
        see("the greatest byte", signed[0]);
        List<Integer> results = new ArrayList<>();
        for (Op op : List.of(
                MPI.MAX, MPI.MIN, MPI.SUM, MPI.PROD, MPI.LAND, MPI.BAND, MPI.LOR, MPI.BOR, MPI.LXOR, MPI.BXOR)) {
            int[] value = {6};
            Comm.reduceLocal(new int[] {3}, value, 1, INT, op);
            results.add(value[0]);
        }
        see("operations", results);
    }

    private static void functions() throws MPIException {
        Op digits = new Op(
                new UserFunction() {
                    @Override
                    public void call(Object in, Object inOut, int count, Datatype type) throws MPIException {
                        for (int i = 0; i < count * type.getExtent(); i++) {
                            if (type.getExtent() == 1 || i % 3 != 1) {
                                ((int[]) inOut)[i] += 100 * ((int[]) in)[i];
                            }
                        }
                    }
                },
                false);
        Op sum = new Op(
                new UserFunction() {
                    @Override
                    public void call(ByteBuffer in, ByteBuffer inOut, int count, Datatype type) {
                        for (int at = 0; at < 4 * count; at += 4) {
                            inOut.putInt(at, in.getInt(at) + inOut.getInt(at));
                        }
                    }
                },
                true);
        Datatype gapped = Datatype.createVector(2, 1, 2, INT);
        gapped.commit();
        IntBuffer plain = blank();
        IntBuffer spread = blank();
        IntBuffer summed = blank();
        WORLD.allReduce(mine(), plain, 3, INT, digits);
        WORLD.allReduce(mine(), spread, 2, gapped, digits);
        WORLD.allReduce(mine(), summed, 3, INT, sum);
        see("user functions", plain, spread, summed, digits.isCommutative(), sum.isCommutative(), sum.isNull());
        sum.free();
        see("freed function", sum.isNull());
        UserFunction neither = new UserFunction() {};
        attempt("no function on arrays is refused", () -> {
            neither.call(new int[1], new int[1], 1, INT);
            return "ran";
        });
        attempt("no function on buffers is refused", () -> {
            neither.call(MPI.newByteBuffer(4), MPI.newByteBuffer(4), 1, INT);
            return "ran";
        });
    }

    /** Has every kind of field, alone and as an array. */
    static final class Wide extends Struct {
        final int oneByte = addByte();
        final int twoBytes = addByte(2);
        final int oneChar = addChar();
        final int twoChars = addChar(2);
        final int oneShort = addShort();
        final int twoShorts = addShort(2);
        final int oneInt = addInt();
        final int twoInts = addInt(2);
        final int oneLong = addLong();
        final int twoLongs = addLong(2);
        final int oneFloat = addFloat();
        final int twoFloats = addFloat(2);
        final int oneDouble = addDouble();
        final int twoDoubles = addDouble(2);
        final int pair = setOffset(96).addStruct(MPI.int2);
        final int pairs = addStruct(MPI.int2, 2);
        final int datum = addData(INT);
        final int data = addData(INT, 2);

        Wide() throws MPIException {}

        @Override
        protected Data newData() {
            return new Data();
        }

        final class Data extends Struct.Data {
            void fill(int base) throws MPIException {
                putByte(oneByte, (byte) (base + 65));
                putByte(twoBytes, 1, (byte) (base + 66));
                putChar(oneChar, (char) (base + 65));
                putChar(twoChars, 1, (char) (base + 66));
                putShort(oneShort, (short) (base + 65));
                putShort(twoShorts, 1, (short) (base + 66));
                putInt(oneInt, base + 65);
                putInt(twoInts, 1, base + 66);
                putLong(oneLong, (long) (base + 65));
                putLong(twoLongs, 1, (long) (base + 66));
                putFloat(oneFloat, (float) (base + 65));
                putFloat(twoFloats, 1, (float) (base + 66));
                putDouble(oneDouble, (double) (base + 65));
                putDouble(twoDoubles, 1, (double) (base + 66));
                this.<Int2, Int2.Data>getData(MPI.int2, pair).putIndex(base + 3);
                this.<Int2, Int2.Data>getData(MPI.int2, pairs, 1).putValue(base + 4);
                getBuffer(INT, datum).putInt(0, base + 5);
                getBuffer(INT, data, 1).putInt(0, base + 6);
            }

            List<Object> read() {
                return List.of(
                        getByte(oneByte),
                        getByte(twoBytes, 1),
                        getChar(oneChar),
                        getChar(twoChars, 1),
                        getShort(oneShort),
                        getShort(twoShorts, 1),
                        getInt(oneInt),
                        getInt(twoInts, 1),
                        getLong(oneLong),
                        getLong(twoLongs, 1),
                        getFloat(oneFloat),
                        getFloat(twoFloats, 1),
                        getDouble(oneDouble),
                        getDouble(twoDoubles, 1),
                        getInt(pair, 1),
                        getInt(pairs, 2),
                        getInt(datum),
                        getInt(data, 1),
                        getBuffer().get(0));
            }
        }
    }
}
