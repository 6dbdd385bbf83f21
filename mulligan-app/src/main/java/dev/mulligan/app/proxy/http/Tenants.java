package dev.mulligan.app.proxy.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.util.AsciiString;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells apart one connection's callers by their credentials. It remembers the last, since that rarely changes. */
final class Tenants {
    private static final List<AsciiString> HEADERS = Stream.of(
                    "authorization", "x-api-key", "x-goog-api-key", "api-key", "openai-organization", "openai-project")
            .map(AsciiString::cached)
            .toList();
    private static final Pattern IN_QUERY = Pattern.compile("[?&](?:key|api[-_]?key|access_token)=([^&]*)");
    private static final int DIGEST_BYTES = 8;

    private String credentials = "";
    private String digest = "";

    /** A digest, or nothing for a request with no credentials. */
    String of(HttpRequest head) {
        String found = credentials(head);
        if (!found.equals(credentials)) {
            credentials = found;
            digest = found.isEmpty() ? "" : digest(found);
        }
        return digest;
    }

    private static String credentials(HttpRequest head) {
        String found = "";
        for (AsciiString name : HEADERS) {
            String value = head.headers().get(name);
            if (value != null) {
                found = found.isEmpty() ? value : found + "\n" + value;
            }
        }
        if (head.uri().indexOf('?') >= 0) {
            Matcher key = IN_QUERY.matcher(head.uri());
            found = key.find() ? found + "\n" + key.group(1) : found;
        }
        return found.isEmpty() ? head.headers().get(HttpHeaderNames.COOKIE, "") : found;
    }

    private static String digest(String credentials) {
        try {
            byte[] hash = MessageDigest.getInstance("SHA-256").digest(("mulligan\n" + credentials).getBytes(UTF_8));
            return HexFormat.of().formatHex(hash, 0, DIGEST_BYTES);
        } catch (NoSuchAlgorithmException everyJavaHasIt) {
            throw new IllegalStateException(everyJavaHasIt);
        }
    }
}
