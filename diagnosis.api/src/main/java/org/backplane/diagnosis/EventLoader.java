package org.backplane.diagnosis;

import java.io.IOException;
import java.io.InputStream;

/**
 * Defines the classes that use {@code jdk.jfr}, where they see all of the JDK. Flight Recorder rewrites an event to
 * call its internal packages, which a bundle cannot import, and so no framework needs to be configured.
 */
final class EventLoader extends ClassLoader {
    private static final String PACKAGE = "org.backplane.diagnosis.jfr.";

    private final ClassLoader bundle = EventLoader.class.getClassLoader();

    private EventLoader() {
        super("backplane-events", getPlatformClassLoader());
    }

    static Recorder recorder() {
        try {
            return new EventLoader()
                    .loadClass(PACKAGE + "JdkRecorder")
                    .asSubclass(Recorder.class)
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("This bundle is damaged", e);
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (!name.startsWith(PACKAGE)) {
            return bundle.loadClass(name);
        }
        try (InputStream file = bundle.getResourceAsStream(name.replace('.', '/') + ".class")) {
            if (file == null) {
                throw new ClassNotFoundException(name);
            }
            byte[] code = file.readAllBytes();
            return defineClass(name, code, 0, code.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }
}
