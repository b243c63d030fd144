package org.backplane.gpu.opencl;

import java.nio.file.Path;
import org.backplane.ffi.NativeLibrary;
import org.backplane.memory.host.HostAccess;
import org.backplane.memory.host.Scratch;

/** The OpenCL loader, and the working memory for calling it. */
record Library(Functions c, HostAccess access, Path path) {
    static Library open(HostAccess access, String file) {
        NativeLibrary library = access.ffi().open(file);
        return new Library(library.bind(Functions.class), access, library.path());
    }

    Scratch scratch() {
        return new Scratch(access);
    }

    Facts facts(String function, Facts.Query query) {
        return new Facts(access, function, query);
    }

    Facts device(long device) {
        return facts(
                "clGetDeviceInfo",
                (what, capacity, value, size) -> c.clGetDeviceInfo(device, what, capacity, value, size));
    }

    Facts platform(long platform) {
        return facts(
                "clGetPlatformInfo",
                (what, capacity, value, size) -> c.clGetPlatformInfo(platform, what, capacity, value, size));
    }
}
