package dev.mulligan.app.proxy.http;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.util.AsciiString;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The headers that concern one connection, and so stop at a proxy. */
final class Hops {
    private static final List<AsciiString> HOP_BY_HOP = Stream.of(
                    "connection",
                    "keep-alive",
                    "proxy-authenticate",
                    "proxy-authorization",
                    "proxy-connection",
                    "te",
                    "trailer",
                    "transfer-encoding",
                    "upgrade")
            .map(AsciiString::cached)
            .toList();
    private static final Pattern READABLE_CODING = Pattern.compile("(?i)\\s*(gzip|deflate|identity)\\b.*");

    private Hops() {}

    static void strip(HttpHeaders headers) {
        for (Iterator<String> values = headers.valueStringIterator(HttpHeaderNames.CONNECTION); values.hasNext(); ) {
            String value = values.next();
            if (!value.equalsIgnoreCase("keep-alive")) {
                stripNamed(headers);
                break;
            }
        }
        for (AsciiString name : HOP_BY_HOP) {
            headers.remove(name);
        }
    }

    /** Turns the client's request into the upstream's. */
    static void forward(HttpRequest head, String target, Upstream upstream, long bodySize) {
        HttpHeaders headers = head.headers();
        boolean hasBody =
                headers.contains(HttpHeaderNames.CONTENT_LENGTH) || headers.contains(HttpHeaderNames.TRANSFER_ENCODING);
        strip(headers);
        head.setProtocolVersion(HttpVersion.HTTP_1_1).setUri(target);
        headers.remove(HttpHeaderNames.EXPECT).set(HttpHeaderNames.HOST, upstream.authority());
        if (hasBody && !headers.contains(HttpHeaderNames.CONTENT_LENGTH)) {
            headers.set(HttpHeaderNames.CONTENT_LENGTH, bodySize);
        }
        // An error in Brotli or Zstandard could not be read as evidence.
        String codings = headers.get(HttpHeaderNames.ACCEPT_ENCODING);
        if (codings != null && (codings.contains("br") || codings.contains("zstd"))) {
            String readable = Stream.of(codings.split(","))
                    .filter(READABLE_CODING.asMatchPredicate())
                    .collect(Collectors.joining(","));
            headers.set(HttpHeaderNames.ACCEPT_ENCODING, readable.isEmpty() ? "identity" : readable.strip());
        }
    }

    private static void stripNamed(HttpHeaders headers) {
        for (String name :
                String.join(",", headers.getAll(HttpHeaderNames.CONNECTION)).split(",", -1)) {
            headers.remove(name.strip());
        }
    }
}
