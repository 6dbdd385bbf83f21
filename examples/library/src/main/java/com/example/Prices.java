package com.example;

import dev.mulligan.library.Mulligan;
import java.net.SocketException;
import java.util.concurrent.atomic.AtomicInteger;

/** Asks a service whose first connection is reset. */
public final class Prices {
    private Prices() {}

    public static void main(String[] arguments) {
        AtomicInteger calls = new AtomicInteger();
        Mulligan prices = Mulligan.forRoute("prices");
        int price = prices.call(() -> {
            if (calls.incrementAndGet() == 1) {
                throw new SocketException("Connection reset");
            }
            return 42;
        });
        System.out.println("The price is " + price + ", after " + calls + " calls");
    }
}
