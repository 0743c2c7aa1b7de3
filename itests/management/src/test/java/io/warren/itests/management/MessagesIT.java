package io.warren.itests.management;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MessagesIT extends InOwnHost {
    private static final String PUBLISH = "/api/exchanges/{v}/amq.default/publish";
    private static final String GET = "/api/queues/{v}/q/get";

    @BeforeEach
    void declareQueue() {
        put("/api/queues/{v}/q", "{'arguments':{'x-dead-letter-exchange':'','x-dead-letter-routing-key':'dead'}}")
                .ok();
        put("/api/queues/{v}/dead", "{}").ok();
    }

    @Test
    void aMessageComesBackAsItWasPublished() {
        String properties =
                "{'delivery_mode':2,'priority':3,'timestamp':1700000000,'type':'t','headers':{'a':[1,'b'],'c':{'d':true}}}";
        post(PUBLISH, "{'routing_key':'q','payload':'é','payload_encoding':'string','properties':" + properties + "}")
                .ok();
        assertThat(fetch("'ackmode':'ack_requeue_false'"))
                .isEqualTo(json("[{'exchange':'','routing_key':'q','redelivered':false,'message_count':0,'payload':'é',"
                        + "'payload_bytes':2,'payload_encoding':'string','properties':" + properties + "}]"));
        assertThat(publish("nowhere", "lost")).isFalse();
    }

    @Test
    void aBinaryPayloadIsBase64AndMayBeTruncated() {
        post(PUBLISH, "{'routing_key':'q','payload':'/wABAg==','payload_encoding':'base64','properties':{}}")
                .ok();
        JsonNode message = fetch("'ackmode':'ack_requeue_true','truncate':2").get(0);
        assertThat(message.get("payload").asText()).isEqualTo("/wA=");
        assertThat(message.get("payload_encoding").asText()).isEqualTo("base64");
        assertThat(message.get("payload_bytes").asInt()).isEqualTo(4);
        assertThat(message.get("properties")).isEqualTo(json("[]"));
    }

    @ParameterizedTest
    @CsvSource({"ack_requeue_true,2,0", "reject_requeue_true,2,0", "ack_requeue_false,0,0", "reject_requeue_false,0,2"})
    void theModeSaysWhatBecomesOfMessages(String mode, int kept, int dead) {
        publish("q", "one");
        publish("q", "two");
        assertThat(fetch("'ackmode':'" + mode + "'").findValuesAsText("payload"))
                .containsExactly("one", "two");
        await().untilAsserted(() -> assertThat(get("/api/queues/{v}").findValuesAsText("messages_ready"))
                .containsExactly("" + dead, "" + kept));
    }

    @Test
    void aMistakenRequestTakesAndAddsNothing() {
        publish("q", "one");
        assertRefused(post(GET, "{'count':1,'ackmode':'ack_requeue_false','encoding':'hex'}"), 400, "'encoding'");
        assertRefused(post(GET, "{'count':1,'ackmode':'ack_requeue_false','truncate':-1}"), 400, "'truncate'");
        assertRefused(post(GET, "{'count':1}"), 400, "'ackmode'");
        assertRefused(post(PUBLISH, "{'routing_key':'q','payload':'!','payload_encoding':'base64'}"), 400, "base64");
        assertRefused(post(PUBLISH, "{'routing_key':'q','payload':'','properties':{'user_id':'other'}}"), 400, "other");
        assertRefused(
                post(PUBLISH, "{'routing_key':'q','payload':'','properties':{'priority':'high'}}"), 400, "priority");
        assertThat(get("/api/queues/{v}/q").get("messages").asInt()).isEqualTo(1);
    }

    private JsonNode fetch(String fields) {
        return post(GET, "{'count':5,'encoding':'auto'," + fields + "}").ok().json();
    }
}
