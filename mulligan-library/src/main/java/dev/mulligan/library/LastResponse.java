package dev.mulligan.library;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Optional;
import javax.net.ssl.SSLSession;

/** An error response, with the body that the user's handler made of it. */
record LastResponse<T>(HttpResponse<T> received, T body) implements HttpResponse<T> {
    @Override
    public int statusCode() {
        return received.statusCode();
    }

    @Override
    public HttpRequest request() {
        return received.request();
    }

    @Override
    public Optional<HttpResponse<T>> previousResponse() {
        return received.previousResponse();
    }

    @Override
    public HttpHeaders headers() {
        return received.headers();
    }

    @Override
    public Optional<SSLSession> sslSession() {
        return received.sslSession();
    }

    @Override
    public URI uri() {
        return received.uri();
    }

    @Override
    public HttpClient.Version version() {
        return received.version();
    }

    @Override
    public String toString() {
        return received.toString();
    }
}
