package io.warren.curator.store;

import io.warren.spi.cluster.UnreachableException;
import org.apache.curator.framework.recipes.leader.LeaderLatch;
import org.apache.curator.framework.recipes.leader.LeaderLatchListener;
import org.jspecify.annotations.Nullable;

/** This node's place, if any, in the coordinator's election. One thread changes it. */
public final class CoordinatorLatch {
    private final Session session;
    private final LeaderLatchListener listener;
    private volatile @Nullable LeaderLatch latch;

    public CoordinatorLatch(Session session, Runnable changed) {
        this.session = session;
        this.listener = new LeaderLatchListener() {
            @Override
            public void isLeader() {
                changed.run();
            }

            @Override
            public void notLeader() {
                changed.run();
            }
        };
    }

    public boolean isHeld() {
        LeaderLatch entered = latch;
        return entered != null && entered.hasLeadership();
    }

    public void setEntered(boolean enter) {
        LeaderLatch entered = latch;
        try {
            if (enter && entered == null) {
                LeaderLatch fresh = new LeaderLatch(session.curator(), session.path(Layout.COORDINATOR));
                fresh.addListener(listener);
                fresh.start();
                latch = fresh;
            } else if (!enter && entered != null) {
                latch = null;
                entered.close();
            }
        } catch (Exception e) {
            throw new UnreachableException("the coordinator's latch cannot be reached", e);
        }
    }
}
