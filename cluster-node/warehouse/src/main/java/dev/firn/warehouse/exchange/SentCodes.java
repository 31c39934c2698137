package dev.firn.warehouse.exchange;

import dev.firn.columnar.encoding.CommonDictionary;
import dev.firn.columnar.encoding.CommonDictionary.Recoding;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BytesVector;
import dev.firn.columnar.vector.DictionaryVector;
import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lets text of few values cross an exchange as integer codes, so that it is still coded for the operators beyond. A node
 * has one dictionary for each column, which it sends after its last rows.
 */
final class SentCodes {
    private final CommonDictionary[] dictionaries;

    SentCodes(int columns) {
        dictionaries = Stream.generate(CommonDictionary::new).limit(columns).toArray(CommonDictionary[]::new);
    }

    /** Empty for a column that was never coded. */
    BytesVector dictionary(int column) {
        return dictionaries[column].entries();
    }

    /** For one worker. */
    UnaryOperator<Batch> encoder() {
        @Nullable BytesVector[] latest = new BytesVector[dictionaries.length];
        Recoding[] recodings = new Recoding[dictionaries.length];
        return batch -> {
            List<Vector> columns = new ArrayList<>(batch.columns());
            for (int column = 0; column < columns.size(); column++) {
                if (columns.get(column) instanceof DictionaryVector coded) {
                    if (!isSame(coded.dictionary(), latest[column])) {
                        latest[column] = coded.dictionary();
                        recodings[column] = dictionaries[column].recode(coded.dictionary());
                    }
                    columns.set(column, encode(coded, recodings[column]));
                }
            }
            return new Batch(batch.size(), columns);
        };
    }

    private static Vector encode(DictionaryVector coded, Recoding recoding) {
        if (isSame(recoding.dictionary(), coded.dictionary())
                || coded.dictionary().size() == 0) {
            return coded;
        }
        long[] codes = new long[coded.size()];
        Arrays.setAll(codes, row -> coded.isNull(row) ? 0 : recoding.of(coded.codes()[row]));
        return new LongVector(
                codes.length, codes, coded.nulls(), 0, recoding.dictionary().size() - 1);
    }

    /** {@code recoding} is that of the sender's dictionary. */
    static Vector decode(LongVector sent, Recoding recoding) {
        int[] codes = new int[sent.size()];
        Arrays.setAll(codes, row -> recoding.of((int) sent.values()[row]));
        return new DictionaryVector(codes.length, codes, sent.nulls(), recoding.dictionary());
    }

    @SuppressWarnings("ReferenceEquality") // Dictionaries are known by identity.
    private static boolean isSame(BytesVector dictionary, @Nullable BytesVector other) {
        return dictionary == other;
    }
}
