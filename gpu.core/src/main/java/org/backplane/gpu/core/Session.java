package org.backplane.gpu.core;

import java.lang.ref.Cleaner;
import org.backplane.gpu.spi.Context;
import org.backplane.memory.Span;
import org.jspecify.annotations.Nullable;

/** A device's context, from its first use to its reset. It lives on while anything that was made in it does. */
final class Session extends Counted {
    final Site site;
    final Context context;
    final Belongings belongings = new Belongings();
    final Lanes lanes;
    final Transfers transfers;
    final ProgramCache programs;

    private @Nullable Cleaner cleaner;

    Session(Site site, Context context) {
        this.site = site;
        this.context = context;
        this.lanes = new Lanes(site, context);
        this.transfers = new Transfers(site, context);
        this.programs = new ProgramCache(this);
    }

    /** Makes a new thing a user of this session, until it calls {@link #dismiss}. */
    void adopt(Object thing, Owner owner, Runnable closer) {
        hold();
        belongings.add(thing, owner, closer);
    }

    <C extends Counted> C adopt(C thing, Owner owner) {
        adopt(thing, owner, thing::close);
        return thing;
    }

    /** Frees a thing that no work can be using. */
    void dismiss(Object thing, Runnable free) {
        site.quietly(free);
        belongings.remove(thing);
        release();
    }

    /** Frees a thing when the work that may be using it has finished. */
    void dismissWhenIdle(Object thing, Runnable free) {
        lanes.drain();
        dismiss(thing, free);
    }

    /** The device memory behind a span, which must be of this session. */
    DeviceBlock own(Span<?> span) {
        if (span.memory() instanceof DeviceBlock block && block.session == this) {
            return block;
        }
        if (span.isSelection()) {
            throw Refusals.argument(
                    "the span of " + span + " has gaps; pass the whole span, or copy it to a plain one");
        }
        if (span.memory() instanceof DeviceBlock block && block.session.site == site) {
            throw Refusals.stale("the span of " + span);
        }
        throw Refusals.argument(
                "the span of " + span + " is not in this device's memory; copy it to a span from Device.allocate");
    }

    /** Refuses a thing that was made in another session. */
    void requireOwn(Session maker, Object thing) {
        if (maker != this) {
            throw maker.site == site
                    ? Refusals.stale(thing.toString())
                    : Refusals.argument(thing + " belongs to " + maker.site + "; make one on this device");
        }
    }

    synchronized Cleaner cleaner() {
        if (cleaner == null) {
            cleaner = Cleaner.create();
        }
        return cleaner;
    }

    void shutDown() {
        belongings.closeAll();
        programs.close();
        close();
    }

    @Override
    void destroy() {
        transfers.close();
        lanes.close();
        site.quietly(context::close);
    }

    @Override
    public String toString() {
        return "the device's context";
    }
}
