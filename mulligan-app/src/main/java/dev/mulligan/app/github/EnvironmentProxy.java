package dev.mulligan.app.github;

import dev.mulligan.app.config.Values;
import dev.mulligan.app.host.Host;
import dev.mulligan.app.host.Problem;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The proxy in {@code https_proxy}, which self-hosted runners are given and the JDK ignores. */
final class EnvironmentProxy extends ProxySelector {
    private final Proxy proxy;
    private final List<String> exempt;

    private EnvironmentProxy(URI url, String noProxy) {
        int port = url.getPort() < 0 ? 80 : url.getPort();
        this.proxy = new Proxy(Proxy.Type.HTTP, InetSocketAddress.createUnresolved(url.getHost(), port));
        this.exempt = List.of(noProxy.toLowerCase(Locale.ROOT).split("[,\\s]+"));
    }

    static Optional<ProxySelector> of(Host host) {
        try {
            return variable(host, "https_proxy")
                    .map(text -> Values.url(text.contains("://") ? text : "http://" + text))
                    .map(url ->
                            new EnvironmentProxy(url, variable(host, "no_proxy").orElse("")));
        } catch (Problem bad) {
            throw new Problem("https_proxy: " + bad.getMessage());
        }
    }

    @Override
    public List<Proxy> select(URI target) {
        String host = "." + String.valueOf(target.getHost()).toLowerCase(Locale.ROOT);
        boolean direct = !"https".equalsIgnoreCase(target.getScheme())
                || exempt.stream()
                        .anyMatch(name ->
                                name.equals("*") || host.endsWith("." + name.replaceAll("^\\*?\\.|:\\d+$", "")));
        return List.of(direct ? Proxy.NO_PROXY : proxy);
    }

    @Override
    public void connectFailed(URI target, SocketAddress address, IOException failure) {
        // There is no other proxy to try.
    }

    private static Optional<String> variable(Host host, String name) {
        return host.variable(name).or(() -> host.variable(name.toUpperCase(Locale.ROOT)));
    }
}
