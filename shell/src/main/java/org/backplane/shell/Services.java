package org.backplane.shell;

import java.util.Comparator;
import java.util.Objects;
import java.util.stream.Stream;
import org.osgi.framework.BundleContext;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;

/** What is in the registry at the moment of a command, the best first. */
record Services(BundleContext context) {
    <S> Stream<S> of(Class<S> type) {
        return references(type).map(context::getService).filter(Objects::nonNull);
    }

    <S> Stream<ServiceReference<S>> references(Class<S> type) {
        try {
            return context.getServiceReferences(type, null).stream().sorted(Comparator.reverseOrder());
        } catch (InvalidSyntaxException e) {
            throw new IllegalStateException("There is no filter", e);
        }
    }
}
