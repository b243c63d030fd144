package org.backplane.mpi.spi;

import org.osgi.annotation.versioning.ConsumerType;

/** A provider's message that a probe has set aside. It is given to {@link Channel#startReceive(Match, Span)} once. */
@ConsumerType
public interface Match {}
