package org.backplane.mpi.core;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.LaunchedRank;
import org.backplane.mpi.spi.MpiCandidate;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Constants;

/** The providers that are installed, and which of them is preferred. It is thread-safe. */
final class Roster {
    final Ancestry ancestry = new Ancestry();

    private final Map<Object, Entry> entries = new ConcurrentHashMap<>();
    private final AtomicLong version = new AtomicLong();
    private final @Nullable String chosenAtLaunch;
    private volatile String configured = "";

    /** Where the job has started, and the best ranking that any provider had then. */
    private volatile @Nullable Place origin;

    private volatile int bar;

    /** Where this process is one rank among others. No other library can stand in for that but by a switch. */
    private volatile @Nullable Place bound = Place.recalled();

    Roster(@Nullable String chosenAtLaunch) {
        this.chosenAtLaunch = chosenAtLaunch;
    }

    /** A number that changes when {@link #wish()} may have another answer. */
    long version() {
        return version.get();
    }

    /** Adds an {@link MpiProvider} with its engagement, or an {@link MpiCandidate} with none. */
    void add(Object service, Map<String, Object> properties, @Nullable Engagement engagement) {
        int ranking = properties.get(Constants.SERVICE_RANKING) instanceof Integer given ? given : 0;
        entries.put(service, new Entry(service, String.valueOf(properties.get(Mpi.PROVIDER)), ranking, engagement));
        version.incrementAndGet();
    }

    void remove(Object service) {
        entries.remove(service);
        version.incrementAndGet();
    }

    void configure(String preference) {
        configured = preference.strip();
        version.incrementAndGet();
    }

    /** Notes that the following service has started on a provider, as one of so many ranks. */
    void start(Engagement engagement, int ranks) {
        Place place = new Place(engagement.name(), engagement.library());
        if (origin == null || ranks == 1) {
            bar = ranked().mapToInt(Entry::ranking).findFirst().orElse(Integer.MIN_VALUE);
            origin = place;
        }
        if (bound == null && ranks > 1) {
            bound = place;
        }
    }

    /** Notes that a job of so many ranks has moved to the provider that was found for a wish. */
    void move(String wish, Engagement engagement, int ranks) {
        if (ranks > 1) {
            Place place = new Place(wish, engagement.library());
            place.remember();
            bound = place;
        }
    }

    boolean hasProvider() {
        return providers().findAny().isPresent();
    }

    /** The provider to start on. A process that a launcher has started must begin with the launcher's own. */
    Engagement first() {
        Place only = bound;
        if (only != null) {
            try {
                return locate(only);
            } catch (Failure absent) {
                throw unavailable("the job runs on " + only.wish + ", which has been stopped; start it again");
            }
        }
        String name = chosenAtLaunch != null || LaunchedRank.of(System.getenv()).isPresent()
                ? chosenAtLaunch
                : nameIn(configured);
        return providers()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .or(() -> providers().findFirst())
                .orElseThrow(() -> unavailable("every provider has been stopped; start one"));
    }

    /** What is preferred once the job has started. This may load its library. */
    Wish wish() {
        long asOf = version();
        Place start = Objects.requireNonNull(origin);
        Optional<String> wanted = Optional.of(configured)
                .filter(text -> !text.isEmpty())
                .or(() -> ranked().filter(entry -> entry.ranking > bar)
                        .map(Entry::name)
                        .findFirst());
        String text = wanted.orElse(start.wish);
        try {
            return new Wish(asOf, text, wanted.isPresent() ? find(text) : locate(start), "");
        } catch (RuntimeException none) {
            return new Wish(
                    asOf, text, null, none instanceof Failure ? String.valueOf(none.getMessage()) : none.toString());
        }
    }

    private Engagement locate(Place place) {
        return providers()
                .filter(each ->
                        each.name().equals(nameIn(place.wish)) && each.library().equals(place.library))
                .findFirst()
                .or(() -> Optional.of(find(place.wish))
                        .filter(found -> found.library().equals(place.library)))
                .orElseThrow(() -> unavailable("it no longer offers " + place.library));
    }

    private Engagement find(String wish) {
        String name = nameIn(wish);
        Optional<Path> prefix = prefixIn(wish);
        List<Entry> named = ranked().filter(entry -> entry.name.equals(name)).toList();
        Object provider = named.stream()
                .map(Entry::service)
                .filter(MpiCandidate.class::isInstance)
                .findFirst()
                .<Object>map(candidate -> ((MpiCandidate) candidate).provide(prefix))
                .or(() -> named.stream().map(Entry::service).findFirst().filter(any -> prefix.isEmpty()))
                .orElseThrow(() -> unavailable("no such provider is installed; name one of "
                        + ranked().map(Entry::name).distinct().sorted().toList()));
        return Optional.ofNullable(entries.get(provider))
                .map(Entry::engagement)
                .orElseThrow(() -> unavailable("it has been stopped"));
    }

    private Stream<Entry> ranked() {
        return entries.values().stream()
                .sorted(Comparator.comparingInt(Entry::ranking).reversed().thenComparing(Entry::name));
    }

    private Stream<Engagement> providers() {
        return ranked().flatMap(entry -> Stream.ofNullable(entry.engagement));
    }

    private static String nameIn(String wish) {
        return wish.replaceFirst("(?s):.*", "").strip().toLowerCase(Locale.ROOT);
    }

    private static Optional<Path> prefixIn(String wish) {
        int colon = wish.indexOf(':');
        try {
            return colon < 0
                    ? Optional.empty()
                    : Optional.of(Path.of(wish.substring(colon + 1).strip()));
        } catch (InvalidPathException e) {
            throw unavailable("its folder is no path: " + e.getReason());
        }
    }

    private static Failure unavailable(String detail) {
        return new Failure(ErrorClass.UNAVAILABLE, detail);
    }

    /** A library, and how to ask for it. It holds nothing of its provider's, which may come and go. */
    private record Place(String wish, String library) {
        /** The system property that tells a restarted core where a switch has left this process. */
        private static final String SWITCHED_TO = "org.backplane.mpi.switched";

        static @Nullable Place recalled() {
            String[] parts = System.getProperty(SWITCHED_TO, "").split("\n", 2);
            return parts.length == 2 ? new Place(parts[1], parts[0]) : null;
        }

        void remember() {
            System.setProperty(SWITCHED_TO, library + "\n" + wish);
        }
    }

    private record Entry(
            Object service,
            String name,
            int ranking,
            @Nullable Engagement engagement) {}
}
