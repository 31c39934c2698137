package dev.firn.gateway.http;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds a request's endpoint, and turns its failures into responses. */
public final class Router {
    private static final Logger LOG = LoggerFactory.getLogger(Router.class);

    /** Answers one kind of request. */
    public interface Endpoint {
        Response answer(Request request) throws IOException;
    }

    private record Route(String method, Pattern path, Endpoint endpoint) {}

    private final List<Route> routes = new ArrayList<>();

    /** The groups of the {@code path} pattern become {@link Request#pathPart}. */
    public Router add(String method, String path, Endpoint endpoint) {
        routes.add(new Route(method, Pattern.compile(path), endpoint));
        return this;
    }

    public Response respond(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        for (Route route : routes) {
            Matcher match = route.path().matcher(path);
            if (route.method().equals(exchange.getRequestMethod()) && match.matches()) {
                Request request = new Request(exchange, match);
                Response response = answer(route, request);
                request.discardBody();
                return response;
            }
        }
        return Response.text(404, "Firn serves nothing here. Connect with a Snowflake driver or with `firn sql`.");
    }

    private static Response answer(Route route, Request request) throws IOException {
        try {
            return route.endpoint().answer(request);
        } catch (Refusal refusal) {
            return refusal.response();
        } catch (RuntimeException failure) {
            LOG.error("{} {} failed", route.method(), route.path(), failure);
            return Response.text(500, "Internal error; the server's log has the details.");
        }
    }
}
