package org.backplane.mpi.libmpi;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.osgi.framework.Version;

/**
 * What a library says that it is.
 *
 * @param product the name that people know, such as {@code Intel MPI}; a family may have several products
 */
public record Release(String product, Version version) {
    /** Reads an answer that starts with a match of {@code pattern}, whose first group is the version. */
    public static Optional<Release> read(String product, Pattern pattern, String answer) {
        Matcher matcher = pattern.matcher(answer);
        return matcher.lookingAt()
                ? Optional.of(new Release(product, Version.valueOf(matcher.group(1))))
                : Optional.empty();
    }

    @Override
    public String toString() {
        return product + " " + version;
    }
}
