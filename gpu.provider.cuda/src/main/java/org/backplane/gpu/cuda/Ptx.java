package org.backplane.gpu.cuda;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.backplane.gpu.ErrorClass;
import org.backplane.gpu.spi.Failure;
import org.backplane.gpu.spi.Parameter;
import org.backplane.gpu.spi.Parameter.Kind;

/** Reads the declarations of kernels from PTX. Judging the rest is left to the driver. */
final class Ptx {
    private static final Pattern COMMENT_OR_STRING = Pattern.compile("//[^\r\n]*|/\\*(?s:.*?)\\*/|\"[^\"\n]*\"");
    private static final Pattern ENTRY = Pattern.compile("\\.entry\\s+([\\w$%]+)\\s*(?:\\(([^)]*)\\))?");
    private static final Pattern NUMBER = Pattern.compile("\\.([busf])(8|16|32|64)\\b");

    private Ptx() {}

    /** The parameters of each kernel, in the order of the text. */
    static Map<String, List<Parameter>> kernels(String text) {
        String plain = COMMENT_OR_STRING.matcher(text).replaceAll(" ").strip();
        // The driver guesses the format from the first bytes, and reads as far as that format would go.
        if (!plain.startsWith(".version")) {
            throw new Failure(
                    ErrorClass.COMPILATION,
                    "the text is not PTX, which starts with .version; pass CUDA C to Source.cuda");
        }
        Map<String, List<Parameter>> kernels = new LinkedHashMap<>();
        ENTRY.matcher(plain).results().forEach(entry -> kernels.put(entry.group(1), parameters(entry)));
        return kernels;
    }

    /** Whether a name is one that C++ has made up. */
    static boolean isMangled(String name) {
        return name.startsWith("_Z");
    }

    private static List<Parameter> parameters(MatchResult entry) {
        String list = entry.group(2);
        return list == null || list.isBlank()
                ? List.of()
                : Stream.of(list.split(",", -1)).map(Ptx::parameter).toList();
    }

    private static Parameter parameter(String declaration) {
        Matcher type = NUMBER.matcher(declaration);
        if (declaration.contains("[") || !type.find()) {
            return Parameter.of("a structure or a vector", Kind.UNSUPPORTED, 0);
        }
        int bytes = Integer.parseInt(type.group(2)) / Byte.SIZE;
        Kind kind = switch (type.group(1)) {
            case "b" -> Kind.UNKNOWN;
            case "f" -> Kind.FLOATING;
            default -> bytes == Long.BYTES ? Kind.POINTER_OR_INTEGER : Kind.INTEGER;
        };
        return Parameter.of(type.group(), declaration.contains(".ptr") ? Kind.POINTER : kind, bytes);
    }
}
