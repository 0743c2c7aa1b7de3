package io.warren.curator;

import static io.warren.curator.Conditions.eventually;
import static io.warren.curator.Members.idOf;
import static io.warren.curator.Members.name;
import static io.warren.curator.Members.serve;
import static io.warren.curator.roster.Rosters.id;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warren.curator.store.Ensemble;
import io.warren.spi.cluster.Member;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MembershipTest {
    private Ensemble ensemble;
    private Members members;
    private CuratorCluster a;
    private CuratorCluster b;

    @BeforeEach
    void form(@TempDir Path folder) throws Exception {
        ensemble = new Ensemble(folder.resolve("ensemble"));
        members = new Members(folder, ensemble);
        List<CuratorCluster> nodes = members.form("a", "b");
        a = nodes.get(0);
        b = nodes.get(1);
    }

    @AfterEach
    void close() throws Exception {
        members.close();
        ensemble.close();
        assertThat(members.failures).isEmpty();
    }

    @Test
    void theOldestCoordinatesWheneverItServes() {
        eventually(() -> id("a").equals(b.membership().coordinator()));

        members.stop(a);
        eventually(() -> id("b").equals(b.membership().coordinator()));

        serve(members.start("a", "a"));
        eventually(() -> id("a").equals(b.membership().coordinator()));
    }

    @Test
    void aNodeJoinsAndLeavesUnderNewIdentities() {
        CuratorCluster c = serve(members.start("c", "c"));

        c.join(members.seed("a"), false);
        assertThat(idOf(c)).isEqualTo(idOf(a));
        assertThat(c.membership().members()).extracting(Member::disc).containsExactly(true, true, false);
        eventually(() -> ids(b).equals(ids(c)));
        UUID joinedAs = ids(c).get(2);

        c.reset(false);
        assertThat(idOf(c)).isNotEqualTo(idOf(a));
        assertThat(ids(c)).hasSize(1).doesNotContain(id("c"), joinedAs);
        eventually(() -> ids(b).equals(List.of(id("a"), id("b"))));
    }

    @Test
    void onlyAStoppedMemberIsForgottenAndItCannotComeBack() {
        assertThatThrownBy(() -> a.forget(name("b"))).hasMessageContaining("is running");
        assertThatThrownBy(() -> a.forget(name("z"))).hasMessageContaining("no member of the cluster is named");

        members.stop(b);
        a.forget(name("b"));
        assertThat(ids(a)).containsExactly(id("a"));

        members.start("b", "b", "a", "b");
        eventually(() -> !members.failures.isEmpty());
        assertThat(members.failures.remove(0)).contains("has been removed from its cluster");
    }

    @Test
    void aFounderThatReturnsEmptyIsTheYoungestAndNoLongerWritesTheFirstEntry() {
        members.stop(a);

        CuratorCluster again = serve(members.start("a", "empty", "a", "b"));

        assertThat(ids(again)).containsExactly(id("b"), id("empty"));
        assertThat(again.definitions().readAfter(null).founder()).isFalse();
        eventually(() -> b.definitions().readAfter(null).founder());
    }

    @Test
    void aMemberCannotBeRenamed() {
        members.stop(b);

        assertThatThrownBy(() -> members.start("z", "b")).hasMessageContaining(name("b") + ", which cannot be renamed");
    }

    private static List<UUID> ids(CuratorCluster node) {
        return node.membership().members().stream().map(Member::id).toList();
    }
}
