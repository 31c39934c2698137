package dev.firn.columnar.encoding;

import dev.firn.columnar.vector.BytesVector;
import dev.firn.columnar.vector.DictionaryVector;
import dev.firn.columnar.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Codes one block's text against a dictionary of the block's own, so that workers need not share one meanwhile. */
final class BlockCoder {
    final TextDictionary dictionary = new TextDictionary();

    private @Nullable BytesVector source;

    /** For each entry of {@code source}, its code plus one, or 0 if no row has used it yet. */
    private int[] translation = {};

    /** Writes the codes of the rows that are not NULL. False when the dictionary is full. */
    @SuppressWarnings("ReferenceEquality") // Dictionaries are known by identity.
    boolean code(Vector vector, long[] out, int at) {
        if (!(vector instanceof DictionaryVector coded)) {
            return codeFlat((BytesVector) vector, out, at);
        }
        BytesVector entries = coded.dictionary();
        boolean translates = entries.size() <= TextDictionary.MAX_ENTRIES;
        if (translates && entries != source) {
            source = entries;
            translation = new int[entries.size()];
        }
        boolean[] nulls = coded.nulls();
        for (int row = 0; row < coded.size(); row++) {
            if (nulls == null || !nulls[row]) {
                int entry = coded.codes()[row];
                int code = translates ? translation[entry] - 1 : -1;
                if (code < 0) {
                    code = dictionary.codeOf(entries, entry);
                    if (dictionary.isFull()) {
                        return false;
                    }
                    if (translates) {
                        translation[entry] = code + 1;
                    }
                }
                out[at + row] = code;
            }
        }
        return true;
    }

    private boolean codeFlat(BytesVector text, long[] out, int at) {
        boolean[] nulls = text.nulls();
        for (int row = 0; row < text.size(); row++) {
            if (nulls == null || !nulls[row]) {
                out[at + row] = dictionary.codeOf(text, row);
            }
        }
        return !dictionary.isFull();
    }
}
