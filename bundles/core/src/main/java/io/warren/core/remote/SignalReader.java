package io.warren.core.remote;

import io.warren.api.ReplyCode;
import io.warren.api.session.Outcome;
import io.warren.api.session.Settlement;
import io.warren.spi.storage.MessageCodec;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Reads what {@link Signal#writeTo} writes. */
final class SignalReader {
    private static final Outcome[] OUTCOMES = Outcome.values();
    private static final Settlement[] SETTLEMENTS = Settlement.values();

    private static final Signal.Errand[] ERRANDS = Signal.Errand.values();

    private SignalReader() {}

    static Signal read(int code, ByteBuffer in) {
        return switch (code) {
            case 1 -> new Signal.Seek();
            case 2 -> new Signal.Open(in.getLong(), in.getLong());
            case 3 -> new Signal.HangUp();
            case 4 -> new Signal.Publish(OUTCOMES[in.get()], in.getInt(), MessageCodec.read(in));
            case 5 -> new Signal.Subscribe(in.getInt(), in.getLong(), bytes(in));
            case 6 -> new Signal.Credit(in.getInt(), in.getLong(), in.getLong());
            case 7 -> new Signal.Unsubscribe(in.getInt(), in.getInt(), in.getLong(), flag(in));
            case 8 -> new Signal.Settle(in.getInt(), SETTLEMENTS[in.get()]);
            case 9 -> new Signal.Ask(in.getInt(), ERRANDS[in.get()], flag(in), flag(in));
            case 10 -> new Signal.Leading(in.getLong());
            case 11 -> new Signal.Welcome();
            case 12 -> new Signal.Closed(bytes(in));
            case 13 -> new Signal.Resolved(in.getLong(), in.getLong(), OUTCOMES[in.get()]);
            case 14 -> new Signal.Deliver(in.getInt(), in.getInt(), flag(in), MessageCodec.read(in));
            case 15 -> new Signal.Answer(in.getInt(), in.getLong(), in.getInt());
            case 16 -> new Signal.Refusal(in.getInt(), replyCode(in.getInt()), bytes(in));
            default -> throw new IllegalArgumentException("a later release sent the signal " + code);
        };
    }

    private static boolean flag(ByteBuffer in) {
        return in.get() != 0;
    }

    private static byte[] bytes(ByteBuffer in) {
        byte[] bytes = new byte[in.getInt()];
        in.get(bytes);
        return bytes;
    }

    private static ReplyCode replyCode(int number) {
        return Arrays.stream(ReplyCode.values())
                .filter(code -> code.number() == number)
                .findAny()
                .orElse(ReplyCode.INTERNAL_ERROR);
    }
}
