package io.warren.core.resource;

import static org.assertj.core.api.Assertions.assertThat;

import io.warren.api.status.Alarm;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class AlarmsTest {
    private final Alarms alarms = new Alarms();
    private final AtomicInteger unblocked = new AtomicInteger();

    @Test
    void waitersAreToldOnceWhenTheLastAlarmClears() {
        set(Alarms.Resource.DISK, true);
        set(Alarms.Resource.MEMORY, true);
        alarms.whenClear(unblocked::incrementAndGet);
        assertThat(alarms.reason()).isEqualTo("low on memory & disk");

        set(Alarms.Resource.MEMORY, false);
        assertThat(alarms.reason()).isEqualTo("low on disk");
        assertThat(unblocked).hasValue(0);

        set(Alarms.Resource.DISK, false);
        assertThat(alarms.reason()).isNull();
        set(Alarms.Resource.DISK, true);
        set(Alarms.Resource.DISK, false);
        assertThat(unblocked).hasValue(1);
    }

    @Test
    void aWaiterThatComesAfterTheAlarmIsToldAtOnce() {
        alarms.whenClear(unblocked::incrementAndGet);
        assertThat(unblocked).hasValue(1);
    }

    @Test
    void anotherNodesAlarmBlocksUnderItsNameAndIsNotPassedOn() {
        alarms.setOf("b@host", List.of(Alarms.Resource.DISK));
        set(Alarms.Resource.MEMORY, true);
        alarms.whenClear(unblocked::incrementAndGet);
        assertThat(alarms.reason()).isEqualTo("low on memory & disk on node b@host");
        assertThat(alarms.all("a@host")).containsExactly(new Alarm("a@host", "memory"), new Alarm("b@host", "disk"));

        set(Alarms.Resource.MEMORY, false);
        assertThat(alarms.own()).isEmpty();
        assertThat(unblocked).hasValue(0);

        alarms.setOf("b@host", List.of());
        assertThat(alarms.reason()).isNull();
        assertThat(unblocked).hasValue(1);
    }

    private void set(Alarms.Resource resource, boolean low) {
        alarms.set(resource, low, () -> "set by a test");
    }
}
