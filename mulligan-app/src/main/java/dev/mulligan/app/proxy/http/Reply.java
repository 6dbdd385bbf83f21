package dev.mulligan.app.proxy.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.mulligan.core.Evidence;
import dev.mulligan.library.internal.HttpFailures;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The start of an upstream's response, held back while it can still turn out to be a failure worth retrying. */
final class Reply {
    private static final int MOST_BYTES = 256 * 1024;
    private static final int MOST_PIECES = 256;
    private static final long ERROR_MILLIS = 2000;
    private static final long SUCCESS_MILLIS = 150;
    private static final int OPENING_BYTES = 40;
    private static final Pattern ERROR_EVENT =
            Pattern.compile("\\s*(event: ?error\\s|data: ?\\{ ?\"(error\": ?\\{|type\": ?\"error\"))");

    final HttpResponse head;
    private final List<HttpContent> pieces = new ArrayList<>(2);
    private final boolean sized;
    private final boolean events;
    private final @Nullable StreamEnd end;
    private int bytes;
    private boolean complete;
    private boolean failure;

    Reply(HttpResponse head) {
        this.head = head;
        HttpHeaders headers = head.headers();
        Hops.dropLengthOfChunks(head);
        sized = headers.contains(HttpHeaderNames.CONTENT_LENGTH);
        events = headers.get(HttpHeaderNames.CONTENT_TYPE, "").regionMatches(true, 0, "text/event-stream", 0, 17);
        failure = HttpFailures.isFailure(head.status().code());
        end = isPlainEvents() && !sized && !HttpUtil.isTransferEncodingChunked(head) ? new StreamEnd() : null;
    }

    /** Looks at each piece, held or not. Returns false for a last piece that ends the response before its time. */
    boolean follows(HttpContent piece) {
        if (end == null) {
            return true;
        }
        end.read(piece.content().toString(ISO_8859_1));
        return !(piece instanceof LastHttpContent) || end.isWhole();
    }

    void hold(HttpContent piece) {
        ByteBuf content = piece.content();
        if (bytes == 0 && isPlainEvents()) {
            String opening = content.toString(
                    content.readerIndex(), Math.min(content.readableBytes(), OPENING_BYTES), ISO_8859_1);
            failure |= ERROR_EVENT.matcher(opening).lookingAt();
        }
        pieces.add(piece);
        bytes += content.readableBytes();
        complete = piece instanceof LastHttpContent;
    }

    /** An error is read whole. So is a short body of known length, since half of it is of no use to anyone. */
    boolean isEnough() {
        return complete
                || bytes > MOST_BYTES
                || pieces.size() > MOST_PIECES
                || (!failure && bytes > 0 && (events || !sized));
    }

    long patienceMillis() {
        return HttpFailures.isFailure(head.status().code()) ? ERROR_MILLIS : SUCCESS_MILLIS;
    }

    boolean isFailure() {
        return failure;
    }

    boolean isComplete() {
        return complete;
    }

    Evidence evidence(HttpFailures failures) {
        ByteArrayOutputStream body = new ByteArrayOutputStream(bytes);
        pieces.forEach(piece -> body.writeBytes(ByteBufUtil.getBytes(piece.content())));
        return failures.read(head.status().code(), head.headers()::get, body.toByteArray());
    }

    /** Gives the head and the pieces away. */
    void passTo(Responder client) {
        if (sized && complete && pieces.size() == 1) {
            client.begin(new DefaultFullHttpResponse(
                    HttpVersion.HTTP_1_1,
                    head.status(),
                    pieces.get(0).content(),
                    head.headers(),
                    EmptyHttpHeaders.INSTANCE));
        } else {
            client.begin(head);
            pieces.forEach(client::write);
        }
        pieces.clear();
    }

    void release() {
        pieces.forEach(HttpContent::release);
        pieces.clear();
    }

    private boolean isPlainEvents() {
        return events && !head.headers().contains(HttpHeaderNames.CONTENT_ENCODING);
    }
}
