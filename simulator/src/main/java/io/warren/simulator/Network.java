package io.warren.simulator;

import static io.warren.simulator.World.MILLI;
import static io.warren.simulator.World.SECOND;

import java.util.ArrayList;
import java.util.List;

/** Machines, the wires between them, and what can befall both. */
public abstract class Network<M extends Machine> {
    public enum Fault {
        POWER_CUT,
        WIDE_POWER_CUT,
        ISOLATION,
        SOME_LINKS_CUT,
        LINKS_RESET,
        LINKS_CHANGE_SPEED,
        DISK_CHANGES_SPEED,
        FREEZE
    }

    private static final long USUAL_MICROS = 100;

    public final World world;
    public final List<M> nodes = new ArrayList<>();
    public final List<Wire> wires = new ArrayList<>();

    /** With those that were wiped. */
    public final List<M> allNodes = new ArrayList<>();

    protected Network(World world) {
        this.world = world;
    }

    protected abstract M newMachine(String name);

    protected abstract void started(M node);

    public final void addNodes(int count) {
        for (int left = count; left > 0; left--) {
            M node = newMachine("node" + allNodes.size());
            nodes.forEach(elder -> wires.add(new Wire(world, elder, node)));
            nodes.add(node);
            allNodes.add(node);
            start(node);
        }
    }

    public void start(M node) {
        if (!node.isUp() && nodes.contains(node)) {
            node.start();
            wiresOf(node).forEach(Wire::connect);
            started(node);
        }
    }

    public void cutPower(M node, long noticeMicros) {
        if (node.isUp()) {
            node.cutPower();
            wiresOf(node).forEach(wire -> wire.reset(noticeMicros));
        }
    }

    /** Replaces a node with an empty one, which has another id. */
    public void wipe(M node) {
        cutPower(node, MILLI);
        wires.removeAll(wiresOf(node));
        nodes.remove(node);
        addNodes(1);
    }

    public List<Wire> wiresOf(M node) {
        return wires.stream().filter(wire -> wire.joins(node)).toList();
    }

    public Wire wire(M one, M other) {
        return wiresOf(one).stream().filter(wire -> wire.joins(other)).findAny().orElseThrow();
    }

    /** Deals a fault, which ends within the duration. A change of speed lasts until {@link #speedUp}. */
    public void strike(Fault fault, M node, long duration) {
        switch (fault) {
            case POWER_CUT -> cutPowerFor(List.of(node), duration);
            case WIDE_POWER_CUT ->
                cutPowerFor(nodes.stream().filter(each -> !world.oneIn(4)).toList(), duration / 10);
            case ISOLATION -> cutFor(wiresOf(node), duration);
            case SOME_LINKS_CUT ->
                cutFor(wires.stream().filter(wire -> world.oneIn(3)).toList(), duration);
            case LINKS_RESET ->
                wiresOf(node).stream().filter(wire -> world.oneIn(2)).forEach(wire -> wire.reset(notice()));
            case LINKS_CHANGE_SPEED -> wiresOf(node).forEach(wire -> wire.latencyMicros = someDelay());
            case DISK_CHANGES_SPEED -> node.disk().syncMicros = someDelay();
            case FREEZE -> node.worker.freeze(duration / 4);
        }
    }

    public void speedUp() {
        nodes.forEach(node -> node.disk().syncMicros = USUAL_MICROS);
        wires.forEach(wire -> wire.latencyMicros = USUAL_MICROS);
    }

    public long someDelay() {
        return world.oneOf(List.of(USUAL_MICROS, USUAL_MICROS, 2 * MILLI, 40 * MILLI));
    }

    private long notice() {
        return world.oneOf(List.of(MILLI, MILLI, 50 * MILLI, SECOND));
    }

    private void cutPowerFor(List<M> victims, long duration) {
        for (M node : victims) {
            cutPower(node, notice());
            world.after(duration, () -> start(node));
        }
    }

    protected final void cutFor(List<Wire> victims, long duration) {
        for (Wire wire : victims) {
            wire.cut(notice());
            world.after(duration, wire::mend);
        }
    }
}
