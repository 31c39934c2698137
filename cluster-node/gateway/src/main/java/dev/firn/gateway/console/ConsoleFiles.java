package dev.firn.gateway.console;

import dev.firn.gateway.http.Response;
import dev.firn.gateway.http.Router;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;

/** Serves the console from the {@code console} folder of the resources. */
public final class ConsoleFiles {
    /** Pages may load and call nothing but this node, and no other site may frame them. */
    private static final String POLICY =
            "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

    private static final Map<String, String> TYPES =
            Map.of("html", "text/html", "css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");

    private ConsoleFiles() {}

    public static void addRoutes(Router router) {
        router.add("GET", "/(?:console/?)?", _ -> file("index", "html"))
                .add(
                        "GET",
                        "/console/((?:[a-z]+/)?[a-z]+)\\.(css|js|svg)",
                        request -> file(request.pathPart(1), request.pathPart(2)));
    }

    private static Response file(String name, String extension) throws IOException {
        try (InputStream content = ConsoleFiles.class.getResourceAsStream("/console/" + name + "." + extension)) {
            if (content == null) {
                return Response.text(404, "The console has no such file.");
            }
            Map<String, String> headers = Map.of(
                    "Content-Type",
                    TYPES.get(extension) + "; charset=utf-8",
                    "Content-Security-Policy",
                    POLICY,
                    "X-Content-Type-Options",
                    "nosniff",
                    "Cache-Control",
                    "no-cache");
            return new Response(200, headers, content.readAllBytes());
        }
    }
}
