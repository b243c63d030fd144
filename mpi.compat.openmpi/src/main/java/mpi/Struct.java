package mpi;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Describes a record in a byte buffer. A subclass adds its fields, which follow each other without padding, and reads
 * them through its own {@link Data}.
 */
@SuppressWarnings("TypeParameterUnusedInFormals") // The signatures are Open MPI's.
public abstract class Struct {
    private final List<Field> fields = new ArrayList<>();
    private int end;
    private @Nullable Datatype datatype;

    public Struct() {}

    /** A struct that a predefined type describes. */
    Struct(Datatype datatype) {
        this.datatype = datatype;
    }

    /** The distance in bytes from one record to the next. */
    public final int getExtent() throws MPIException {
        return getType().getExtent();
    }

    /** The datatype, after which no field can be added. */
    public final synchronized Datatype getType() throws MPIException {
        if (datatype == null) {
            datatype = Datatype.createStruct(
                    fields.stream().mapToInt(Field::count).toArray(),
                    fields.stream().mapToInt(Field::offset).toArray(),
                    fields.stream().map(Field::type).toArray(Datatype[]::new));
        }
        return datatype;
    }

    protected abstract Data newData();

    public final <T extends Data> T getData(ByteBuffer buffer) throws MPIException {
        return dataAt(buffer, 0);
    }

    public final <T extends Data> T getData(ByteBuffer buffer, int index) throws MPIException {
        return dataAt(buffer, Math.multiplyExact(index, getExtent()));
    }

    public final <T extends Data> T getData(byte[] array) throws MPIException {
        return getData(array, 0);
    }

    public final <T extends Data> T getData(byte[] array, int index) throws MPIException {
        return getData(MPI.slice(array, 0), index);
    }

    /** Sets where the next field goes, which is not before the end of the last. */
    public final Struct setOffset(int offset) {
        requireOpen();
        if (offset < end) {
            throw new IllegalArgumentException("offset " + offset + " lies in the fields so far, which end at " + end);
        }

        end = offset;
        return this;
    }

    public final int addByte() {
        return addByte(1);
    }

    public final int addByte(int count) {
        return add(MPI.BYTE, count);
    }

    public final int addChar() {
        return addChar(1);
    }

    public final int addChar(int count) {
        return add(MPI.CHAR, count);
    }

    public final int addShort() {
        return addShort(1);
    }

    public final int addShort(int count) {
        return add(MPI.SHORT, count);
    }

    public final int addInt() {
        return addInt(1);
    }

    public final int addInt(int count) {
        return add(MPI.INT, count);
    }

    public final int addLong() {
        return addLong(1);
    }

    public final int addLong(int count) {
        return add(MPI.LONG, count);
    }

    public final int addFloat() {
        return addFloat(1);
    }

    public final int addFloat(int count) {
        return add(MPI.FLOAT, count);
    }

    public final int addDouble() {
        return addDouble(1);
    }

    public final int addDouble(int count) {
        return add(MPI.DOUBLE, count);
    }

    public final int addStruct(Struct struct) throws MPIException {
        return addStruct(struct, 1);
    }

    public final int addStruct(Struct struct, int count) throws MPIException {
        return addData(struct.getType(), count);
    }

    public final int addData(Datatype type) throws MPIException {
        return addData(type, 1);
    }

    public final int addData(Datatype type, int count) throws MPIException {
        type.commit();
        return add(type, count);
    }

    private int add(Datatype type, int count) {
        requireOpen();
        int offset = end;
        end = Math.toIntExact(offset + count * type.type().layout().extent());
        fields.add(new Field(type, offset, count));
        return offset;
    }

    private void requireOpen() {
        if (datatype != null) {
            throw new IllegalStateException("the struct is in use; add all its fields first");
        }
    }

    @SuppressWarnings("unchecked") // The caller knows what its subclass makes.
    private <T extends Data> T dataAt(ByteBuffer buffer, int offset) {
        Data data = newData();
        data.buffer = buffer;
        data.origin = offset;
        return (T) data;
    }

    private record Field(Datatype type, int offset, int count) {}

    /** One record. A field is named by what adding it has returned. */
    @SuppressWarnings("ClassCanBeStatic") // Subclasses that were compiled for Open MPI pass their struct.
    public abstract class Data {
        private @Nullable ByteBuffer buffer;
        private int origin;

        public Data() {}

        /** The bytes from the start of this record on. */
        public final ByteBuffer getBuffer() {
            return MPI.slice(bytes(), origin);
        }

        protected final byte getByte(int field) {
            return getByte(field, 0);
        }

        protected final byte getByte(int field, int index) {
            return bytes().get(origin + field + index);
        }

        protected final void putByte(int field, byte value) {
            putByte(field, 0, value);
        }

        protected final void putByte(int field, int index, byte value) {
            bytes().put(origin + field + index, value);
        }

        protected final char getChar(int field) {
            return getChar(field, 0);
        }

        protected final char getChar(int field, int index) {
            return bytes().getChar(origin + field + index * Character.BYTES);
        }

        protected final void putChar(int field, char value) {
            putChar(field, 0, value);
        }

        protected final void putChar(int field, int index, char value) {
            bytes().putChar(origin + field + index * Character.BYTES, value);
        }

        protected final short getShort(int field) {
            return getShort(field, 0);
        }

        protected final short getShort(int field, int index) {
            return bytes().getShort(origin + field + index * Short.BYTES);
        }

        protected final void putShort(int field, short value) {
            putShort(field, 0, value);
        }

        protected final void putShort(int field, int index, short value) {
            bytes().putShort(origin + field + index * Short.BYTES, value);
        }

        protected final int getInt(int field) {
            return getInt(field, 0);
        }

        protected final int getInt(int field, int index) {
            return bytes().getInt(origin + field + index * Integer.BYTES);
        }

        protected final void putInt(int field, int value) {
            putInt(field, 0, value);
        }

        protected final void putInt(int field, int index, int value) {
            bytes().putInt(origin + field + index * Integer.BYTES, value);
        }

        protected final long getLong(int field) {
            return getLong(field, 0);
        }

        protected final long getLong(int field, int index) {
            return bytes().getLong(origin + field + index * Long.BYTES);
        }

        protected final void putLong(int field, long value) {
            putLong(field, 0, value);
        }

        protected final void putLong(int field, int index, long value) {
            bytes().putLong(origin + field + index * Long.BYTES, value);
        }

        protected final float getFloat(int field) {
            return getFloat(field, 0);
        }

        protected final float getFloat(int field, int index) {
            return bytes().getFloat(origin + field + index * Float.BYTES);
        }

        protected final void putFloat(int field, float value) {
            putFloat(field, 0, value);
        }

        protected final void putFloat(int field, int index, float value) {
            bytes().putFloat(origin + field + index * Float.BYTES, value);
        }

        protected final double getDouble(int field) {
            return getDouble(field, 0);
        }

        protected final double getDouble(int field, int index) {
            return bytes().getDouble(origin + field + index * Double.BYTES);
        }

        protected final void putDouble(int field, double value) {
            putDouble(field, 0, value);
        }

        protected final void putDouble(int field, int index, double value) {
            bytes().putDouble(origin + field + index * Double.BYTES, value);
        }

        protected final <S extends Struct, D extends Struct.Data> D getData(S struct, int field) {
            return getData(struct, field, 0);
        }

        protected final <S extends Struct, D extends Struct.Data> D getData(S struct, int field, int index) {
            Struct inner = struct;
            try {
                return inner.dataAt(bytes(), origin + field + index * inner.getExtent());
            } catch (MPIException e) {
                throw new IllegalArgumentException(e);
            }
        }

        protected final ByteBuffer getBuffer(Datatype type, int field) {
            return MPI.slice(bytes(), origin + field);
        }

        protected final ByteBuffer getBuffer(Datatype type, int field, int index) throws MPIException {
            return getBuffer(type, field + index * type.getExtent() * type.base.bytes());
        }

        private ByteBuffer bytes() {
            return Objects.requireNonNull(buffer, "this record has no buffer; get it from Struct.getData");
        }
    }
}
