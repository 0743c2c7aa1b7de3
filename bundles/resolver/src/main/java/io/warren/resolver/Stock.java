package io.warren.resolver;

import io.warren.spi.config.PartitionSettings;
import io.warren.spi.storage.Decoder;
import io.warren.spi.storage.Encoder;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The strategies of one member.
 *
 * @param withdrawn the keys of those that it has had since it started, and has no longer
 */
record Stock(List<Offer> offers, Set<String> withdrawn) {
    static Stock read(Decoder in) {
        return new Stock(in.getList(Offer::read), Set.copyOf(in.getList(Word::getText)));
    }

    void writeTo(Encoder out) {
        out.putList(offers, (same, offer) -> offer.writeTo(out)).putList(withdrawn, Word::putText);
    }

    Optional<Offer> find(String name) {
        return offers.stream()
                .filter(offer -> offer.key().equals(PartitionSettings.dashed(name)))
                .findFirst();
    }

    boolean hasWithdrawn(String name) {
        return withdrawn.contains(PartitionSettings.dashed(name));
    }
}
