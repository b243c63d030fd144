package mpjbuf;

/** What programs expect a {@link Buffer} to declare. */
public class BufferException extends Exception {
    private static final long serialVersionUID = 1L;

    public BufferException(String message) {
        super(message);
    }
}
