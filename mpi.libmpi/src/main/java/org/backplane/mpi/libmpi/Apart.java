package org.backplane.mpi.libmpi;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.PrivilegedAction;
import java.security.ProtectionDomain;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.spi.Failure;

/**
 * Starts a thread whose class keeps no bundle alive. A loader of our own would, through its class, so the JDK's loads
 * the thread's class from a file.
 */
final class Apart extends ClassLoader {
    private Apart() {
        super(null);
    }

    /** Calls the method {@code start} of a class of this package, which uses no other class of ours. */
    static <A> Thread start(String name, ThreadGroup group, Class<A> kind, A argument) {
        String className = Apart.class.getPackageName() + "." + name;
        Path jar = Path.of(System.getProperty("java.io.tmpdir"), "backplane" + UUID.randomUUID());
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar, StandardOpenOption.CREATE_NEW))) {
            Object key = keyOf(jar);
            // The name goes at once, so that a process which is killed meanwhile leaves nothing.
            Files.delete(jar);
            out.putNextEntry(new ZipEntry(className.replace('.', '/') + ".class"));
            out.write(code(name));
            out.finish();
            Class<?> thread;
            try (URLClassLoader loader =
                    new Apart().maker().apply(descriptorOf(key).toURI().toURL())) {
                thread = loader.loadClass(className);
            }
            return (Thread) thread.getMethod("start", ThreadGroup.class, kind).invoke(null, group, argument);
        } catch (IOException e) {
            throw new Failure(
                    ErrorClass.UNAVAILABLE, "MPI cannot start (" + e + "); set java.io.tmpdir to a writable folder", e);
        } catch (ReflectiveOperationException e) {
            throw new Failure(ErrorClass.UNAVAILABLE, "MPI cannot start, as when the JVM is already exiting", e);
        }
    }

    /** The path by which this process still reaches an open file that has been deleted. */
    private static File descriptorOf(Object key) throws IOException {
        try (DirectoryStream<Path> descriptors = Files.newDirectoryStream(Path.of("/proc/self/fd"))) {
            for (Path descriptor : descriptors) {
                try {
                    if (key.equals(keyOf(descriptor))) {
                        return descriptor.toFile();
                    }
                } catch (IOException another) {
                    // That one has been closed meanwhile, or cannot be looked at.
                }
            }
        }
        throw new NoSuchFileException("/proc/self/fd");
    }

    private static Object keyOf(Path file) throws IOException {
        return Files.readAttributes(file, BasicFileAttributes.class).fileKey();
    }

    @SuppressWarnings("unchecked")
    private Function<URL, URLClassLoader> maker() throws IOException, ReflectiveOperationException {
        byte[] code = code("Apart$Maker");
        return (Function<URL, URLClassLoader>) defineClass(null, code, 0, code.length, new ProtectionDomain(null, null))
                .getConstructor()
                .newInstance();
    }

    private static byte[] code(String name) throws IOException {
        try (InputStream file = Objects.requireNonNull(Apart.class.getResourceAsStream(name + ".class"))) {
            return file.readAllBytes();
        }
    }

    /**
     * On Java 17 a loader remembers the protection domain of its maker, so this is defined in one that holds nothing.
     */
    public static final class Maker implements Function<URL, URLClassLoader> {
        @Override
        @SuppressWarnings("removal")
        public URLClassLoader apply(URL jar) {
            return java.security.AccessController.doPrivileged(
                    (PrivilegedAction<URLClassLoader>) () -> new URLClassLoader(new URL[] {jar}, null));
        }
    }
}
