package org.backplane.mpi.core;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidClassException;
import java.io.InvalidObjectException;
import java.io.NotSerializableException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Expected;
import org.backplane.mpi.spi.Failure;
import org.jspecify.annotations.Nullable;

/** Java's serialisation, with every way in which it can fail turned into a {@link Failure}. */
final class Serialisation {
    /** The longest array that every JVM can make. */
    static final int MOST_BYTES = Integer.MAX_VALUE - 8;

    private Serialisation() {}

    static byte[] encode(@Nullable Object value) {
        if (value == null) {
            throw new Failure(ErrorClass.OBJECT, "null cannot be sent; send a value that stands for nothing");
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(256);
        String what = "the " + value.getClass().getTypeName() + " cannot be sent, because ";
        try {
            ObjectOutputStream stream = new ObjectOutputStream(bytes);
            stream.writeObject(value);
            stream.flush();
            return bytes.toByteArray();
        } catch (NotSerializableException e) {
            throw refused(what + e.getMessage() + " is not Serializable; make it so, or make its field transient", e);
        } catch (StackOverflowError e) {
            throw refused(what + "it is nested too deeply; keep long chains in a list", null);
        } catch (OutOfMemoryError e) {
            throw refused(what + "its bytes exceed 2 GiB or the heap; send its large arrays as spans", e);
        } catch (IOException | RuntimeException e) {
            throw refused(what + "serialising it has thrown " + e, e);
        }
    }

    /**
     * Reads one object.
     *
     * @param what what messages call it, such as {@code the object from rank 2}
     */
    @SuppressWarnings({"unchecked", "BanSerializableRead"}) // The filter and the check of the type see to both.
    static <T> T decode(String what, ByteArrayInputStream bytes, Expected<T> expected, Consumer receiver) {
        checkLength(what, bytes.available(), expected.limits().bytes());
        ObjectFilter filter = new ObjectFilter(expected, bytes.available());
        Object value;
        try (ObjectInputStream stream = new Reader(bytes, expected, receiver)) {
            stream.setObjectInputFilter(ObjectInputFilter.merge(filter, ObjectInputFilter.Config.getSerialFilter()));
            value = stream.readObject();
        } catch (IOException | ClassNotFoundException | RuntimeException | LinkageError | StackOverflowError e) {
            throw refused(what + " " + Objects.requireNonNullElseGet(filter.refusal(), () -> explain(e)), e);
        }
        // A class's own readObject may have swallowed the refusal.
        if (filter.refusal() != null) {
            throw refused(what + " " + filter.refusal(), null);
        }
        if (bytes.available() > 0) {
            throw refused(what + " is corrupt: " + bytes.available() + " bytes follow its end", null);
        }
        if (!expected.isInstance(value)) {
            throw refused(
                    what + " is "
                            + (value == null ? "null" : "a " + value.getClass().getTypeName()) + ", and not a "
                            + expected + "; expect the type that is sent",
                    null);
        }
        return (T) value;
    }

    static void checkLength(String what, long bytes, long limit) {
        if (bytes > Math.min(limit, MOST_BYTES)) {
            throw refused(
                    what + " has " + bytes + " bytes, and the limit is " + Math.min(limit, MOST_BYTES)
                            + "; raise that with Expected.withMaxBytes, or send large arrays as spans",
                    null);
        }
    }

    private static String explain(Throwable thrown) {
        if (thrown instanceof ClassNotFoundException || thrown instanceof NoClassDefFoundError) {
            return "has a " + thrown.getMessage() + ", which the receiver cannot load; import its package, or name it"
                    + " with Expected.allowing";
        }
        if (thrown instanceof StackOverflowError) {
            return "is nested too deeply for this thread's stack; keep long chains in a list";
        }
        if (thrown instanceof InvalidClassException) {
            return "does not fit the receiver's classes (" + thrown.getMessage() + "); give all ranks the same version";
        }
        return "is corrupt, or its class refuses it (" + thrown
                + "); check that it was sent as an object, and with this tag";
    }

    private static Failure refused(String detail, @Nullable Throwable cause) {
        return new Failure(ErrorClass.OBJECT, detail, cause);
    }

    /** The JDK's stream would look for classes in this bundle. */
    private static final class Reader extends ObjectInputStream {
        private final Expected<?> expected;
        private final Consumer receiver;

        Reader(InputStream bytes, Expected<?> expected, Consumer receiver) throws IOException {
            super(bytes);
            this.expected = expected;
            this.receiver = receiver;
        }

        @Override
        protected Class<?> resolveClass(ObjectStreamClass description) throws IOException, ClassNotFoundException {
            String name = description.getName();
            int dimensions = name.lastIndexOf('[') + 1;
            String element =
                    dimensions > 0 && name.endsWith(";") ? name.substring(dimensions + 1, name.length() - 1) : name;
            Class<?> found = Reachable.find(element, expected.classes());
            if (found != null) {
                return dimensions == 0 ? found : Class.forName(name, false, found.getClassLoader());
            }
            if (!element.startsWith("java.") && !element.startsWith("[")) {
                for (ClassLoader loader : loaders()) {
                    try {
                        return Class.forName(name, false, loader);
                    } catch (ClassNotFoundException notThere) {
                        // The next may have it.
                    }
                }
            }
            return super.resolveClass(description);
        }

        @Override
        protected Class<?> resolveProxyClass(String[] interfaces) throws IOException {
            throw new InvalidObjectException("a dynamic proxy is never admitted");
        }

        private List<ClassLoader> loaders() {
            List<@Nullable ClassLoader> loaders = new ArrayList<>();
            loaders.add(expected.loader().orElse(null));
            loaders.add(receiver.loader.get().orElse(null));
            expected.classes().forEach(type -> loaders.add(type.getClassLoader()));
            loaders.add(Thread.currentThread().getContextClassLoader());
            return loaders.stream().filter(Objects::nonNull).distinct().toList();
        }
    }
}
