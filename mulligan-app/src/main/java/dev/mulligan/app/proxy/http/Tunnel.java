package dev.mulligan.app.proxy.http;

import dev.mulligan.app.config.Values;
import dev.mulligan.app.host.Host;
import dev.mulligan.app.host.Problem;
import io.netty.handler.proxy.HttpProxyHandler;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The network's own proxy, from {@code HTTPS_PROXY}, through which the client would have reached an https upstream. */
record Tunnel(String host, int port, Optional<String> login) {
    static Optional<Tunnel> to(Upstream upstream, Host host) {
        if (!upstream.secure()
                || upstream.isLoopback()
                || isExempt(upstream, variable(host, "NO_PROXY").orElse(""))) {
            return Optional.empty();
        }
        return variable(host, "HTTPS_PROXY").map(Tunnel::parse);
    }

    HttpProxyHandler handler(InetSocketAddress address) {
        return login.map(text -> text.split(":", 2))
                .map(parts -> new HttpProxyHandler(address, parts[0], parts.length > 1 ? parts[1] : ""))
                .orElseGet(() -> new HttpProxyHandler(address));
    }

    private static Tunnel parse(String text) {
        try {
            URI url = Values.url(text.contains("://") ? text : "http://" + text);
            if (url.getScheme().equalsIgnoreCase("http")) {
                return new Tunnel(
                        url.getHost(), url.getPort() < 0 ? 80 : url.getPort(), Optional.ofNullable(url.getUserInfo()));
            }
        } catch (Problem notAUrl) {
            // Refused below, by the variable's name.
        }
        throw new Problem("HTTPS_PROXY is not an http:// URL, which is the only kind that the proxy can go through");
    }

    private static boolean isExempt(Upstream upstream, String noProxy) {
        return Stream.of(noProxy.toLowerCase(Locale.ROOT).split("[,\\s]+"))
                .map(entry -> entry.replaceFirst("^\\*?\\.", "").replaceFirst(":" + upstream.port() + "$", ""))
                .anyMatch(name -> name.equals("*") || ("." + upstream.host()).endsWith("." + name));
    }

    private static Optional<String> variable(Host host, String name) {
        return host.variable(name.toLowerCase(Locale.ROOT)).or(() -> host.variable(name));
    }
}
