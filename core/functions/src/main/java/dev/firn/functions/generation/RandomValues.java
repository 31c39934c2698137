package dev.firn.functions.generation;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.BytesBuilder;
import dev.firn.functions.digest.Digester;
import dev.firn.functions.routine.NeverFails;
import dev.firn.functions.routine.Volatile;
import dev.firn.functions.signature.SqlFunction;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/** Random numbers and identifiers. */
public final class RandomValues {
    private RandomValues() {}

    @Volatile
    @NeverFails
    @SqlFunction(
            value = "RANDOM() -> NUMBER(19,0)",
            doc = "A random signed 64-bit integer. With a seed, each run gives the same series.")
    public static long random() {
        return ThreadLocalRandom.current().nextLong();
    }

    public static Bounds randomRange() {
        return Bounds.between(Long.MIN_VALUE, Long.MAX_VALUE);
    }

    /** The binder supplies the row's number, so that workers side by side do not repeat each other's values. */
    @NeverFails
    @SqlFunction("RANDOM(row INTEGER, seed INTEGER) -> NUMBER(19,0)")
    public static long seeded(long row, long seed, MersenneTwister generator) {
        return generator.valueAt(seed, row);
    }

    @Volatile
    @NeverFails
    @SqlFunction(
            value = "UUID_STRING() -> VARCHAR(36)",
            doc = "A random UUID, or the version 5 UUID of a name in a namespace.")
    public static Bytes randomUuid(SecureBits bits) {
        return uuid(4, bits.next(), bits.next());
    }

    @SqlFunction("UUID_STRING(namespace VARCHAR, name VARCHAR) -> VARCHAR(36)")
    public static Bytes namedUuid(Bytes namespace, Bytes name, Digester digester) {
        String digits = namespace.toString().replace("-", "");
        if (digits.length() != 32 || !digits.chars().allMatch(HexFormat::isHexDigit)) {
            throw ErrorCode.BAD_ARGUMENT.error("'" + namespace.excerpt() + "' is not a UUID");
        }
        Bytes input = new BytesBuilder()
                .put(Bytes.of(HexFormat.of().parseHex(digits)))
                .put(name)
                .view();
        ByteBuffer hash = ByteBuffer.wrap(digester.digest("SHA-1", input).array());
        return uuid(5, hash.getLong(), hash.getLong());
    }

    private static Bytes uuid(long version, long high, long low) {
        long withVersion = (high & ~0xF000L) | (version << 12);
        long withVariant = (low & (-1L >>> 2)) | Long.MIN_VALUE;
        return Bytes.of(new UUID(withVersion, withVariant).toString());
    }
}
