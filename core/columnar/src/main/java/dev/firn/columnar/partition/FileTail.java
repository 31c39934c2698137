package dev.firn.columnar.partition;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.store.ObjectStore;
import dev.firn.columnar.store.StoredFile;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.zip.CRC32C;

/**
 * How every file ends, in big-endian 32-bit fields:
 *
 * <pre>
 * ... | tail | tail length | checksum | format version | "FIRN"
 * </pre>
 *
 * The checksum covers the file's key and its tail, so a sound file under the wrong name is caught too.
 */
final class FileTail {
    private static final int VERSION = 1;
    private static final int MAGIC = 0x4649524E;
    private static final int FOOTER_BYTES = 16;

    /** Enough for most tails, so that one request reads the footer and the tail. */
    private static final int FIRST_READ_BYTES = 16 << 10;

    private FileTail() {}

    static byte[] seal(String key, byte[] tail) {
        return ByteBuffer.allocate(tail.length + FOOTER_BYTES)
                .put(tail)
                .putInt(tail.length)
                .putInt(checksum(key, tail))
                .putInt(VERSION)
                .putInt(MAGIC)
                .array();
    }

    static byte[] read(ObjectStore store, StoredFile file) {
        int known = (int) Math.min(file.bytes(), FIRST_READ_BYTES);
        byte[] end = store.read(file.key(), file.bytes() - known, known);
        int footerStart = known - FOOTER_BYTES;
        ByteBuffer footer = ByteBuffer.wrap(end);
        if (footerStart < 0 || footer.getInt(footerStart + 12) != MAGIC) {
            throw damaged(file, "it does not end as Firn's files do");
        }
        int version = footer.getInt(footerStart + 8);
        if (version != VERSION) {
            throw damaged(file, "its format version is " + version + ", and this release reads version " + VERSION);
        }
        int length = footer.getInt(footerStart);
        if (length < 0 || length > file.bytes() - FOOTER_BYTES) {
            throw damaged(file, "its directory lies outside it");
        }
        byte[] tail = length <= footerStart
                ? Arrays.copyOfRange(end, footerStart - length, footerStart)
                : store.read(file.key(), file.bytes() - FOOTER_BYTES - length, length);
        if (checksum(file.key(), tail) != footer.getInt(footerStart + 4)) {
            throw damaged(file, "its directory fails its checksum");
        }
        return tail;
    }

    static int checksum(String key, byte[] bytes) {
        CRC32C checksum = new CRC32C();
        checksum.update(key.getBytes(StandardCharsets.UTF_8));
        checksum.update(bytes);
        return (int) checksum.getValue();
    }

    static FirnException damaged(StoredFile file, String reason) {
        return ErrorCode.DAMAGED_FILE.error("File '" + file.key() + "' is damaged: " + reason + ".");
    }
}
