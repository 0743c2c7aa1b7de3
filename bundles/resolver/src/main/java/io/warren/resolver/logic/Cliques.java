package io.warren.resolver.logic;

import java.util.BitSet;
import java.util.List;

/**
 * Finds the largest fully connected group; of equals, the one with the lowest indexes.
 *
 * <p>That takes exponential time at worst, so the search gives up after a fixed number of steps and answers with the best so far. The
 * same links still give the same answer on every node.
 */
final class Cliques {
    private static final int STEPS = 20_000;

    private final List<BitSet> links;
    private BitSet best;
    private int sizeToBeat;
    private int stepsLeft = STEPS;

    private Cliques(List<BitSet> links, BitSet among) {
        this.links = links;
        best = byDroppingTheWorstLinked(among);
        // One less, so that an equal group of older members replaces the guess.
        sizeToBeat = best.cardinality() - 1;
    }

    /** Links go both ways, and no node has one to itself. */
    static BitSet largest(List<BitSet> links, BitSet among) {
        var cliques = new Cliques(links, among);
        if (!cliques.best.equals(among)) {
            cliques.search(new BitSet(), (BitSet) among.clone());
        }
        return cliques.best;
    }

    private BitSet byDroppingTheWorstLinked(BitSet among) {
        BitSet left = (BitSet) among.clone();
        while (true) {
            int worst = -1;
            int fewest = left.cardinality() - 1;
            for (int node = left.length() - 1; node >= 0; node = left.previousSetBit(node - 1)) {
                int count = linked(node, left).cardinality();
                if (count < fewest) {
                    worst = node;
                    fewest = count;
                }
            }
            if (worst < 0) {
                return left;
            }
            left.clear(worst);
        }
    }

    private void search(BitSet chosen, BitSet candidates) {
        int size = chosen.cardinality();
        if (size > sizeToBeat) {
            best = (BitSet) chosen.clone();
            sizeToBeat = size;
        }
        while (!candidates.isEmpty() && stepsLeft-- > 0 && size + mostThatCanJoin(candidates) > sizeToBeat) {
            int node = candidates.nextSetBit(0);
            candidates.clear(node);
            chosen.set(node);
            search(chosen, linked(node, candidates));
            chosen.clear(node);
        }
    }

    /** Deals the candidates into sets with no link inside. A group can take only one from each. */
    private int mostThatCanJoin(BitSet candidates) {
        BitSet left = (BitSet) candidates.clone();
        var open = new BitSet();
        int sets = 0;
        for (; !left.isEmpty(); sets++) {
            open.or(left);
            for (int node = open.nextSetBit(0); node >= 0; node = open.nextSetBit(node + 1)) {
                left.clear(node);
                open.clear(node);
                open.andNot(links.get(node));
            }
        }
        return sets;
    }

    private BitSet linked(int node, BitSet among) {
        BitSet linked = (BitSet) links.get(node).clone();
        linked.and(among);
        return linked;
    }
}
