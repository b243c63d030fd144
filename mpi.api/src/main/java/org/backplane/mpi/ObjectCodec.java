package org.backplane.mpi;

import org.osgi.annotation.versioning.ProviderType;

/**
 * Turns objects into the bytes of a message and back, with Java's serialisation. It involves no other rank.
 *
 * <p>Classes are those that the {@link Expected} type reaches. Any other is looked for in the bundle that got the
 * {@link Mpi} service, in the loaders of the expected classes, and in the thread's context loader.
 */
@ProviderType
public interface ObjectCodec {
    /**
     * The bytes of an object.
     *
     * @throws MpiException of class {@link ErrorClass#OBJECT} if it is null, or some part of it is not serialisable
     */
    byte[] encode(Object value);

    /**
     * The object that a range of bytes holds, and fills.
     *
     * @throws MpiException of class {@link ErrorClass#OBJECT} if it is corrupt, too large, or not what is expected
     * @throws IndexOutOfBoundsException if the range does not lie in the array
     */
    <T> T decode(byte[] bytes, int offset, int length, Expected<T> expected);
}
