package dev.firn.engine.load;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a stage's files lie.
 *
 * @param url null for an internal stage, which goes by its owner's id
 */
public record StageAddress(long ownerId, @Nullable String url, Map<String, String> credentials) {
    /** Opens files that were listed earlier, perhaps on another node. */
    public interface Opener {
        List<InputFile> open(StageAddress stage, List<StagedFile> files);
    }

    /** A folder need not be the same on two hosts. */
    public boolean isSeenByAllNodes() {
        return url == null || !url.startsWith("file:");
    }

    @Override
    public String toString() {
        return url == null ? "stage " + ownerId : url;
    }
}
