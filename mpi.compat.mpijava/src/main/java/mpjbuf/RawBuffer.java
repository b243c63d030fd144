package mpjbuf;

/** What MPJ Express keeps a {@link Buffer} in. Here it is only a capacity. */
public interface RawBuffer {
    int getCapacity();

    default void free() {}
}
