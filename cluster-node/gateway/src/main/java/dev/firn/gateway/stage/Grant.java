package dev.firn.gateway.stage;

import dev.firn.engine.load.InputFile;
import dev.firn.gateway.http.Refusal;
import dev.firn.gateway.http.Response;
import dev.firn.services.api.Outcome;
import java.time.Instant;
import java.util.Map;

/** Leave to carry out one PUT or GET statement, for whoever holds its token. */
record Grant(Outcome statement, Instant expiry) {
    Outcome.Upload upload() {
        if (statement instanceof Outcome.Upload upload) {
            return upload;
        }
        throw new Refusal(403, "This token allows no uploads.");
    }

    Response download(String fileName) {
        InputFile file = statement instanceof Outcome.Download download
                ? download.files().get(fileName)
                : null;
        if (file == null) {
            return Response.text(404, "This token allows no download of that file.");
        }
        return new Response(200, Map.of("Content-Type", "application/octet-stream"), file.size(), file::open);
    }
}
