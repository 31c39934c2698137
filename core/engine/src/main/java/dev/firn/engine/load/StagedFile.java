package dev.firn.engine.load;

import java.time.Instant;

/**
 * A file in a stage.
 *
 * @param name its path within the stage
 * @param contentKey in an internal stage, the prefix of the objects that hold its parts
 */
public record StagedFile(String name, long size, String checksum, Instant modified, String contentKey) {}
