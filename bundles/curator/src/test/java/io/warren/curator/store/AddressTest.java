package io.warren.curator.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warren.curator.roster.CannotContinueException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AddressTest {
    @Test
    void thePathIsOptional() {
        assertThat(Address.existing("localhost:2181,localhost:2182/a/b").parent())
                .isEqualTo("/a/b");
        assertThat(Address.existing("localhost:2181/").parent()).isEmpty();
        assertThat(Address.existing("localhost").parent()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "/path", "localhost:port", "localhost:70000", "localhost:2181/path/"})
    void aMalformedConnectStringIsQuotedWithItsKey(String connect) {
        assertThatThrownBy(() -> Address.existing(connect))
                .isInstanceOf(CannotContinueException.class)
                .hasMessageContainingAll("cluster.zookeeper.connect", "\"" + connect + "\"");
    }
}
