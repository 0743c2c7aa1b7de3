package io.warren.resolver;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which strategy is due while none is pinned. */
final class Ranking {
    private Ranking() {}

    /**
     * The candidates, best first: those that are deployed on every member, and the incumbent for as long as some member has it and
     * none has removed it, so that a member which joins or restarts without it changes nothing.
     */
    static List<Offer> candidates(List<Stock> stocks, Optional<String> incumbent) {
        Stream<Offer> everywhere = stocks.stream()
                .limit(1)
                .flatMap(stock -> stock.offers().stream())
                .filter(offer -> stocks.stream()
                        .allMatch(stock ->
                                stock.find(offer.name()).filter(Offer::deployed).isPresent()));
        Stream<Offer> staying =
                incumbent.filter(name -> stocks.stream().noneMatch(stock -> stock.hasWithdrawn(name))).stream()
                        .flatMap(name -> stocks.stream()
                                .flatMap(stock -> stock.find(name).stream())
                                .limit(1));
        return Stream.concat(everywhere, staying)
                .sorted(Comparator.comparingInt(Offer::rank).reversed().thenComparing(Offer::key))
                .toList();
    }

    /** The strategy, if every member has it in one version. */
    static Optional<Offer> agreed(List<Stock> stocks, String name) {
        Set<Optional<String>> versions = stocks.stream()
                .map(stock -> stock.find(name).map(Offer::version))
                .collect(Collectors.toSet());
        return versions.size() == 1 ? stocks.get(0).find(name) : Optional.empty();
    }
}
