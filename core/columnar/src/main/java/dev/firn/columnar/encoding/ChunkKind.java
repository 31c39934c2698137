package dev.firn.columnar.encoding;

/** What a chunk's parts mean. The first part is always the bitmap of NULLs. Files store the ordinal. */
enum ChunkKind {
    /** One sequence: the values. */
    LONGS,
    /** Two sequences: the low and the high halves. */
    WIDES,
    /** One sequence: each float's bits, arranged to sort as the floats do. */
    REALS,
    /** One sequence: integers that give the floats exactly when divided by a power of ten. */
    DECIMAL_REALS,
    /** One sequence: codes into the partition's dictionary. */
    CODES,
    /** Two parts: where each value starts (and the last one ends), and the bytes. */
    TEXT;

    private static final ChunkKind[] ALL = values();

    static ChunkKind of(int ordinal) {
        return ALL[ordinal];
    }

    @SuppressWarnings("EnumOrdinal") // The order is part of the file format.
    int code() {
        return ordinal();
    }

    int parts() {
        return this == WIDES ? 5 : 3;
    }
}
