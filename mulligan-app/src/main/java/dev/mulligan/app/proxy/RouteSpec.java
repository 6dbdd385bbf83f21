package dev.mulligan.app.proxy;

import dev.mulligan.app.host.Host;
import dev.mulligan.app.proxy.http.Upstream;
import dev.mulligan.app.proxy.route.RouteRules;
import java.nio.file.Path;
import java.util.List;

/**
 * One route as the user set it up.
 *
 * @param name empty for the one that {@code --upstream} gives
 * @param authorities files of certificates to trust
 */
record RouteSpec(String name, Upstream upstream, RouteRules rules, List<Path> authorities) {
    String prefix() {
        return name.isEmpty() ? "" : "/" + name;
    }

    /** In metrics. */
    String label() {
        return name.isEmpty() ? "default" : name;
    }

    /** Proxies share a circuit when they agree on this, so two projects that use one name for different hosts do not. */
    String nameInLedger(Host host) {
        String url = host.redactor().redact(upstream.url());
        return name.isEmpty() ? url : name + " " + url;
    }
}
