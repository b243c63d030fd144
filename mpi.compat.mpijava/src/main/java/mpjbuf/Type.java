package mpjbuf;

/** What a section of a {@link Buffer} holds. A dynamic one is like any other here. */
public enum Type {
    BYTE,
    CHAR,
    SHORT,
    BOOLEAN,
    INT,
    LONG,
    FLOAT,
    DOUBLE,
    OBJECT,
    BYTE_DYNAMIC,
    CHAR_DYNAMIC,
    SHORT_DYNAMIC,
    BOOLEAN_DYNAMIC,
    INT_DYNAMIC,
    LONG_DYNAMIC,
    FLOAT_DYNAMIC,
    DOUBLE_DYNAMIC,
    UNDEFINED;

    @SuppressWarnings("EnumOrdinal") // The order is that of MPJ Express's codes.
    public int getCode() {
        return ordinal();
    }

    public static Type getType(int code) {
        Type[] all = values();
        return code >= 0 && code < all.length ? all[code] : UNDEFINED;
    }
}
