package org.backplane.diagnosis;

import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** Flight Recorder, as this package uses it. It is public only because its implementation has another class loader. */
@ProviderType
public interface Recorder {
    /** Follows the recordings, and tells {@code changed} of their state now and whenever one starts or stops. */
    void listen(Runnable changed);

    /** Undoes {@link #listen}. */
    void ignore();

    boolean isRecording();

    /** Begins the event of a call if that is enabled, and returns what commits it. */
    @Nullable
    Runnable begin(Observation call);
}
