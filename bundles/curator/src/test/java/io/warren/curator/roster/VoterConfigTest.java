package io.warren.curator.roster;

import static io.warren.curator.roster.Rosters.founded;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringReader;
import java.util.Map;
import java.util.Properties;
import org.apache.zookeeper.server.quorum.flexible.QuorumMaj;
import org.junit.jupiter.api.Test;

class VoterConfigTest {
    @Test
    void aServersPortsFollowThatOfItsLinks() {
        assertThat(VoterConfig.of(founded("a").seats()).servers())
                .isEqualTo(Map.of(1L, "host-a:25674:25675:participant"));
    }

    /** Otherwise the leader would find the voters changed at every step. */
    @Test
    void whatZooKeeperWritesBackIsWhatItWasGiven() throws Exception {
        VoterConfig given = new VoterConfig(
                0x1_0000_00abL,
                Map.of(1L, "localhost:25674:25675:participant", 12L, "127.0.0.1:25684:25685:participant"));
        Properties properties = new Properties();
        properties.load(new StringReader(given.lines() + "\nversion=1000000ab"));

        assertThat(VoterConfig.parse(new QuorumMaj(properties).toString())).isEqualTo(given);
    }

    @Test
    void anEmptyTextNamesNobody() {
        assertThat(VoterConfig.parse("")).isEqualTo(VoterConfig.NONE);
    }
}
