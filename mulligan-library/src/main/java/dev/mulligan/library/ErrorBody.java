package dev.mulligan.library;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.BodySubscriber;
import java.net.http.HttpResponse.ResponseInfo;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Holds an error's body as evidence. Only the last one is played to the user's handler, which may be writing a file. */
final class ErrorBody<T> implements BodySubscriber<T> {
    private static final int MOST_BYTES = 16 << 20;

    private final ResponseInfo head;
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final CompletableFuture<T> read = new CompletableFuture<>();
    private Flow.@Nullable Subscription subscription;
    private volatile @Nullable Throwable broken;

    ErrorBody(ResponseInfo head) {
        this.head = head;
    }

    byte[] bytes() {
        return bytes.toByteArray();
    }

    CompletableFuture<T> replay(BodyHandler<T> handler) {
        Throwable failure = broken;
        if (failure != null) {
            return CompletableFuture.failedFuture(failure);
        }
        BodySubscriber<T> subscriber = handler.apply(head);
        AtomicBoolean over = new AtomicBoolean();
        subscriber.onSubscribe(new Flow.Subscription() {
            @Override
            public void request(long wanted) {
                if (!over.getAndSet(true)) {
                    subscriber.onNext(List.of(ByteBuffer.wrap(bytes())));
                    subscriber.onComplete();
                }
            }

            @Override
            public void cancel() {
                over.set(true);
            }
        });
        return subscriber.getBody().toCompletableFuture();
    }

    @Override
    public CompletionStage<T> getBody() {
        return read;
    }

    @Override
    public void onSubscribe(Flow.Subscription newSubscription) {
        subscription = newSubscription;
        newSubscription.request(Long.MAX_VALUE);
    }

    @Override
    public void onNext(List<ByteBuffer> buffers) {
        for (ByteBuffer buffer : buffers) {
            byte[] piece = new byte[buffer.remaining()];
            buffer.get(piece);
            bytes.writeBytes(piece);
        }
        if (bytes.size() > MOST_BYTES) {
            onError(new IOException("the body of an HTTP " + head.statusCode() + " is longer than 16 MB"));
            requireNonNull(subscription).cancel();
        }
    }

    @Override
    public void onError(Throwable failure) {
        broken = failure;
        read.complete(null);
    }

    @Override
    public void onComplete() {
        read.complete(null);
    }
}
