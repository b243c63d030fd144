package mpi;

/** The records of {@link MPI#LONG_INT}: a value and its index. */
public final class LongInt extends Struct {
    private static final int INDEX = Long.BYTES;

    LongInt() {
        super(MPI.LONG_INT);
    }

    @Override
    protected Data newData() {
        return new Data();
    }

    /** One value and its index. */
    public final class Data extends Struct.Data {
        public Data() {}

        public long getValue() {
            return getLong(0);
        }

        public int getIndex() {
            return getInt(INDEX);
        }

        public void putValue(long value) {
            putLong(0, value);
        }

        public void putIndex(int index) {
            putInt(INDEX, index);
        }
    }
}
