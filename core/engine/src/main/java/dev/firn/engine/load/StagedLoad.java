package dev.firn.engine.load;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Files to load, as data that can go to other nodes. */
public record StagedLoad(
        StageAddress stage, List<StagedFile> files, Map<String, List<String>> formatOptions, LoadRequest request) {
    public long bytes() {
        return files.stream().mapToLong(StagedFile::size).sum();
    }

    /** One of that many stretches of the files, which are about equal in bytes. */
    public List<StagedFile> share(int index, int shares) {
        List<StagedFile> share = new ArrayList<>();
        double bytesPerShare = (bytes() + 1.0) / shares;
        long before = 0;
        for (StagedFile file : files) {
            if ((int) ((before + file.size() / 2.0) / bytesPerShare) == index) {
                share.add(file);
            }
            before += file.size();
        }
        return share;
    }
}
