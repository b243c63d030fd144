package org.backplane.gpu.core;

import org.backplane.gpu.DeviceProgram;
import org.backplane.gpu.Kernel;
import org.backplane.gpu.Source;

/** One user's hold on compiled code. */
final class CoreProgram extends Counted implements DeviceProgram {
    final Session session;

    private final Compiled compiled;
    private final String name;

    CoreProgram(Session session, Source source) {
        this.session = session;
        this.name = source.name();
        this.compiled = session.programs.retain(source);
    }

    @Override
    public Kernel kernel(String kernelName) {
        return session.site.using(this, "kernel", () -> new CoreKernel(this, kernelName, compiled.entry(kernelName)));
    }

    @Override
    void destroy() {
        session.dismiss(this, compiled::release);
    }

    @Override
    public String toString() {
        return "the program " + name;
    }
}
