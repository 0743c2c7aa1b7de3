package io.warren.queue;

import io.warren.api.message.Address;
import io.warren.api.message.FieldTable;
import io.warren.api.message.Message;
import io.warren.api.message.MessageProperties;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The new address of a dead message, and its properties with the death recorded in them.
 *
 * @param cycle the queues that it has died in since it was last rejected; sending it there would let it circle for ever
 */
record Obituary(Address address, MessageProperties properties, Set<String> cycle) {
    private static final String DEATHS = "x-death";
    private static final String COUNT = "count";
    private static final String QUEUE = "queue";
    private static final String REASON = "reason";
    private static final String CC = "CC";
    private static final List<String> FIRST_DEATH =
            List.of("x-first-death-reason", "x-first-death-queue", "x-first-death-exchange");
    private static final List<String> LAST_DEATH =
            List.of("x-last-death-reason", "x-last-death-queue", "x-last-death-exchange");

    private record Cause(String queue, String reason) {
        static Cause of(FieldTable death) {
            return new Cause(String.valueOf(death.get(QUEUE)), String.valueOf(death.get(REASON)));
        }
    }

    static Obituary of(Message dead, String queue, DeathReason reason, QueueRules.DeadLetterTarget target, long now) {
        Cause cause = new Cause(queue, reason.word());
        FieldTable headers = dead.properties().headers();
        Map<Cause, FieldTable> earlier = earlierDeaths(headers);
        FieldTable latest = firstOfItsCause(dead, cause, now);
        FieldTable same = earlier.remove(cause);
        List<FieldTable> deaths = new ArrayList<>();
        deaths.add(same == null ? latest : merge(same, latest));
        deaths.addAll(earlier.values());

        Map<String, Object> record = new LinkedHashMap<>();
        record.put(DEATHS, deaths);
        if (headers.get(FIRST_DEATH.get(0)) == null) {
            summarise(record, FIRST_DEATH, cause, dead);
        }
        summarise(record, LAST_DEATH, cause, dead);
        headers = headers.withAll(record);

        String key = target.routingKey();
        Address address =
                key == null ? dead.address().withExchange(target.exchange()) : Address.of(target.exchange(), key);
        MessageProperties properties =
                dead.properties().withExpiration(null).withHeaders(key == null ? headers : headers.without(CC));
        return new Obituary(address, properties, cycleOf(cause, earlier.keySet()));
    }

    private static Map<Cause, FieldTable> earlierDeaths(FieldTable headers) {
        Map<Cause, FieldTable> deaths = new LinkedHashMap<>();
        if (headers.get(DEATHS) instanceof List<?> entries) {
            for (Object entry : entries) {
                if (entry instanceof FieldTable death) {
                    deaths.merge(Cause.of(death), death.with(COUNT, countOf(death)), Obituary::merge);
                }
            }
        }
        return deaths;
    }

    private static FieldTable merge(FieldTable kept, FieldTable other) {
        return kept.with(COUNT, countOf(kept) + countOf(other));
    }

    private static long countOf(FieldTable death) {
        return death.get(COUNT) instanceof Number count ? count.longValue() : 1;
    }

    private static FieldTable firstOfItsCause(Message dead, Cause cause, long now) {
        List<Object> routingKeys = new ArrayList<>(List.of(dead.address().routingKey()));
        if (dead.properties().headers().get(CC) instanceof List<?> copies) {
            copies.stream().filter(String.class::isInstance).forEach(routingKeys::add);
        }
        Map<String, Object> death = new LinkedHashMap<>();
        death.put(COUNT, 1L);
        death.put(REASON, cause.reason());
        death.put(QUEUE, cause.queue());
        death.put("time", Instant.ofEpochMilli(now));
        death.put("exchange", dead.address().exchange());
        death.put("routing-keys", routingKeys);
        String expiration = dead.properties().expiration();
        if (expiration != null) {
            death.put("original-expiration", expiration);
        }
        return FieldTable.of(death);
    }

    private static void summarise(Map<String, Object> record, List<String> names, Cause cause, Message dead) {
        record.put(names.get(0), cause.reason());
        record.put(names.get(1), cause.queue());
        record.put(names.get(2), dead.address().exchange());
    }

    private static Set<String> cycleOf(Cause latest, Set<Cause> earlier) {
        Set<String> cycle = new HashSet<>();
        Iterator<Cause> further = earlier.iterator();
        for (Cause cause = latest;
                cause != null && !cause.reason().equals(DeathReason.REJECTED.word());
                cause = further.hasNext() ? further.next() : null) {
            cycle.add(cause.queue());
        }
        return cycle;
    }
}
