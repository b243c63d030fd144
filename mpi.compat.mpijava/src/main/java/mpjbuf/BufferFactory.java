package mpjbuf;

/** Makes what the longer constructor of a {@link Buffer} asks for. */
public final class BufferFactory {
    private BufferFactory() {}

    public static RawBuffer create(int size) {
        return () -> size;
    }

    /** Does nothing: a raw buffer holds no memory. */
    public static void destroy(RawBuffer buffer) {}
}
