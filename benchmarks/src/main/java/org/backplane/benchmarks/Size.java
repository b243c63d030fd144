package org.backplane.benchmarks;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the size of a message, such as {@code 8}, {@code 16K} or {@code 1MiB}. */
final class Size implements ITypeConverter<Integer> {
    private static final Pattern FORM = Pattern.compile("(?i)(\\d{1,10}) ?(?:(K)i?|(M)i?)?B?");
    private static final int LARGEST = 256 << 20;

    @Override
    public Integer convert(String text) {
        Matcher size = FORM.matcher(text.strip());
        if (size.matches()) {
            long bytes = Long.parseLong(size.group(1)) << (size.group(2) != null ? 10 : size.group(3) != null ? 20 : 0);
            if (bytes > 0 && bytes <= LARGEST && bytes % Double.BYTES == 0) {
                return (int) bytes;
            }
        }
        throw new TypeConversionException(
                "'" + text + "' is not a multiple of 8 bytes from 8 to 256M, such as 64 or 16K");
    }
}
