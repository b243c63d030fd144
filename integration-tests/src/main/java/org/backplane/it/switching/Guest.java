package org.backplane.it.switching;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.backplane.gpu.Gpu;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Mpi;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;

/** The one class of a careless bundle, which closes nothing. */
public final class Guest implements BundleActivator {
    static final String NAME = "guest";

    static InputStream jar() throws IOException {
        Manifest manifest = new Manifest();
        Attributes headers = manifest.getMainAttributes();
        headers.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        headers.putValue(Constants.BUNDLE_MANIFESTVERSION, "2");
        headers.putValue(Constants.BUNDLE_SYMBOLICNAME, NAME);
        headers.putValue(Constants.BUNDLE_ACTIVATOR, Guest.class.getName());
        headers.putValue(
                Constants.IMPORT_PACKAGE,
                "org.osgi.framework,org.backplane.gpu,org.backplane.memory,org.backplane.mpi");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JarOutputStream jar = new JarOutputStream(bytes, manifest);
                InputStream code = Objects.requireNonNull(Guest.class.getResourceAsStream("Guest.class"))) {
            jar.putNextEntry(new JarEntry(Guest.class.getName().replace('.', '/') + ".class"));
            code.transferTo(jar);
        }
        return new ByteArrayInputStream(bytes.toByteArray());
    }

    @Override
    public void start(BundleContext context) {
        Communicator own = service(context, Mpi.class).self().duplicate();
        own.persistent().receive(Span.of(new int[100_000]), 0, 0).start();
        own.startDuplicate().await();
        service(context, Gpu.class).current().allocate(ElementType.INT, 100_000);
        service(context, Gpu.class).current().stream();
    }

    @Override
    public void stop(BundleContext context) {}

    static <S> S service(BundleContext context, Class<S> type) {
        return Objects.requireNonNull(context.getService(context.getServiceReference(type)), type.getName());
    }
}
