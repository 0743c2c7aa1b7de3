package io.warren.itests.protocol;

class CrashRestartIT extends RestartTest {
    @Override
    void goDown() {
        broker.kill();
    }
}
