package dev.mulligan.core;

/**
 * Where work goes, as far as the breaker is concerned.
 *
 * @param credential tells apart callers whose rate limits are separate; a digest, never the secret itself
 */
public record Route(String name, String credential) {
    public static Route named(String name) {
        return new Route(name, "");
    }
}
