package dev.firn.functions.digest;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.functions.routine.NeverFails;
import dev.firn.functions.routine.Scratch;
import dev.firn.functions.signature.SqlFunction;
import java.nio.ByteBuffer;

/** MD5 and SHA. */
public final class Digests {
    private Digests() {}

    @NeverFails
    @SqlFunction(value = "MD5_BINARY(VARCHAR) -> BINARY(16)", doc = "The MD5 digest.")
    @SqlFunction("MD5_BINARY(BINARY) -> BINARY(16)")
    public static Bytes md5(Bytes value, Digester digester) {
        return digester.digest("MD5", value);
    }

    @NeverFails
    @SqlFunction(value = "MD5|MD5_HEX(VARCHAR) -> VARCHAR(32)", doc = "The MD5 digest, in hexadecimal.")
    @SqlFunction("MD5|MD5_HEX(BINARY) -> VARCHAR(32)")
    public static Bytes md5Hex(Bytes value, Digester digester, Scratch out) {
        return Encodings.hex(md5(value, digester), 0, out);
    }

    @NeverFails
    @SqlFunction(
            value = "MD5_NUMBER_UPPER64(VARCHAR) -> NUMBER(20,0)",
            doc = "The first half of the MD5 digest, as an unsigned number.")
    @SqlFunction("MD5_NUMBER_UPPER64(BINARY) -> NUMBER(20,0)")
    public static Int128 md5Upper(Bytes value, Digester digester) {
        return new Int128(0, ByteBuffer.wrap(md5(value, digester).array()).getLong(0));
    }

    @NeverFails
    @SqlFunction(
            value = "MD5_NUMBER_LOWER64(VARCHAR) -> NUMBER(20,0)",
            doc = "The second half of the MD5 digest, as an unsigned number.")
    @SqlFunction("MD5_NUMBER_LOWER64(BINARY) -> NUMBER(20,0)")
    public static Int128 md5Lower(Bytes value, Digester digester) {
        return new Int128(0, ByteBuffer.wrap(md5(value, digester).array()).getLong(Long.BYTES));
    }

    @NeverFails
    @SqlFunction(value = "SHA1_BINARY(VARCHAR) -> BINARY(20)", doc = "The SHA-1 digest.")
    @SqlFunction("SHA1_BINARY(BINARY) -> BINARY(20)")
    public static Bytes sha1(Bytes value, Digester digester) {
        return digester.digest("SHA-1", value);
    }

    @NeverFails
    @SqlFunction(value = "SHA1|SHA1_HEX(VARCHAR) -> VARCHAR(40)", doc = "The SHA-1 digest, in hexadecimal.")
    @SqlFunction("SHA1|SHA1_HEX(BINARY) -> VARCHAR(40)")
    public static Bytes sha1Hex(Bytes value, Digester digester, Scratch out) {
        return Encodings.hex(sha1(value, digester), 0, out);
    }

    @SqlFunction(
            value = "SHA2_BINARY(VARCHAR, bits INTEGER = 256) -> BINARY(64)",
            doc = "The SHA-2 digest of 224, 256, 384 or 512 bits.")
    @SqlFunction("SHA2_BINARY(BINARY, bits INTEGER = 256) -> BINARY(64)")
    public static Bytes sha2(Bytes value, int bits, Digester digester) {
        String algorithm = switch (bits) {
            case 224 -> "SHA-224";
            case 256 -> "SHA-256";
            case 384 -> "SHA-384";
            case 512 -> "SHA-512";
            default -> throw ErrorCode.BAD_ARGUMENT.error("SHA2 has 224, 256, 384 or 512 bits, not " + bits);
        };
        return digester.digest(algorithm, value);
    }

    @SqlFunction(
            value = "SHA2|SHA2_HEX(VARCHAR, bits INTEGER = 256) -> VARCHAR(128)",
            doc = "The SHA-2 digest, in hexadecimal.")
    @SqlFunction("SHA2|SHA2_HEX(BINARY, bits INTEGER = 256) -> VARCHAR(128)")
    public static Bytes sha2Hex(Bytes value, int bits, Digester digester, Scratch out) {
        return Encodings.hex(sha2(value, bits, digester), 0, out);
    }
}
