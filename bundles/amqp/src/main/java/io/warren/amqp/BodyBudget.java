package io.warren.amqp;

import io.warren.api.ReplyCode;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * The memory in bodies that have partly arrived, over all connections. When it is spent only the connection that began first
 * reads on, so that some message always completes and frees its part. Thread-safe.
 */
final class BodyBudget {
    private final long limit;
    private final long limitPerConnection;
    private final Set<Share> holders = new LinkedHashSet<>();
    private long held;

    BodyBudget(long limit, int maxMessageSize) {
        this.limit = limit;
        this.limitPerConnection = Math.max(limit, maxMessageSize);
    }

    /** One connection's part. */
    final class Share {
        private long own;

        boolean mayGrow() {
            synchronized (BodyBudget.this) {
                return held < limit || holders.iterator().next() == this;
            }
        }

        /** Whether it holds memory that others may be waiting for. */
        boolean isInTheWay() {
            synchronized (BodyBudget.this) {
                return own > 0 && held >= limit;
            }
        }

        void grow(int bytes) {
            synchronized (BodyBudget.this) {
                if (own + bytes > limitPerConnection) {
                    throw ReplyCode.RESOURCE_ERROR.because(
                            "the connection's unfinished messages exceed " + limitPerConnection + " bytes");
                }
                own += bytes;
                held += bytes;
                holders.add(this);
            }
        }

        void release(int bytes) {
            synchronized (BodyBudget.this) {
                own -= bytes;
                held -= bytes;
                if (own == 0) {
                    holders.remove(this);
                }
            }
        }
    }
}
