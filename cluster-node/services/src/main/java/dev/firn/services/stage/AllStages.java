package dev.firn.services.stage;

import dev.firn.engine.load.InputFile;
import dev.firn.engine.load.StageAddress;
import dev.firn.engine.load.StagedFile;
import java.util.List;

/** Finds the files of any stage. */
public record AllStages(Stages internal, ExternalStages external) implements StageAddress.Opener {
    public StageFiles at(StageAddress stage) {
        return stage.url() == null ? internal.of(stage.ownerId()) : external.open(stage.url(), stage.credentials());
    }

    @Override
    public List<InputFile> open(StageAddress stage, List<StagedFile> files) {
        return files.stream().map(at(stage)::open).toList();
    }
}
