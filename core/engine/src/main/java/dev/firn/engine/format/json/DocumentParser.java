package dev.firn.engine.format.json;

import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Utf8;
import dev.firn.columnar.variant.Variant;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BytesBuffer;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.load.Conversion;
import dev.firn.engine.load.FileChunk;
import dev.firn.engine.load.InputFile;
import dev.firn.engine.load.LoadRequest;
import dev.firn.engine.load.ReadFormat;
import dev.firn.engine.load.RowOutput;
import dev.firn.functions.expression.Expr;
import java.util.List;

/** Gives each document as one variant. */
final class DocumentParser implements ReadFormat.Parser {
    private final Documents documents;
    private final Conversion conversion;
    private final BytesBuffer values = new BytesBuffer();
    private final int[] starts = new int[Batch.MAX_ROWS];

    DocumentParser(JsonFormat format, LoadRequest request) {
        documents = new Documents(format);
        Expr.Column document = new Expr.Column(0, DataType.VARIANT);
        conversion = new Conversion(request.ofWholeRecord(List.of(document), document), false);
    }

    @Override
    public void parse(InputFile file, FileChunk chunk, RowOutput out) {
        boolean validText = Utf8.firstInvalid(new Bytes(chunk.data, chunk.start, chunk.end - chunk.start)) < 0;
        documents.over(chunk);
        while (documents.next() && !out.isSatisfied()) {
            values.clear();
            do {
                read(validText, out);
            } while (values.size() < Batch.MAX_ROWS && documents.next());
            List<Vector> fields = conversion.apply(new Batch(values.size(), List.of(values.view())), out);
            out.emit(values.size(), fields, (row, _) -> chunk.place(starts[row], starts[row]));
        }
    }

    private void read(boolean validText, RowOutput out) {
        starts[values.size()] = documents.start();
        try {
            Bytes value = documents.value();
            values.append(Variant.defined(validText ? value : documents.validated(value)));
        } catch (FirnException e) {
            out.reject(values.size(), RowOutput.NO_FIELD, "", e, "");
            values.appendNull();
            documents.recover();
        }
    }
}
