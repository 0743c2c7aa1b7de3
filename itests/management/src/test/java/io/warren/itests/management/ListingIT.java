package io.warren.itests.management;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ListingIT extends InOwnHost {
    @BeforeEach
    void declareQueues() {
        List.of("a1", "a2", "b1", "b2", "c")
                .forEach(name -> put("/api/queues/{v}/" + name, "{}").ok());
        IntStream.range(0, 10).forEach(i -> publish("b1", "m"));
        IntStream.range(0, 2).forEach(i -> publish("a2", "m"));
    }

    @Test
    void aPageCountsWhatItLeavesOut() {
        assertThat(get("/api/queues/{v}?page=2&page_size=3&name=%5Cd%24&use_regex=true&columns=name"))
                .isEqualTo(
                        json(
                                "{'items':[{'name':'b2'}],'item_count':1,'filtered_count':4,'total_count':5,'page':2,'page_size':3,'page_count':2}"));
        assertThat(get("/api/queues/{v}?page=1&name=B").findValuesAsText("name"))
                .containsExactly("b1", "b2");
        assertThat(get("/api/queues/{v}?page=1&name=.").get("items")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"page=0", "page=x", "page=2", "page=999999999", "page=1&page_size=501", "name=(&use_regex=true"})
    void aBadQueryIsRefused(String query) {
        assertThat(status("/api/queues/{v}?" + query)).isEqualTo(400);
    }

    @ParameterizedTest
    @ValueSource(strings = {"messages", "message_stats.publish"})
    void numbersSortAsNumbers(String key) {
        assertThat(get("/api/queues/{v}?sort_reverse=true&sort=" + key).findValuesAsText("name"))
                .startsWith("b1", "a2");
    }

    @Test
    void statisticsCanBeNarrowedOrLeftOut() {
        assertThat(get("/api/queues/{v}/b1?columns=message_stats.publish,unknown"))
                .isEqualTo(json("{'message_stats':{'publish':10}}"));
        String bare = "/api/queues/{v}/b1?columns=name,messages,message_stats&disable_stats=true";
        assertThat(get(bare)).isEqualTo(json("{'name':'b1'}"));
        assertThat(get(bare + "&enable_queue_totals=true")).isEqualTo(json("{'name':'b1','messages':10}"));
    }

    @Test
    void aSeriesHoldsThePresentValue() {
        JsonNode queue = get("/api/queues/{v}/b1?lengths_age=60&lengths_incr=5&msg_rates_age=60&msg_rates_incr=5");
        assertThat(queue.at("/messages_details/avg").asInt()).isEqualTo(10);
        JsonNode published = queue.at("/message_stats/publish_details");
        assertThat(published.findValuesAsText("sample")).containsExactly("10");
        assertThat(published.get("avg_rate")).isNotNull().isEqualTo(published.get("rate"));
    }
}
