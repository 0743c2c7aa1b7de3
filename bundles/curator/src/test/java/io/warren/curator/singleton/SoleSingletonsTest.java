package io.warren.curator.singleton;

import static io.warren.curator.Conditions.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warren.journal.Journal;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SoleSingletonsTest {
    private final List<String> diary = new CopyOnWriteArrayList<>();

    @TempDir
    Path folder;

    private Journal journal;
    private Singletons singletons;

    @BeforeEach
    void start() {
        journal = new Journal(folder);
        singletons = new Singletons(new SoleTurns(journal));
    }

    @AfterEach
    void stop() {
        singletons.close();
        journal.close();
    }

    @Test
    void tokensRiseAcrossARestart() {
        Job job = run(new Job("job", diary));
        long first = job.token();

        stop();
        assertThat(job.isRunning()).isFalse();
        start();

        assertThat(run(job).token()).isGreaterThan(first);
    }

    @Test
    void ofTwoWithOneNameTheSecondWaitsForTheFirstToGo() {
        Job first = run(new Job("first", diary));
        Job second = new Job("second", diary);
        singletons.add(second);

        singletons.remove(first);

        eventually(second::isRunning);
        assertThat(diary).containsExactly("first starts", "first stops", "second starts");
        assertThat(second.token()).isGreaterThan(first.token());
    }

    static List<Runnable> failures() {
        return List.of(
                () -> {
                    throw new IllegalStateException("planted");
                },
                () -> {
                    throw new AssertionError("planted");
                });
    }

    @ParameterizedTest
    @MethodSource("failures")
    void oneThatThrowsAsItStartsIsStoppedAndDoesNotHoldUpItsReplacement(Runnable failure) {
        Job broken = new Job("broken", diary) {
            @Override
            public void start(long fencingToken) {
                super.start(fencingToken);
                failure.run();
            }
        };
        singletons.add(broken);
        eventually(() -> diary.contains("broken stops"));
        singletons.add(new Job("fixed", diary));

        singletons.remove(broken);

        assertThat(diary).containsExactly("broken starts", "broken stops", "fixed starts");
    }

    @ParameterizedTest
    @MethodSource("failures")
    void oneThatThrowsAsItStopsCountsAsStopped(Runnable failure) {
        Job broken = run(new Job("broken", diary) {
            @Override
            public void stop() {
                super.stop();
                failure.run();
            }
        });
        singletons.add(new Job("next", diary));

        singletons.remove(broken);

        assertThat(diary).containsExactly("broken starts", "broken stops", "next starts");
    }

    @Test
    void oneWithoutANameIsRefused() {
        Job nameless = new Job("nameless", diary) {
            @Override
            public String name() {
                return "";
            }
        };

        assertThatThrownBy(() -> singletons.add(nameless)).hasMessageContaining("1 to 255 characters");
    }

    private Job run(Job job) {
        singletons.add(job);
        eventually(job::isRunning);
        return job;
    }
}
