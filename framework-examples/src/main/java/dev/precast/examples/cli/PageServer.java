package dev.precast.examples.cli;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** Serves the files of the arena's page from memory, so no request names a file on the disk. */
final class PageServer implements AutoCloseable {
    private static final Map<String, String> TYPES = Map.of(
            "html",
            "text/html; charset=utf-8",
            "css",
            "text/css",
            "js",
            "text/javascript",
            "wasm",
            "application/wasm",
            "txt",
            "text/plain");
    private static final int THREADS = 4;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Served(String type, byte[] plain, byte[] packed) {}

    private final Map<String, Served> files = new ConcurrentHashMap<>();
    private final ExecutorService threads = Executors.newFixedThreadPool(THREADS);
    private final HttpServer http;

    PageServer(InetSocketAddress address) throws IOException {
        http = HttpServer.create(address, 0);
        http.createContext("/", this::answer);
        http.setExecutor(threads);
    }

    int port() {
        return http.getAddress().getPort();
    }

    /** The origins that a browser reports for this site. */
    String[] origins() {
        return new String[] {"http://127.0.0.1:" + port(), "http://localhost:" + port()};
    }

    /** The page asks for {@code socket.txt} to learn where its game is. */
    void start(Path folder, InetSocketAddress webSocket, InetSocketAddress webTransport, String fingerprint)
            throws IOException {
        try (Stream<Path> all = Files.list(folder)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                add(String.valueOf(file.getFileName()), Files.readAllBytes(file));
            }
        }
        String sockets = "ws://127.0.0.1:" + webSocket.getPort() + " https://127.0.0.1:" + webTransport.getPort() + " "
                + fingerprint;
        add("socket.txt", sockets.getBytes(StandardCharsets.UTF_8));
        http.start();
    }

    private void add(String name, byte[] bytes) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(bytes);
        }
        String type = TYPES.getOrDefault(name.substring(name.lastIndexOf('.') + 1), "application/octet-stream");
        files.put(name.equals("index.html") ? "/" : "/" + name, new Served(type, bytes, packed.toByteArray()));
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            Served file = files.get(exchange.getRequestURI().getPath());
            if (file == null || !exchange.getRequestMethod().equals("GET")) {
                exchange.sendResponseHeaders(file == null ? 404 : 405, -1);
                return;
            }
            boolean isPacked = String.valueOf(exchange.getRequestHeaders().get("Accept-Encoding"))
                    .contains("gzip");
            byte[] body = isPacked ? file.packed : file.plain;
            exchange.getResponseHeaders().set("Content-Type", file.type);
            exchange.getResponseHeaders().set("Cache-Control", "no-store");
            if (isPacked) {
                exchange.getResponseHeaders().set("Content-Encoding", "gzip");
            }
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
        }
    }

    @Override
    public void close() {
        http.stop(0);
        threads.shutdown();
    }
}
