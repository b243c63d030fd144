package org.backplane.conformance.mpi;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Draws values in random order, each once before any comes again, so that a few draws cover them all. */
final class Deck<T> {
    private final List<T> cards;
    private final Random random;
    private int left;

    Deck(List<T> cards, Random random) {
        this.cards = new ArrayList<>(cards);
        this.random = random;
    }

    T draw() {
        if (left == 0) {
            Collections.shuffle(cards, random);
            left = cards.size();
        }
        return cards.get(--left);
    }
}
