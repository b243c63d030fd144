package mpi;

/** The records of {@link MPI#DOUBLE_INT}: a value and its index. */
public final class DoubleInt extends Struct {
    private static final int INDEX = Double.BYTES;

    DoubleInt() {
        super(MPI.DOUBLE_INT);
    }

    @Override
    protected Data newData() {
        return new Data();
    }

    /** One value and its index. */
    public final class Data extends Struct.Data {
        public Data() {}

        public double getValue() {
            return getDouble(0);
        }

        public int getIndex() {
            return getInt(INDEX);
        }

        public void putValue(double value) {
            putDouble(0, value);
        }

        public void putIndex(int index) {
            putInt(INDEX, index);
        }
    }
}
