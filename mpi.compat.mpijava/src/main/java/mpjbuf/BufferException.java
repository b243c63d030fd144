package mpjbuf;

/** A {@link Buffer} was read beyond its end, or written while it was being read. */
public class BufferException extends Exception {
    private static final long serialVersionUID = 1L;

    public BufferException() {}

    public BufferException(String message) {
        super(message);
    }

    public BufferException(String message, Throwable cause) {
        super(message, cause);
    }
}
