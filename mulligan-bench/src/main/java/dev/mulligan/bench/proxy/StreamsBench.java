package dev.mulligan.bench.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mulligan.bench.Bench;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * The proxy's peak memory with many streams open, each after a prompt of 100 KB. Every event must arrive before the
 * stream's next is sent. The argument is the number of streams. Linux only.
 */
public final class StreamsBench {
    private static final int PROMPT_BYTES = 100_000;
    private static final int EVENTS = 200;
    private static final byte[] REQUEST = ("POST /v1/messages HTTP/1.1\r\nHost: proxy\r\nContent-Length: "
                    + PROMPT_BYTES + "\r\n\r\n" + "x".repeat(PROMPT_BYTES))
            .getBytes(UTF_8);
    private static final byte[] HEAD =
            "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nTransfer-Encoding: chunked\r\n\r\n".getBytes(UTF_8);
    private static final byte[] EVENT = ("80\r\ndata: " + "x".repeat(120) + "\n\n\r\n").getBytes(UTF_8);

    private StreamsBench() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        int count = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 1000;
        List<Socket> clients = new ArrayList<>();
        List<Socket> servers = new ArrayList<>();
        try (Bench bench = new Bench();
                ServerSocket upstream = new ServerSocket(0, count, InetAddress.getLoopbackAddress());
                Daemon proxy = Daemon.mulligan(bench, upstream.getLocalPort())) {
            // All the prompts are in before the first answer, which is when the proxy holds the most.
            for (int i = 0; i < count; i++) {
                clients.add(new Socket(InetAddress.getLoopbackAddress(), proxy.port()));
                clients.get(i).getOutputStream().write(REQUEST);
                servers.add(upstream.accept());
                skipHead(servers.get(i));
                servers.get(i).getInputStream().skipNBytes(PROMPT_BYTES);
            }
            writeTo(servers, HEAD);
            for (Socket client : clients) {
                skipHead(client);
            }
            long start = System.nanoTime();
            for (int event = 0; event < EVENTS; event++) {
                writeTo(servers, EVENT);
                for (Socket client : clients) {
                    if (!Arrays.equals(client.getInputStream().readNBytes(EVENT.length), EVENT)) {
                        throw new IllegalStateException("an event did not arrive as it was sent");
                    }
                }
            }
            System.out.printf(
                    Locale.ROOT,
                    "%d open streams: peak memory %d MB, %.0f events/s%n",
                    count,
                    proxy.peakMegabytes(),
                    1e9 * count * EVENTS / (double) (System.nanoTime() - start));
            for (Socket socket :
                    Stream.concat(clients.stream(), servers.stream()).toList()) {
                socket.close();
            }
        }
    }

    private static void writeTo(List<Socket> sockets, byte[] bytes) throws IOException {
        for (Socket socket : sockets) {
            socket.getOutputStream().write(bytes);
        }
    }

    private static void skipHead(Socket socket) throws IOException {
        socket.setSoTimeout(30_000);
        for (int lastFour = 0; lastFour != 0x0D0A0D0A; ) {
            int next = socket.getInputStream().read();
            if (next < 0) {
                throw new EOFException("the proxy closed a stream");
            }
            lastFour = lastFour << 8 | next;
        }
    }
}
