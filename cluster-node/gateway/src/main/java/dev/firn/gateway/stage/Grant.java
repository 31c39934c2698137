package dev.firn.gateway.stage;

import java.time.Instant;

/** Leave to upload into one stage folder, for whoever holds its token. */
record Grant(String location, boolean overwrite, Instant expiry) {}
