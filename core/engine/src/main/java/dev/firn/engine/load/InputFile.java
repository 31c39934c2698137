package dev.firn.engine.load;

import java.io.InputStream;
import java.util.function.Supplier;

/**
 * A file to load.
 *
 * @param size its bytes as stored, which only guides how the work is shared
 */
public record InputFile(String name, long size, Supplier<InputStream> opener) {}
