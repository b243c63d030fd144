package mpi;

/** The records of {@link MPI#INT2}: a value and its index. */
public final class Int2 extends Struct {
    private static final int INDEX = Integer.BYTES;

    Int2() {
        super(MPI.INT2);
    }

    @Override
    protected Data newData() {
        return new Data();
    }

    /** One value and its index. */
    public final class Data extends Struct.Data {
        public Data() {}

        public int getValue() {
            return getInt(0);
        }

        public int getIndex() {
            return getInt(INDEX);
        }

        public void putValue(int value) {
            putInt(0, value);
        }

        public void putIndex(int index) {
            putInt(INDEX, index);
        }
    }
}
