package org.backplane.gpu.opencl;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.backplane.diagnosis.Diagnosis;
import org.backplane.ffi.FfiException;
import org.backplane.gpu.DeviceInfo;
import org.backplane.gpu.spi.Context;
import org.backplane.gpu.spi.Failure;
import org.backplane.gpu.spi.GpuProvider;
import org.backplane.memory.host.HostAccess;

/** The OpenCL devices of this machine. */
final class OpenClProvider implements GpuProvider {
    static final String NAME = "opencl";
    static final String LOADER = "libOpenCL.so.1";

    private static final String KIND = "gpu";

    private final Library library;
    private final List<Long> handles;
    private final List<DeviceInfo> devices;

    private OpenClProvider(Library library, List<Long> handles) {
        this.library = library;
        this.handles = handles;
        this.devices = IntStream.range(0, handles.size())
                .mapToObj(index -> new Description(library.device(handles.get(index))).info(index))
                .toList();
    }

    /** Looks for devices through a loader, and tells what it found. */
    static Optional<OpenClProvider> find(HostAccess access, String loader, Consumer<Diagnosis> outcome) {
        String problem;
        String remedy = "install your GPU's OpenCL driver, or PoCL (Debian: pocl-opencl-icd) to compute on the CPU";
        try {
            Library library = Library.open(access, loader);
            Survey survey = Survey.of(library);
            if (!survey.devices().isEmpty()) {
                OpenClProvider provider = new OpenClProvider(library, survey.devices());
                outcome.accept(new Diagnosis.Available(KIND, NAME, provider.path(), provider.version()));
                return Optional.of(provider);
            }
            problem = survey.platforms() == 0
                    ? "no OpenCL driver is installed"
                    : ("no OpenCL device can be used\n" + String.join("\n", survey.rejected())).strip();
        } catch (FfiException e) {
            problem = "the OpenCL loader cannot be used: " + e.getMessage();
            remedy = "install " + LOADER + " (Debian: ocl-icd-libopencl1); then " + remedy;
        } catch (Failure e) {
            problem = "the OpenCL driver failed: " + e.detail();
        }
        outcome.accept(new Diagnosis.Unavailable(KIND, NAME, problem, remedy));
        return Optional.empty();
    }

    String path() {
        return library.path().toString();
    }

    @Override
    public List<DeviceInfo> devices() {
        return devices;
    }

    @Override
    public Context open(int index) {
        return library.access()
                .ffi()
                .preservingSignals(() -> new OpenClContext(library, handles.get(index), devices.get(index)));
    }

    private String version() {
        long platform = library.device(handles.get(0)).number(Cl.CL_DEVICE_PLATFORM);
        // What follows the first comma or double space is PoCL's list of build options.
        return library.platform(platform).text(Cl.CL_PLATFORM_VERSION).split(",|  ", -1)[0];
    }
}
