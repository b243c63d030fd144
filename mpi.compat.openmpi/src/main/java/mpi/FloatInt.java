package mpi;

/** The records of {@link MPI#FLOAT_INT}: a value and its index. */
public final class FloatInt extends Struct {
    private static final int INDEX = Float.BYTES;

    FloatInt() {
        super(MPI.FLOAT_INT);
    }

    @Override
    protected Data newData() {
        return new Data();
    }

    /** One value and its index. */
    public final class Data extends Struct.Data {
        public Data() {}

        public float getValue() {
            return getFloat(0);
        }

        public int getIndex() {
            return getInt(INDEX);
        }

        public void putValue(float value) {
            putFloat(0, value);
        }

        public void putIndex(int index) {
            putInt(INDEX, index);
        }
    }
}
