package org.backplane.gpu.cuda;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.backplane.ffi.FfiException;
import org.backplane.gpu.ComputeLevel;
import org.backplane.gpu.ErrorClass;
import org.backplane.gpu.spi.Failure;
import org.backplane.memory.host.HostAccess;

/**
 * Finds an NVRTC that suits a driver and a device.
 *
 * @param named the library or folder that the user has named, which is then the only place to look
 */
record NvrtcSearch(Optional<String> named, Map<String, String> environment) {
    /** The framework or system property that names NVRTC's library, or a folder that holds it. */
    static final String PROPERTY = "org.backplane.gpu.cuda.nvrtc";

    /** The variable that does so if the property does not. */
    static final String VARIABLE = "BACKPLANE_NVRTC";

    /** Where the library lies in a toolkit, a conda environment, a Python installation and a folder of packages. */
    private static final List<String> LAYOUTS = List.of(
            ".",
            "{lib64,lib}",
            "targets/*/lib",
            "{lib64,lib}/python3*/{site,dist}-packages/nvidia/*/lib",
            "nvidia/*/lib");

    /** Takes the newest major version that the driver runs and that still compiles for the device. */
    Nvrtc find(HostAccess access, Release driver, ComputeLevel level) {
        List<String> tried = new ArrayList<>();
        for (String file : candidates(driver)) {
            try {
                Nvrtc nvrtc = new Nvrtc(access, file);
                if (nvrtc.release().major() > driver.major()) {
                    tried.add(file + ": NVRTC " + nvrtc.release() + " makes code that is too new for the driver");
                } else if (nvrtc.architectureFor(level).isEmpty()) {
                    tried.add(file + ": NVRTC " + nvrtc.release() + " no longer compiles for compute level " + level);
                } else {
                    return nvrtc;
                }
            } catch (FfiException e) {
                tried.add(String.valueOf(e.getMessage()));
            }
        }
        prefixes().forEach(prefix -> tried.add("searched " + prefix));
        throw new Failure(
                ErrorClass.UNSUPPORTED,
                "source code needs NVRTC, and none was found for a driver of CUDA " + driver + " and compute level "
                        + level + "; install the CUDA toolkit, conda-forge's cuda-nvrtc or Python's nvidia-cuda-nvrtc,"
                        + " or set " + VARIABLE + " to the library or its folder\n" + String.join("\n", tried));
    }

    /** Paths, and names for the system's loader. The next major version comes last, only to be explained. */
    List<String> candidates(Release driver) {
        if (named.isPresent() && !Files.isDirectory(Path.of(named.get()))) {
            return List.of(Path.of(named.get()).toAbsolutePath().toString());
        }
        List<Path> folders = prefixes().stream()
                .flatMap(prefix -> LAYOUTS.stream().flatMap(layout -> expand(prefix, layout)))
                .toList();
        IntStream majors =
                IntStream.iterate(driver.major(), major -> major >= Driver.OLDEST.major(), major -> major - 1);
        return IntStream.concat(majors, IntStream.of(driver.major() + 1))
                .mapToObj(major -> "libnvrtc.so." + (major == 11 ? "11.2" : major))
                .flatMap(name -> Stream.concat(
                        folders.stream()
                                .map(folder -> folder.resolve(name))
                                .filter(Files::exists)
                                .map(Path::toString),
                        named.isPresent() ? Stream.empty() : Stream.of(name)))
                .distinct()
                .toList();
    }

    private List<Path> prefixes() {
        if (named.isPresent()) {
            return List.of(Path.of(named.get()).toAbsolutePath());
        }
        return Stream.of(
                        paths("CUDA_HOME", "CUDA_PATH", "CONDA_PREFIX", "VIRTUAL_ENV", "PYTHONPATH", "LD_LIBRARY_PATH"),
                        paths("PATH")
                                .filter(bin ->
                                        expand(bin, "{nvcc,python3}").findAny().isPresent())
                                .map(bin -> bin.resolve("..").normalize()),
                        paths("HOME").map(home -> home.resolve(".local")),
                        Stream.of("/usr/local/cuda", "/opt/cuda", "/usr/local").map(Path::of),
                        expand(Path.of("/usr/local"), "cuda-*"))
                .flatMap(group -> group)
                .distinct()
                .toList();
    }

    /** Code is not loaded from wherever the program happens to be started, so relative entries are left out. */
    private Stream<Path> paths(String... variables) {
        return Stream.of(variables)
                .flatMap(variable ->
                        Stream.of(environment.getOrDefault(variable, "").split(":", -1)))
                .map(Path::of)
                .filter(Path::isAbsolute);
    }

    /** What a relative path with wildcards matches, in descending order of names. */
    private static Stream<Path> expand(Path folder, String pattern) {
        if (pattern.equals(".")) {
            return Stream.of(folder);
        }
        String[] parts = pattern.split("/", 2);
        List<Path> matches = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, parts[0])) {
            entries.forEach(matches::add);
        } catch (IOException | DirectoryIteratorException e) {
            return Stream.empty();
        }
        return matches.stream()
                .sorted(Comparator.reverseOrder())
                .flatMap(match -> expand(match, parts.length == 1 ? "." : parts[1]));
    }
}
