package dev.firn.gateway.http;

/** Ends a request early with this response. */
public final class Refusal extends RuntimeException {
    private final transient Response response;

    public Refusal(Response response) {
        super(null, null, false, false);
        this.response = response;
    }

    public Refusal(int status, String message) {
        this(Response.text(status, message));
    }

    Response response() {
        return response;
    }
}
