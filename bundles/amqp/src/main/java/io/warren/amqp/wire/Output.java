package io.warren.amqp.wire;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * The bytes on their way to one socket. Frames share buffers, so a turn usually costs one write. A large body is not copied
 * until the socket can take it, a frame at a time.
 */
public final class Output {
    private static final int SMALLEST_BUFFER = 256;
    private static final int LARGEST_BUFFER = 64 * 1024;

    /** Something to write that makes its buffers on demand. */
    interface Source {
        /** The next buffer, or null at the end. */
        @Nullable
        ByteBuf next(ByteBufAllocator allocator);
    }

    private final ChannelHandlerContext socket;
    private final ChannelFutureListener countProgress = written -> this.buffersWritten++;

    /** {@link ByteBuf}s and {@link Source}s that wait behind a source. */
    private final ArrayDeque<Object> waiting = new ArrayDeque<>(1);

    private @Nullable ByteBuf current;
    private int bytesThisTurn;
    private int bytesLastTurn;
    private long buffersWritten;
    private long bytes;
    private boolean unflushed;

    public Output(ChannelHandlerContext socket) {
        this.socket = socket;
    }

    /** The buffer to append to, with room for at least this much. */
    ByteBuf buffer(int bytes) {
        ByteBuf buffer = current;
        if (buffer == null || buffer.writableBytes() < bytes) {
            seal();
            int expected = Math.min(Math.max(bytesLastTurn, 2 * bytesThisTurn), LARGEST_BUFFER);
            buffer = socket.alloc().ioBuffer(Math.max(bytes, expected + SMALLEST_BUFFER));
            current = buffer;
        }
        return buffer;
    }

    void append(Source source) {
        seal();
        waiting.add(source);
    }

    /** Whether the client is taking what it is sent. */
    public boolean isKeepingUp() {
        return waiting.isEmpty() && socket.channel().isWritable();
    }

    /** How much has been written so far, the buffer that is being filled included. */
    public long bytes() {
        return bytes + (current == null || !waiting.isEmpty() ? 0 : current.readableBytes());
    }

    /** Rises whenever the socket takes something. */
    public long progress() {
        return buffersWritten;
    }

    /** Writes as much as the socket will take. To be called again when it becomes writable. */
    public void flush() {
        seal();
        while (!waiting.isEmpty()
                && (socket.channel().isWritable() || !socket.channel().isActive())) {
            writeNextWaiting();
        }
        if (unflushed) {
            unflushed = false;
            bytesLastTurn = bytesThisTurn;
            bytesThisTurn = 0;
            socket.flush();
        }
    }

    private void writeNextWaiting() {
        if (waiting.element() instanceof Source source) {
            ByteBuf next = socket.channel().isActive() ? source.next(socket.alloc()) : null;
            if (next == null) {
                waiting.remove();
            } else {
                write(next);
            }
        } else {
            write((ByteBuf) waiting.remove());
        }
    }

    private void seal() {
        ByteBuf buffer = current;
        if (buffer != null) {
            current = null;
            bytesThisTurn = Math.min(bytesThisTurn + buffer.readableBytes(), LARGEST_BUFFER);
            if (waiting.isEmpty()) {
                write(buffer);
            } else {
                waiting.add(buffer);
            }
        }
    }

    private void write(ByteBuf buffer) {
        unflushed = true;
        bytes += buffer.readableBytes();
        socket.write(buffer).addListener(countProgress);
    }
}
